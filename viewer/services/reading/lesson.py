"""The text of one part, grouped as it is typeset, with what marks each stretch of it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from extraction.document import Block, BlockKind, Document, Span, Style
from extraction.segments import Mark, marked_blocks
from viewer.services.reading.table import Pick, Row

_MOST_COLUMNS = 50
_SOUGHT = -1  # the label of a search's marks


class Source(NamedTuple):
    """What a mark stands for: a row's gold, or those of its picks that share their occurrences."""

    spans: Sequence[Span]
    row: Row
    picks: Sequence[Pick] = ()
    is_gold: bool = False
    is_bracketed: bool = False


@dataclass(frozen=True)
class Marking:
    """All that lies on one segment. Row numbers are joined by spaces, as attributes hold them."""

    rows: str
    opens: str
    picks: list[Pick]
    gold: str
    is_missed: bool
    is_sought: bool
    brackets_before: str
    """Subjects that overlap share one colour, so numbered brackets show where each runs."""
    brackets_after: str


class Stretch(NamedTuple):
    text: str
    styles: frozenset[Style]
    marking: Marking | None


class Line(NamedTuple):
    block: Block
    stretches: list[Stretch]


@dataclass(frozen=True)
class Passage:
    """Neighbouring blocks of one kind."""

    kind: BlockKind
    is_repeated: bool
    lines: list[Line]

    @property
    def table_rows(self) -> list[list[Line | None]]:
        """Table cells by row, with None for each empty cell that the reader dropped."""
        rows: list[list[Line | None]] = []
        for line in self.lines:
            column = min(line.block.level, _MOST_COLUMNS)
            if not rows or len(rows[-1]) > line.block.level:
                rows.append([])
            rows[-1] += [*[None] * (column - len(rows[-1])), line]
        return rows


def passages(
    content: Document, part: Span, rows: Sequence[Row], sought: Sequence[Span]
) -> list[Passage]:
    sources = [*_gold_sources(rows, part), *_pick_sources(rows, part)]
    marks = [Mark(*span, label) for label, source in enumerate(sources) for span in source.spans]
    marks += [Mark(*span, _SOUGHT) for span in within(sought, part)]

    @cache
    def marking(*label_lists: tuple[int, ...]) -> Marking:
        over, opening, closing = (
            [sources[label] for label in labels if label != _SOUGHT] for labels in label_lists
        )
        gold = [source for source in over if source.is_gold]
        return Marking(
            rows=_numbers(over),
            opens=_numbers(s for s in opening if s.is_gold or not s.row.is_subject),
            picks=[pick for source in over for pick in source.picks],
            gold=_numbers(gold),
            is_missed=not all(source.row.is_picked for source in gold),
            is_sought=_SOUGHT in label_lists[0],
            brackets_before="".join(f"{s.row.number}[" for s in opening if s.is_bracketed),
            brackets_after="".join(f"]{s.row.number}" for s in closing if s.is_bracketed),
        )

    lines = (
        Line(
            marked.block,
            [
                Stretch(text, styles, marking(labels, opens, closes) if labels else None)
                for text, labels, opens, closes, styles in marked.segments
            ],
        )
        for marked in marked_blocks(content, marks, part)
    )
    runs = groupby(lines, lambda line: (line.block.kind, line.block.repeated))
    return [Passage(kind, is_repeated, list(run)) for (kind, is_repeated), run in runs]


def within(spans: Sequence[Span], part: Span) -> tuple[Span, ...]:
    """Those of the spans, given in reading order, that touch the part."""
    first = bisect_right(spans, part[0], key=itemgetter(1))
    return tuple(spans[first : bisect_left(spans, part[1], key=itemgetter(0))])


def _gold_sources(rows: Sequence[Row], part: Span) -> Iterator[Source]:
    subjects = [row for row in rows if row.is_subject]
    spans = sorted(span for row in subjects for span in within(row.spans, part))
    overlapping: set[Span] = set()
    furthest = (0, 0)
    for span in spans:
        if span[0] < furthest[1]:
            overlapping |= {span, furthest}
        furthest = max(furthest, span, key=itemgetter(1))
    for row in subjects:
        for is_bracketed, run in groupby(within(row.spans, part), overlapping.__contains__):
            yield Source(list(run), row, is_gold=True, is_bracketed=is_bracketed)


def _pick_sources(rows: Sequence[Row], part: Span) -> Iterator[Source]:
    for row in rows:
        by_spans = defaultdict(list)
        for pick in row.picks.values():
            by_spans[within(pick.spans, part)].append(pick)
        yield from (Source(spans, row, picks) for spans, picks in by_spans.items())


def _numbers(sources: Iterable[Source]) -> str:
    return " ".join(dict.fromkeys(str(source.row.number) for source in sources))
