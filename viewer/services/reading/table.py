"""The table beside the text: a lane for each method, a row for each subject and keyword."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from extraction.document import Span
from extraction.evaluation import Assessment, Outcome
from extraction.keywords import Keyword
from extraction.methods import DEFAULT_METHOD, METHODS
from extraction.text.matching import find, phrase_keys
from extraction.text.tokens import Tokens
from viewer.lanes import lane_classes
from viewer.services.reading.options import Options

_SLOTS = 24  # as many as static/css/lesson.css defines
_LEGIBLE_LANES = 6
_OFF_AT_FIRST = {"tfidf-ilp", "wikirank"}
"""Where lanes are many, these make room for the talk's five methods and Learned."""


@dataclass(frozen=True)
class Lane:
    id: str
    label: str
    is_ticked: bool
    slot: int | None
    """Its place under the line, from 0; None while it is not shown."""

    @cached_property
    def is_shown(self) -> bool:
        return self.slot is not None

    @cached_property
    def classes(self) -> str:
        return f"{lane_classes(self.id)} slot-{(self.slot or 0) % _SLOTS}"


@dataclass(frozen=True)
class Pick:
    """One method's choice of one keyword."""

    lane: Lane
    rank: int
    """From 1."""
    keyword: Keyword
    outcome: Outcome
    spans: tuple[Span, ...]
    is_listed: bool
    """Within the number of keywords on show, and not put aside by comparing another method."""

    @cached_property
    def is_shown(self) -> bool:
        return self.is_listed and self.lane.is_shown

    @property
    def is_hit(self) -> bool:
        return self.outcome is Outcome.HIT

    @cached_property
    def id(self) -> str:
        return f"{self.rank}:{self.lane.id}"

    @cached_property
    def classes(self) -> str:
        return self.lane.classes + " hit" * self.is_hit + " off" * (not self.is_shown)


@dataclass(eq=False)
class Row:
    number: int
    """From 1. Subjects come first."""
    text: str
    spans: tuple[Span, ...]
    is_subject: bool = False
    picks: dict[str, Pick] = field(default_factory=dict)
    """By method id."""

    @cached_property
    def is_picked(self) -> bool:
        """By a method that is shown, and within the number of keywords that is shown."""
        return any(pick.is_shown for pick in self.picks.values())

    @property
    def best_rank(self) -> int:
        return min(pick.rank for pick in self.picks.values())


def lanes_of(labels: Mapping[str, str], options: Options) -> list[Lane]:
    # The default method and outside systems often stand alone, and a lone line reads best close
    # under its words.
    methods = sorted(labels, key=lambda method: method in METHODS and method != DEFAULT_METHOD)
    wanted = options.show
    if wanted is None:
        wanted = frozenset(labels) - (_OFF_AT_FIRST if len(labels) > _LEGIBLE_LANES else set())
    ticked = [method for method in methods if method in wanted]
    shown = [options.compare] if options.compare in labels else ticked
    return [
        Lane(each, labels[each], each in ticked, shown.index(each) if each in shown else None)
        for each in methods
    ]


def rows_of(
    tokens: Tokens,
    keywords: Mapping[str, Sequence[Keyword]],
    assessment: Assessment,
    lanes: Sequence[Lane],
    options: Options,
) -> list[Row]:
    """The subjects, then the other keywords with those that the methods favour most first."""
    subjects = [Row(0, each.text, each.spans, is_subject=True) for each in assessment.subjects]
    subject_found_by = {
        finder: row
        for row, subject in zip(subjects, assessment.subjects, strict=True)
        for finder in subject.found_by.items()
    }
    texts = list(
        dict.fromkeys(
            keyword.text
            for method, outcomes in assessment.outcomes.items()
            for keyword in keywords[method][: len(outcomes)]
        )
    )
    keys = dict(zip(texts, phrase_keys(texts), strict=True))
    spans = dict(zip(texts, find(tokens, texts), strict=True))

    top, is_comparing = options.top, options.compare in keywords
    others: dict[int, Row] = {}
    for lane in lanes:
        judged = enumerate(zip(keywords[lane.id], assessment.outcomes[lane.id], strict=False))
        counted = (each for each in judged if each[1][1] is not Outcome.REPEAT)
        for rank, (place, (keyword, outcome)) in enumerate(counted, 1):
            text = keyword.text
            row = subject_found_by.get((lane.id, place)) or others.setdefault(
                keys[text], Row(0, text, spans[text])
            )
            is_listed = (top is None or rank <= top) and (lane.is_shown or not is_comparing)
            row.picks[lane.id] = Pick(lane, rank, keyword, outcome, spans[text], is_listed)

    for row in others.values():
        # Methods may spell it differently. The best pick is there at every number of keywords.
        row.text = min(row.picks.values(), key=lambda pick: pick.rank).keyword.text
    subjects.sort(key=lambda row: (not row.spans, -_favour(row)))
    rows = [*subjects, *sorted(others.values(), key=_favour, reverse=True)]
    for number, row in enumerate(rows, 1):
        row.number = number
    return rows


def _favour(row: Row) -> float:
    """Reciprocal rank fusion over the picks on show, so that one method keeps its own order."""
    return sum((1 if pick.is_shown else 1e-3) / (5 + pick.rank) for pick in row.picks.values())
