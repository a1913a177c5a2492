"""The data sets, the reference scorer, and tables to print."""

import gzip
import json
import os
import runpy
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parents[1]
SHARED = PROJECT.parent / "shared"
DATA = SHARED / "data"
TEST_COURSES = ("us-history", "sociology", "mit-ocw")

Predictions = dict[str, list[str]]
"""Each document's keywords, best first, by document id."""


class Score(NamedTuple):
    precision: float
    recall: float
    f: float


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""

    def markdown(self) -> str:
        rule = ["---", *["--:"] * (len(self.header) - 1)]
        lines = [f"| {' | '.join(map(_cell, row))} |" for row in (self.header, rule, *self.rows)]
        return "\n\n".join(filter(None, [f"### {self.title}", "\n".join(lines), self.note]))


def _cell(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def benchmark_path(name: str) -> Path:
    return DATA / "benchmarks" / f"{name}.jsonl.gz"


@cache
def benchmark_rows(name: str) -> list[dict[str, Any]]:
    with gzip.open(benchmark_path(name), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def _reference_scorer() -> dict[str, Callable[..., Any]]:
    return runpy.run_path(str(SHARED / "score.py"))


@cache
def _references(gold: Path) -> Any:
    return _reference_scorer()["read_gold"](gold)


def reference_score(gold: Path, predictions: Predictions, cut: int | None) -> Score:
    """Score by `score.py`, which shares no code with Keymark. `gold` is a benchmark or a course."""
    return Score(*_reference_scorer()["score"](_references(gold), predictions, cut))


def keymark(*arguments: object, data: Path | None = None) -> str:
    """Run a command as a user would, and return its standard output."""
    command = [sys.executable, str(PROJECT / "manage.py"), *map(str, arguments)]
    environment = os.environ | {"KEYMARK_DATA": str(data or scratch_data_folder())}
    environment.pop("DATABASE_URL", None)
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"keymark {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


def predictions(json_lines: str, method: str) -> Predictions:
    """One method's keywords from the output of `keywords` or `export keywords`."""
    return {
        row["id"]: [keyword["text"] for keyword in row["keywords"].get(method, [])]
        for row in map(json.loads, json_lines.splitlines())
    }


_SCRATCH = TemporaryDirectory(prefix="keymark-benchmark-")


def scratch_data_folder() -> Path:
    """Stands in for the user's data folder, which a benchmark must neither read nor change."""
    return Path(_SCRATCH.name)


@cache
def extracted_course(name: str) -> str:
    """Import and extract a test course, once for all parts. Returns the collection's name."""
    keymark("import_objects", DATA / "courses" / "test" / name, "--collection", name)
    keymark("extract", "--collection", name)
    return name
