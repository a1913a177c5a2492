"""Everything that the reader shows of one document, for the document page, Try it and the site."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from extraction.analysis import Analysis
from extraction.document import Span
from extraction.evaluation import METRICS, Counts, Gold, assess
from extraction.evaluation.metrics import all_metrics, defined
from extraction.keywords import Keyword
from extraction.methods import METHODS
from extraction.segments import parts
from viewer.services.lookup.search import spans_of
from viewer.services.reading.lesson import Passage, passages, within
from viewer.services.reading.options import TOPS, Options
from viewer.services.reading.table import Lane, Pick, Row, lanes_of, rows_of


class Score(NamedTuple):
    lane: Lane
    counts: Counts
    metrics: list[float | None]


class Entry(NamedTuple):
    """A row as one part of the text lists it."""

    row: Row
    cells: list[tuple[Lane, Pick | None]]
    earlier: int
    """Its occurrences in the parts before."""
    next_part: int
    """The next part that holds it, going round to the start; this one if no other does."""
    previous_part: int


class Reader:
    """`standalone` pages have no server to ask, so they hold every number of keywords in `TOPS`."""

    metrics = tuple(METRICS.values())

    def __init__(
        self,
        analysis: Analysis,
        gold: Gold,
        keywords: Mapping[str, Sequence[Keyword]],
        labels: Mapping[str, str],
        options: Options,
        standalone: bool = False,
        pages_left_out: int = 0,
    ) -> None:
        self.analysis, self.options, self.standalone = analysis, options, standalone
        self.pages_left_out = pages_left_out
        self.keywords = {method: keywords[method] for method in labels if method in keywords}
        self.lanes = lanes_of({method: labels[method] for method in self.keywords}, options)
        self.parts = parts(analysis.document)
        texts = {method: [each.text for each in keywords[method]] for method in self.keywords}
        self.held_tops: Sequence[int | None] = TOPS if standalone else [options.top]
        lower = TOPS[:-1] if standalone else ()
        self._assessment = assess(gold, texts, self.held_tops[-1], options.stemmed, lower)

    @cached_property
    def rows(self) -> list[Row]:
        tokens = self.analysis.tokens
        return rows_of(tokens, self.keywords, self._assessment, self.lanes, self.options)

    @cached_property
    def picks(self) -> list[Pick]:
        return [pick for row in self.rows for pick in row.picks.values()]

    @cached_property
    def has_gold(self) -> bool:
        return any(row.is_subject for row in self.rows)

    @cached_property
    def is_scored(self) -> bool:
        has_text = bool(self.analysis.tokens.word_count)
        return self.has_gold and bool(self.lanes) and has_text and self.analysis.is_english

    @property
    def compared(self) -> Lane | None:
        return next((lane for lane in self.lanes if lane.id == self.options.compare), None)

    @property
    def shown_count(self) -> int:
        return sum(lane.is_shown for lane in self.lanes)

    @property
    def tops(self) -> list[int | None]:
        """The choices for the number of keywords, with any other that a link asked for."""
        if self.standalone:
            return list(TOPS)
        return [*sorted({*TOPS, self.options.top or TOPS[0]}), None]

    @cached_property
    def scores(self) -> dict[int | None, list[Score]]:
        """For each number of keywords that the page holds."""
        by_top = [*self._assessment.counts_at_lower.values(), self._assessment.counts]
        counts = [[of_top[lane.id] for lane in self.lanes] for of_top in by_top]
        return {
            top: list(map(Score, self.lanes, own, (list(map(defined, row)) for row in metrics)))
            for top, own, metrics in zip(
                self.held_tops, counts, all_metrics(counts).tolist(), strict=True
            )
        }

    @cached_property
    def sought(self) -> list[Span]:
        return spans_of(self.options.find, self.analysis.tokens) if self.options.find else []

    def part_of(self, span: Span) -> int:
        return bisect_right(self.parts, span[0], key=itemgetter(0))

    def part(self, number: int = 0) -> "Part":
        """By its number from 1, or else the first that holds what was sought."""
        number = number or (self.part_of(self.sought[0]) if self.sought else 1)
        return Part(self, Paginator(self.parts, 1).get_page(number))

    def whole(self) -> "Part":
        """All the text at once, for a page that has no address to ask for other parts."""
        return Part(self, Paginator([(0, self.parts[-1][1])], 1).page(1))


@dataclass(frozen=True)
class Part:
    reader: Reader
    page: Page

    @cached_property
    def passages(self) -> list[Passage]:
        reader = self.reader
        return passages(reader.analysis.document, self.page[0], self._rows, reader.sought)

    @property
    def has_repeats(self) -> bool:
        return any(passage.is_repeated for passage in self.passages)

    @cached_property
    def subjects(self) -> list[Entry]:
        rows = (row for row in self._rows if row.is_subject)
        return [self._entry(row) for row in rows if row.spans or row.is_picked]

    @cached_property
    def absent_subjects(self) -> list[Entry]:
        """Listed last: a page often lacks most of its object's subjects."""
        rows = (row for row in self._rows if row.is_subject)
        return [self._entry(row) for row in rows if not (row.spans or row.is_picked)]

    @cached_property
    def keywords(self) -> list[Entry]:
        return [self._entry(row) for row in self._rows if row.spans and not row.is_subject]

    @cached_property
    def concepts(self) -> list[Pick]:
        """Keywords that the text never names. They need no lane, so theirs may be switched off."""
        picks = [pick for row in self._rows if not row.spans for pick in row.picks.values()]
        return sorted(picks, key=lambda pick: pick.rank)

    @property
    def concept_methods(self) -> list[str]:
        """Those of Keymark's own methods that chose a concept, and so can say why."""
        choosers = {pick.lane.id for pick in self.concepts}
        return [method for method in METHODS if method in choosers]

    @cached_property
    def _rows(self) -> list[Row]:
        # A long text has tens of thousands of keywords: lesser ones are listed where they occur.
        return [
            row
            for row in self.reader.rows
            if row.is_subject
            or not row.spans
            or row.best_rank <= TOPS[-1]
            or within(row.spans, self.page[0])
        ]

    def _entry(self, row: Row) -> Entry:
        cells = [(lane, row.picks.get(lane.id)) for lane in self.reader.lanes]
        if not row.spans:
            return Entry(row, cells, 0, self.page.number, self.page.number)
        earlier, not_later = (bisect_left(row.spans, (edge, 0)) for edge in self.page[0])
        following, preceding = row.spans[not_later % len(row.spans)], row.spans[earlier - 1]
        return Entry(row, cells, earlier, *map(self.reader.part_of, (following, preceding)))
