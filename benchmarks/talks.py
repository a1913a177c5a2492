"""The published TextRank and ILP results, beside Keymark's."""

from collections.abc import Iterator

from benchmarks.common import Table, benchmark_path, keymark, predictions, reference_score

# Precision, recall and F, as on the slides.
INSPEC_PUBLISHED = {
    "TextRank": (31.2, 43.1, 36.2),
    "Hulth: n-grams with tag": (25.2, 51.7, 33.9),
    "Hulth: NP chunks with tag": (29.7, 37.2, 33.0),
    "Hulth: patterns with tag": (21.7, 39.9, 28.1),
}
# The same at the top 5, then at the top 10.
BOUDIN_PUBLISHED = {
    "tfidf-sum": ((5.6, 1.9, 2.8), (5.3, 3.5, 4.2)),
    "tfidf-norm": ((19.2, 6.7, 9.9), (15.1, 10.6, 12.3)),
    "tfidf-ilp": ((25.4, 9.1, 13.3), (17.5, 12.4, 14.4)),
    "textrank-sum": ((4.5, 1.6, 2.3), (4.0, 2.8, 3.3)),
    "textrank-norm": ((18.8, 6.6, 9.6), (14.5, 10.1, 11.8)),
    "textrank-ilp": ((22.6, 8.0, 11.7), (17.4, 12.2, 14.2)),
    "logistic-sum": ((4.2, 1.5, 2.2), (4.7, 3.4, 3.9)),
    "logistic-norm": ((23.8, 8.3, 12.2), (18.9, 13.3, 15.5)),
    "logistic-ilp": ((29.4, 10.4, 15.3), (19.8, 14.1, 16.3)),
}
SEMEVAL_BASELINES = {
    "SemEval TF×IDF baseline": ((22.0, 7.5, 11.2), (17.7, 12.1, 14.4)),
    "SemEval MaxEnt baseline": ((21.4, 7.3, 10.9), (17.3, 11.8, 14.0)),
}
NOT_RUN = "–"


def report() -> Iterator[Table]:
    yield _textrank_table()
    yield _boudin_table()


def _scores(data_set: str, methods: list[str], top: int | None, cut: int | None) -> dict[str, str]:
    path = benchmark_path(data_set)
    options = [f"--method={method}" for method in methods] + ([f"--top={top}"] if top else [])
    output = keymark("keywords", path, "--format=jsonl", *options)
    return {
        method: _triple(reference_score(path, predictions(output, method), cut))
        for method in methods
    }


def _triple(scores: tuple[float, float, float]) -> str:
    return "{:.1f} / {:.1f} / **{:.1f}**".format(*scores)


def _textrank_table() -> Table:
    ours = {"TextRank": _scores("inspec.test", ["textrank"], None, None)["textrank"]}
    on_papers = _scores("semeval2010.test", ["textrank"], None, 10)["textrank"]
    return Table(
        "TextRank on Inspec (P / R / F)",
        ("Method", "Published", "Keymark"),
        [(name, _triple(row), ours.get(name, NOT_RUN)) for name, row in INSPEC_PUBLISHED.items()],
        "Keymark also orders phrases by count and position, which the paper leaves open. "
        f"With the same defaults, its first 10 on SemEval-2010's full papers score {on_papers}.",
    )


def _boudin_table() -> Table:
    at_5, at_10 = (_scores("semeval2010.test", list(BOUDIN_PUBLISHED), n, n) for n in (5, 10))
    return Table(
        "Boudin's table on SemEval-2010 (P / R / F)",
        ("Method", "Top 5, published", "Top 5, Keymark", "Top 10, published", "Top 10, Keymark"),
        [
            (name, _triple(five), at_5.get(name, NOT_RUN), _triple(ten), at_10.get(name, NOT_RUN))
            for name, (five, ten) in (BOUDIN_PUBLISHED | SEMEVAL_BASELINES).items()
        ],
        "Keymark's `substr` counts a phrase's own repeats too, which favours the ILP rows.",
    )
