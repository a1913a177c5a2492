"""`learned` against the best peers, how true its probabilities are, and what `train` adds."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.common import (
    DATA,
    TEST_COURSES,
    Table,
    benchmark_path,
    extracted_course,
    keymark,
    predictions,
    reference_score,
)

# The cut-off, the best peer's F by the same scorer, and the target.
ROWS = {
    "us-history": (15, "10.8 (pke TF×IDF)", 28),
    "sociology": (15, "31.1 (pke TF×IDF)", 47),
    "mit-ocw": (15, "14.9 (pke KP-Miner)", 20),
    "inspec.test": (10, "36.2 (pke TF×IDF)", 46),
    "semeval2010.test": (15, "23.9 (pke KP-Miner)", 29),
}
BANDS = (0, 0.1, 0.2, 0.4, 0.6, 1.01)
FEWEST_IN_A_BAND = 20


def report() -> Iterator[Table]:
    yield Table(
        "The built-in `learned` model",
        ("Data", "Measure", "Best peer", "Target", "Keymark"),
        [
            (name, f"F@{cut}", peer, target, _f(name, _built_in(name)))
            for name, (cut, peer, target) in ROWS.items()
        ],
        "Courses are scored on their pseudo-documents, through `import_objects`, `extract` and "
        "`export keywords`. The peers' figures were measured once, by the same scorer.",
    )
    yield Table(
        "Calibration: mean score / share that are subjects, in percent",
        ("Data", *(f"{low:g} to {min(high, 1):g}" for low, high in pairwise(BANDS))),
        [(name, *(_calibration(name, *band) for band in pairwise(BANDS))) for name in ROWS],
        f"The same keywords, by score. Bands with under {FEWEST_IN_A_BAND} keywords are left out.",
    )
    yield Table(
        "Out-of-fold F@15 after `train`",
        ("Course", "Before", "After", "Gain"),
        list(map(_training, TEST_COURSES)),
    )


def _gold(name: str) -> Path:
    return DATA / "courses" / "test" / name if name in TEST_COURSES else benchmark_path(name)


def _exported(course: str) -> str:
    return keymark("export", "keywords", "--collection", extracted_course(course), "--format=jsonl")


@cache
def _built_in(name: str) -> str:
    if name in TEST_COURSES:
        return _exported(name)
    options = ("--method=learned", f"--top={ROWS[name][0]}", "--format=jsonl")
    return keymark("keywords", benchmark_path(name), *options)


def _f(name: str, json_lines: str) -> float:
    return reference_score(_gold(name), predictions(json_lines, "learned"), ROWS[name][0]).f


def _calibration(name: str, low: float, high: float) -> str:
    in_band = {
        row["id"]: [one for one in row["keywords"].get("learned", []) if low <= one["score"] < high]
        for row in map(json.loads, _built_in(name).splitlines())
        if name not in TEST_COURSES or row["kind"] == "object"
    }
    scores = [keyword["score"] for keywords in in_band.values() for keyword in keywords]
    if len(scores) < FEWEST_IN_A_BAND:
        return ""
    texts = {document: [one["text"] for one in found] for document, found in in_band.items()}
    return f"{100 * fmean(scores):.0f} / {reference_score(_gold(name), texts, None).precision:.0f}"


def _training(course: str) -> tuple[str, float, float, float]:
    before = _f(course, _built_in(course))
    keymark("train", "--collection", course)
    after = _f(course, _exported(course))
    keymark("train", "--collection", course, "--forget")  # the other parts share the collection
    return course, before, after, after - before
