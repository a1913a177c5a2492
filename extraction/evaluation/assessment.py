"""One document in detail: what became of each keyword and of each subject."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from extraction.document import Span
from extraction.evaluation.comparison import Comparison
from extraction.evaluation.gold import Gold
from extraction.evaluation.lists import NEVER, Entries, KeywordLists
from extraction.evaluation.metrics import Counts


class Outcome(StrEnum):
    HIT = "hit"
    OVER_GENERATION = "over-generation"  # shares a word with a right keyword of the same list
    NEAR_MISS = "near miss"  # otherwise shares a word with a subject
    UNRELATED = "unrelated"
    REPEAT = "repeat"  # matches an earlier keyword, and is not counted


@dataclass(frozen=True)
class SubjectResult:
    text: str
    spans: tuple[Span, ...]
    """Every occurrence of any of its variants."""
    found_by: dict[str, int]
    """Each method that found it, and the place of that keyword in its list, from 0."""

    @property
    def status(self) -> str:
        return "found" if self.found_by else "missed" if self.spans else "not in the text"


@dataclass(frozen=True)
class Assessment:
    subjects: list[SubjectResult]
    """Without repeats, in the order given."""
    outcomes: dict[str, list[Outcome]]
    """For each method, one for each of its keywords down to the cut."""
    counts: dict[str, Counts]
    counts_at_lower: dict[int, dict[str, Counts]]
    """The same at each of the lower cuts that were asked for."""


def assess(
    gold: Gold,
    keywords: Mapping[str, Sequence[str]],
    top: int | None = None,
    stemmed: bool = False,
    lower: Sequence[int] = (),
) -> Assessment:
    """Judge each method's first `top` keywords, exactly as `evaluate` counts them.

    `lower` holds further cuts to count at, ascending and below `top`.
    """
    level, lists = gold.level(stemmed), KeywordLists(keywords)
    entries = Entries(lists, level.stemmed, [*lower, top])
    comparison = Comparison(level, entries, np.ones(len(level), bool))
    limit = NEVER if top is None else top
    list_starts = lists.lengths.cumsum() - lists.lengths

    outcomes: dict[str, list[Outcome]] = {method: [] for method in lists.methods}
    found_by: list[dict[str, int]] = [{} for _ in level.sources]
    for entry in (entries.rank < limit).nonzero()[0]:
        method = lists.methods[entries.method[entry]]
        place = int(entries.places[entry] - list_starts[entries.method[entry]])
        outcomes[method] += [Outcome.REPEAT] * (place - len(outcomes[method]))
        if comparison.is_hit[entry]:
            found_by[comparison.subject[entry]][method] = place
            outcomes[method].append(Outcome.HIT)
        elif comparison.over_from[entry] < limit:
            outcomes[method].append(Outcome.OVER_GENERATION)
        else:
            is_near = comparison.is_near[entry]
            outcomes[method].append(Outcome.NEAR_MISS if is_near else Outcome.UNRELATED)
    for method, judged in outcomes.items():
        judged += [Outcome.REPEAT] * (len(keywords[method][:top]) - len(judged))

    texts = [gold.subjects[source].text for source in level.sources]
    *at_lower, at_top = (
        dict(zip(lists.methods, map(Counts._make, rows), strict=True))
        for rows in comparison.counts().swapaxes(0, 1).tolist()
    )
    return Assessment(
        list(map(SubjectResult, texts, level.spans(), found_by)),
        outcomes,
        at_top,
        dict(zip(lower, at_lower, strict=True)),
    )
