"""Every metric for every method on a collection, read from its rollups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from extraction.arrays import Floats
from extraction.evaluation import CUTS, METRICS, Counts
from extraction.evaluation.bootstrap import FEWEST_UNITS, interval, resampled_sums
from extraction.evaluation.metrics import all_metrics, defined, ratio
from viewer.models import Collection, Rollup
from viewer.models.scores import Against, LeftOut, unpacked
from viewer.services.review.decisions import acceptance
from viewer.services.scores.rollups import ABSENT_BANDS
from viewer.services.scores.scoring import aligned
from viewer.services.scores.switches import Switches

EXCLUDED = "excluded"
ABSENT = "absent"
REASONS = {
    EXCLUDED: "Excluded by a reviewer",
    **dict(LeftOut.choices),
    ABSENT: "No subject occurs in the text",
}


class Estimate(NamedTuple):
    value: float | None
    low: float | None = None
    high: float | None = None
    """With `low`, the 95% interval; None where there are too few objects for one."""


@dataclass(frozen=True)
class MethodScores:
    id: str
    label: str
    counts: Counts
    estimates: dict[str, Estimate]
    """By metric id."""
    by_cut: dict[int | None, dict[str, float | None]]
    """Each metric at each of `CUTS`, up to the first that takes all of the method's keywords."""
    stored_each: float
    """The length of its whole list, on average."""
    accepted: int
    decided: int

    @property
    def keywords_each(self) -> float:
        return self.counts.keywords_each

    @property
    def acceptance(self) -> float | None:
        return self.accepted / self.decided if self.decided else None


@dataclass(frozen=True, eq=False)
class Summary:
    switches: Switches
    tally: Counter[str]
    """Documents by what became of them, and the subjects of those that were scored."""
    has_exclusions: bool
    has_reviews: bool
    methods: list[MethodScores] = field(default_factory=list)
    """Empty when there is nothing to score."""
    overlap: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    """For two methods, the share that both chose of the keywords that either chose."""
    samples: Floats | None = None
    """The bootstrap's metrics, by resample, method and metric."""

    @property
    def scored(self) -> int:
        return self.tally["scored"] - self.switches.in_text * self.tally[ABSENT]

    @property
    def left_out(self) -> dict[str, int]:
        """How many documents each of `REASONS` keeps out of every score."""
        reasons = (reason for reason in REASONS if reason != ABSENT or self.switches.in_text)
        return {reason: self.tally[reason] for reason in reasons if self.tally[reason]}

    def margin(self, metric: str, first: MethodScores, second: MethodScores) -> Estimate:
        """How far `first` is ahead, with an interval from resamples that both share."""
        lead = (first.estimates[metric].value or 0) - (second.estimates[metric].value or 0)
        if self.samples is None:
            return Estimate(lead)
        samples = self.samples[:, :, list(METRICS).index(metric)]
        gaps = samples[:, self.methods.index(first)] - samples[:, self.methods.index(second)]
        return Estimate(lead, *map(defined, interval(gaps)))


def rollups_for(collection: Collection, switches: Switches) -> QuerySet[Rollup]:
    """Those for this kind of document, matching and gold, whoever reviewed or excluded them."""
    return Rollup.objects.filter(
        group__collection=collection,
        kind=switches.kind,
        stemmed=switches.stemmed,
        in_text=switches.in_text,
    )


def summarise(collection: Collection, switches: Switches) -> Summary:
    is_macro = switches.average == "macro"
    columns = ["group__number", "against", "excluded", "methods", "tally", "counts", "overlap"]
    rollups = rollups_for(collection, switches).order_by("group__number")
    rows = list(rollups.values_list(*columns, *["ratios"] * is_macro, named=True))

    tally: Counter[str] = Counter()
    counted = []
    for row in (row for row in rows if row.against in switches.against):
        if row.excluded and not switches.counts_excluded:
            tally[EXCLUDED] += sum(row.tally.get(fate, 0) for fate in ("scored", *LeftOut.values))
        else:
            tally.update(row.tally)
            counted += [row] * ("scored" in row.tally)
    tally[ABSENT] = tally[ABSENT_BANDS[-1]]
    has_exclusions = any(row.excluded for row in rows)
    has_reviews = any(row.against != Against.BOTH for row in rows)

    labels, accepted = collection.method_labels, acceptance(collection)
    counts = _by_group(counted, "counts", list(labels), "<i4", len(Counts._fields))
    has_scores = counts[..., 0, 0].sum(axis=0) > 0
    methods = [method for method, kept in zip(labels, has_scores, strict=True) if kept]
    if not methods:
        return Summary(switches, tally, has_exclusions, has_reviews)
    is_unit = counts[..., 0, 0].any(axis=1)
    units = counts = counts[is_unit][:, has_scores]
    if is_macro:
        units = _by_group(counted, "ratios", methods, "<f8", len(METRICS), 2)[is_unit]
    metrics = _mean_ratios if is_macro else all_metrics

    cut = switches.cut_place
    values, totals = metrics(units.sum(axis=0)), counts.sum(axis=0)
    samples = metrics(resampled_sums(units[:, :, cut])) if len(units) >= FEWEST_UNITS else None
    ends = () if samples is None else interval(samples)
    estimates = np.stack([values[:, cut], *ends], axis=-1)
    scores = [
        MethodScores(
            method,
            labels[method],
            Counts(*totals[place, cut].tolist()),
            {
                metric: Estimate(*map(defined, numbers))
                for metric, numbers in zip(METRICS, estimates[place], strict=True)
            },
            _by_cut(values[place], totals[place]),
            Counts(*totals[place, -1].tolist()).keywords_each,
            *accepted.get(method, (0, 0)),
        )
        for place, method in enumerate(methods)
    ]
    overlap = _overlap(counted, methods, cut)
    return Summary(switches, tally, has_exclusions, has_reviews, scores, overlap, samples)


def _by_group(
    rows: Sequence[NamedTuple], column: str, methods: Sequence[str], dtype: str, *shape: int
) -> np.ndarray:
    """A packed column summed by group, method and cut."""
    places: dict[int, int] = {}
    sums = np.zeros((len(rows), len(methods), len(CUTS), *shape), np.promote_types(dtype, int))
    for row in (each._asdict() for each in rows):
        values = unpacked(row[column], dtype, len(row["methods"]), len(CUTS), *shape)
        place = places.setdefault(row["group__number"], len(places))
        sums[place] += aligned(values, row["methods"], methods, axes=[0])
    return sums[: len(places)]


def _mean_ratios(sums: np.ndarray) -> Floats:
    return ratio(sums[..., 0], sums[..., 1])


def _by_cut(values: Floats, totals: np.ndarray) -> dict[int | None, dict[str, float | None]]:
    keywords = totals[:, Counts._fields.index("keywords")]
    needed = CUTS[: keywords.argmax() + 1]
    return {
        cut: dict(zip(METRICS, map(defined, metrics), strict=True))
        for cut, metrics in zip(needed, values, strict=False)
    }


def _overlap(rows: Sequence[NamedTuple], methods: Sequence[str], cut: int) -> Floats:
    shared = np.zeros((len(methods), len(methods)), int)
    for row in (each._asdict() for each in rows):
        size = len(row["methods"])
        values = unpacked(row["overlap"], "<i4", len(CUTS), size, size)[cut]
        shared += aligned(values, row["methods"], methods, axes=[0, 1])
    own = shared.diagonal()
    return ratio(shared, own[:, None] + own - shared)
