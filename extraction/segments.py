"""Text cut wherever a highlight starts or ends, so that nested and crossing spans lie flat."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from extraction.document import Block, Document, Span, Style

PART_SIZE = 40_000
"""The most characters shown at once: a long chapter, and few enough for a browser to mark."""

T = TypeVar("T", int, Style)


class Mark(NamedTuple):
    start: int
    end: int
    label: int


class Segment(NamedTuple):
    """A stretch of one block over which neither the marks nor the emphasis change."""

    text: str
    labels: tuple[int, ...]
    """Of the marks that cover it, ascending."""
    opens: tuple[int, ...]
    """Of the marks that begin with it."""
    closes: tuple[int, ...]
    """Of the marks that end with it."""
    styles: frozenset[Style]


@dataclass(frozen=True)
class MarkedBlock:
    block: Block
    segments: list[Segment]


def parts(document: Document, size: int = PART_SIZE) -> list[Span]:
    """The text in consecutive stretches of at most `size`, cut between blocks where possible."""
    text, starts = document.text, document.block_starts
    cuts = [0]
    while len(text) - cuts[-1] > size:
        earliest, latest = cuts[-1] + size // 2, cuts[-1] + size
        between_blocks = starts[bisect_right(starts, latest) - 1]
        between_words = text.rfind(" ", earliest, latest) + 1
        cuts.append(between_blocks if between_blocks > earliest else between_words or latest)
    return list(pairwise([*cuts, len(text)]))


def marked_blocks(document: Document, marks: Iterable[Mark], part: Span) -> Iterator[MarkedBlock]:
    """The blocks within `part`. Their segments, joined, give back their text exactly."""
    first, last = part
    starts = document.block_starts
    inside: defaultdict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        if mark.start < last and mark.end > first:
            for number in _blocks_touched(starts, mark.start, mark.end):
                inside[number].append(mark)
    for number in _blocks_touched(starts, first, last):
        block, start = document.blocks[number], starts[number]
        window = max(first, start), min(last, start + len(block.text))
        yield MarkedBlock(block, list(_segments(block, start, inside[number], window)))


def _blocks_touched(starts: list[int], start: int, end: int) -> range:
    return range(max(bisect_right(starts, start) - 1, 0), bisect_left(starts, end))


def _segments(block: Block, offset: int, marks: list[Mark], window: Span) -> Iterator[Segment]:
    first, last = window
    if first >= last:
        return
    emphasis = [(offset + start, offset + end, style) for start, end, style in block.emphasis]
    edges = {edge for span in (*marks, *emphasis) for edge in span[:2] if first < edge < last}
    cuts = [first, *sorted(edges), last]
    opens = _grouped((start, label) for start, end, label in marks if start < end)
    closes = _grouped((end, label) for start, end, label in marks if start < end)
    labels, styles = _covering(marks, cuts), _covering(emphasis, cuts)
    for start, end in pairwise(cuts):
        yield Segment(
            block.text[start - offset : end - offset],
            labels.get(start, ()),
            opens.get(start, ()),
            closes.get(end, ()),
            frozenset(styles.get(start, ())),
        )


def _covering(spans: Iterable[tuple[int, int, T]], cuts: list[int]) -> dict[int, tuple[T, ...]]:
    """The labels of the spans over each segment, by the segment's start."""
    return _grouped(
        (cut, label)
        for start, end, label in spans
        for cut in cuts[bisect_left(cuts, start) : bisect_left(cuts, end)]
    )


def _grouped(pairs: Iterable[tuple[int, T]]) -> dict[int, tuple[T, ...]]:
    """The distinct labels at each place, ascending."""
    groups: defaultdict[int, set[T]] = defaultdict(set)
    for place, label in pairs:
        groups[place].add(label)
    return {place: tuple(sorted(labels)) for place, labels in groups.items()}
