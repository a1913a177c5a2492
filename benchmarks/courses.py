"""The learning-object measures on the three test courses, beside the talk's own figures."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from benchmarks.common import (
    DATA,
    TEST_COURSES,
    Table,
    extracted_course,
    keymark,
    predictions,
    reference_score,
)
from extraction.evaluation import METRICS

# The only figures on the slides.
TALK_PUBLISHED = {
    ("wikify", "relative_recall"): 69,
    ("wikify", "precision"): 4,
    ("lcs", "recall"): 21,
    ("lcs", "precision"): 16,
}
TALK_METHODS = ("textrank", "wikify", "intersection", "union", "lcs")
KINDS = {"page": "pages", "object": "pseudo-documents"}


def report() -> Iterator[Table]:
    yield _beside_the_talk()
    yield from map(_every_measure, KINDS)
    yield _agreement()


@cache
def _summary(course: str, kind: str, top: str) -> dict[str, dict[str, Any]]:
    options = (f"--collection={extracted_course(course)}", f"--kind={kind}", f"--top={top}")
    rows = json.loads(keymark("export", "summary", *options, "--format=json"))["rows"]
    return {row["method"]: row for row in rows}


def _beside_the_talk() -> Table:
    def ours(course: str, method: str, metric: str) -> str:
        return " / ".join(str(_summary(course, kind, "all")[method][metric]) for kind in KINDS)

    return Table(
        "The talk's learning-object figures (pages / pseudo-documents)",
        ("Measure", "The talk", *TEST_COURSES),
        [
            (
                f"`{method}` {METRICS[metric].label.lower()}",
                published,
                *(ours(course, method, metric) for course in TEST_COURSES),
            )
            for (method, metric), published in TALK_PUBLISHED.items()
        ],
        "The talk's own history course is not public, so these are other courses and not a"
        " reproduction. The slides do not say whether their figures are for pages or for"
        " pseudo-documents. Ours take every keyword, stemmed and micro-averaged.",
    )


def _every_measure(kind: str) -> Table:
    return Table(
        f"Every measure of the talk, on {KINDS[kind]}",
        ("Course and method", *(metric.label for metric in METRICS.values())),
        [
            (f"{course}, `{method}`", *(_summary(course, kind, "all")[method][m] for m in METRICS))
            for course in TEST_COURSES
            for method in TALK_METHODS
        ],
    )


def _agreement() -> Table:
    def largest_gap(course: str, cut: int) -> float:
        gold = DATA / "courses" / "test" / course
        gaps = []
        for method, row in _summary(course, "object", str(cut)).items():
            reference = reference_score(gold, predictions(_keywords(course), method), cut)
            gaps += [abs(row[metric] - figure) for metric, figure in reference._asdict().items()]
        return max(gaps)

    cuts = (5, 10, 15)
    return Table(
        "The summary against the reference scorer",
        ("Course", *(f"Top {cut}" for cut in cuts)),
        [(course, *(largest_gap(course, cut) for cut in cuts)) for course in TEST_COURSES],
        "The largest gap, in points, in any method's precision, recall or F on pseudo-documents.",
    )


@cache
def _keywords(course: str) -> str:
    options = (f"--collection={extracted_course(course)}", "--kind=object")
    return keymark("export", "keywords", *options)
