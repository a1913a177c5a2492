import gzip
import json
from itertools import islice

from extraction.analysis import Analysis
from extraction.document import Document
from extraction.learning.building import training
from extraction.learning.building.__main__ import main
from extraction.learning.description import describe
from extraction.learning.model import read_model
from extraction.learning.ranking import Ranking


def test_the_building_command_trains_and_validates_on_a_small_corpus(
    tmp_path, quirky_pages, monkeypatch, capsys
):
    pages = iter(quirky_pages(48))
    for book in ("algebra", "botany"):
        for chapter, (text, subjects) in zip("abcd", pages, strict=False):
            folder = tmp_path / "courses" / "train" / book / chapter
            folder.mkdir(parents=True)
            keywords = f'<meta name="keywords" content="{", ".join(subjects)}">'
            (folder / "page.html").write_text(f"{keywords}<h1>Shop</h1><p>{text} {text}</p>")
    (tmp_path / "benchmarks").mkdir()
    reference = " [1] The Committee on Shops. A title of some length here. Journal, 1999."
    for name, repeats in (("inspec.train", 1), ("inspec.dev", 1), ("semeval2010.train", 2)):
        with gzip.open(tmp_path / "benchmarks" / f"{name}.jsonl.gz", "wt") as lines:
            for text, subjects in islice(pages, 12):
                text = f"{text} " * repeats + reference
                print(
                    json.dumps(
                        {"title": "Shop", "text": text, "keyphrases": [[s] for s in subjects]}
                    ),
                    file=lines,
                )
    quick = {"cue_size": 6, "hidden_size": 12, "epochs": 30, "rate": 0.03, "networks": 1}
    for name in ("SHORT", "SIEVE", "LONG"):
        monkeypatch.setattr(training, name, getattr(training, name)._replace(**quick))
    monkeypatch.setattr(training, "TREES", 10)

    def run(*options):
        monkeypatch.setattr("sys.argv", ["building", str(tmp_path), *options])
        main()

    run("--output", str(tmp_path / "model.json"))
    text, subjects = quirky_pages(49)[-1]
    model = read_model((tmp_path / "model.json").read_text())
    for repeats in (1, 2):  # a short text and a long one
        ranking = Ranking(describe(Analysis(Document.from_text(f"{text} " * repeats))), model)
        assert set(ranking.terms.spell(ranking.best(6))) == set(subjects)

    run("--cross-validate")
    scores = dict(line.rsplit(maxsplit=1) for line in capsys.readouterr().out.splitlines())
    assert list(scores) == [
        "algebra F@15",
        "botany F@15",
        "inspec.dev F@10",
        "semeval2010.train F@15",
    ]
    assert scores["inspec.dev F@10"] == "75.0"  # all 6 subjects among 10 keywords
