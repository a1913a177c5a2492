"""Keymark beside its fastest peers, on the same text in the same run."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.common import DATA, PROJECT, Table, benchmark_rows, keymark, scratch_data_folder
from extraction.readers import read_html

PEERS = ("yake", "yake-rust", "rapid-textrank")
METHODS = ("textrank", "wikify", "learned", "tfidf-ilp")
# A method, its peer, and how many times as fast it should be.
GOALS = (
    ("textrank", "yake-rust", 2),
    ("textrank", "rapid-textrank", 1),
    ("wikify", "yake-rust", 2),
    ("learned", "yake-rust", 1),
    ("tfidf-ilp", "yake", 2),
)
ROUNDS = 3
COURSE = DATA / "courses" / "test" / "us-history"
PAGES = "Course pages"


class Timing(NamedTuple):
    start_up: float
    work: float


def report() -> Iterator[Table]:
    inputs = _inputs()
    timings = {name: _best_timings(texts) for name, texts in inputs.items()}
    words = {name: sum(len(text.split()) for text in texts) for name, texts in inputs.items()}
    yield Table(
        "Thousands of words a second",
        ("Extractor", *inputs, "Start-up (s)"),
        [
            (
                extractor,
                *(round(words[name] / timings[name][extractor].work / 1000) for name in inputs),
                f"{min(timings[name][extractor].start_up for name in inputs):.2f}",
            )
            for extractor in (*PEERS, *METHODS)
        ],
    )
    yield Table(
        "Times as fast as the peer",
        ("Method and peer", "Goal", *inputs),
        [
            (
                f"{ours} against {peer}",
                goal,
                *(t[peer].work / t[ours].work for t in timings.values()),
            )
            for ours, peer, goal in GOALS
        ],
    )
    yield _whole_commands(inputs[PAGES])


def _inputs() -> dict[str, list[str]]:
    def texts(*names: str) -> list[str]:
        return [
            f"{row['title']}\n\n{row['text']}" for name in names for row in benchmark_rows(name)
        ]

    return {
        "Abstracts": texts("inspec.train", "inspec.dev", "inspec.test"),
        PAGES: [read_html(page.read_bytes()).text for page in sorted(COURSE.glob("*/*.html"))],
        "Papers": texts("semeval2010.test"),
    }


def _best_timings(texts: list[str]) -> dict[str, Timing]:
    """Extractors take turns, so that a slow moment of the machine does not fall on one alone."""
    rounds = [{name: _time(name, texts) for name in (*PEERS, *METHODS)} for _ in range(ROUNDS)]
    return {name: Timing(*map(min, *(each[name] for each in rounds))) for name in rounds[0]}


def _time(extractor: str, texts: list[str]) -> Timing:
    one_thread = {"RAYON_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    output = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.timing", extractor],
        input=json.dumps(texts).encode(),
        cwd=PROJECT,
        env=os.environ | one_thread | {"KEYMARK_DATA": str(scratch_data_folder())},
    )
    return Timing(*json.loads(output))


def _whole_commands(pages: list[str]) -> Table:
    page = max(COURSE.glob("05-*/*.html"), key=lambda path: path.stat().st_size)
    cold = min(_seconds(["keywords", page]) for _ in range(ROUNDS))
    check = min(_seconds(["check"]) for _ in range(ROUNDS))
    turns = [(_install_import_and_extract(), _time("yake", pages).work) for _ in range(ROUNDS)]
    course, yake_seconds = map(min, *turns)
    rows = (
        ("Import and extract us-history, against YAKE alone", course, yake_seconds, 0.5),
        ("`keywords page.html`, against `manage.py check`", cold, check, 3),
    )
    return Table(
        "Whole commands",
        ("Job", "Seconds", "Yardstick (s)", "Ratio", "Goal, at most"),
        [
            (job, *(f"{n:.2f}" for n in (ours, other, ours / other)), goal)
            for job, ours, other, goal in rows
        ],
        "The import starts from an empty data folder, so its time includes creating the database "
        "and unpacking the index.",
    )


def _install_import_and_extract() -> float:
    with TemporaryDirectory() as folder:
        return _seconds(["import_objects", COURSE], ["extract"], data=Path(folder))


def _seconds(*commands: Sequence[object], data: Path | None = None) -> float:
    started = time.perf_counter()
    for arguments in commands:
        keymark(*arguments, data=data)
    return time.perf_counter() - started
