"""What a summary comes to: who leads, how surely, and with how many keywords."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from viewer.services.scores.summary import Estimate, MethodScores, Summary

GOALS = {"f": "balance", "precision": "precision", "recall": "recall"}
_LEAST_SHOWN = 0.0005  # a smaller margin would read "0.0 points"


class Standing(StrEnum):
    REAL = "real"
    UNCERTAIN = "uncertain"  # the margin's interval includes zero
    UNTESTED = "untested"  # too few objects for an interval
    TIED = "tied"
    ALONE = "alone"


class Peak(NamedTuple):
    method: MethodScores
    cut: int | None
    value: float

    @property
    def is_whole_list(self) -> bool:
        """Then the list may be shorter than the cut, and a longer one might do better."""
        return self.cut == list(self.method.by_cut)[-1]


@dataclass(frozen=True)
class Lead:
    metric: str
    leader: MethodScores
    runner_up: MethodScores | None
    margin: Estimate
    peak: Peak
    """The best that any method does with any number of keywords."""

    @property
    def goal(self) -> str:
        return GOALS[self.metric]

    @property
    def estimate(self) -> Estimate:
        return self.leader.estimates[self.metric]

    @property
    def own_peak(self) -> Peak:
        return _peak([self.leader], self.metric)

    @property
    def standing(self) -> Standing:
        if self.runner_up is None:
            return Standing.ALONE
        if (self.margin.value or 0) < _LEAST_SHOWN:
            return Standing.TIED
        if self.margin.low is None:
            return Standing.UNTESTED
        return Standing.REAL if self.margin.low > 0 else Standing.UNCERTAIN


def leads(summary: Summary) -> list[Lead]:
    """One for each of `GOALS`; none when no method found any subject."""
    if not any(method.counts.hits for method in summary.methods):
        return []
    return [_lead(summary, metric) for metric in GOALS]


def _lead(summary: Summary, metric: str) -> Lead:
    leader, *others = sorted(summary.methods, key=lambda m: -(m.estimates[metric].value or 0))
    runner_up = others[0] if others else None
    margin = summary.margin(metric, leader, runner_up) if runner_up else Estimate(None)
    return Lead(metric, leader, runner_up, margin, _peak(summary.methods, metric))


def _peak(methods: list[MethodScores], metric: str) -> Peak:
    points = (
        Peak(method, cut, metrics[metric] or 0)
        for method in methods
        for cut, metrics in method.by_cut.items()
    )
    return max(points, key=lambda point: point.value)
