"""Where each token stands on the page: its paragraph, and that paragraph's kind."""

from bisect import bisect
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from extraction.arrays import Indices
from extraction.document import BlockKind, Document
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens

_LONGEST_BARE_HEADING = 10
_LONGEST_BARE_TITLE = 40


class Place(IntEnum):
    TITLE = 0
    HEADING = 1
    PARAGRAPH = 2
    ITEM = 3
    CAPTION = 4


_PLACES = {
    BlockKind.HEADING: Place.HEADING,
    BlockKind.PARAGRAPH: Place.PARAGRAPH,
    BlockKind.CODE: Place.PARAGRAPH,
    BlockKind.LIST_ITEM: Place.ITEM,
    BlockKind.TABLE_CELL: Place.ITEM,
    BlockKind.CAPTION: Place.CAPTION,
}


@dataclass(frozen=True, eq=False)
class Layout:
    paragraphs: Indices
    """For each token, the number of its paragraph."""
    paragraph_starts: Indices
    paragraph_lengths: Indices
    paragraph_places: Indices
    places: Indices
    """For each token, the `Place` of its paragraph."""


def find_layout(document: Document, tokens: Tokens) -> Layout:
    """Plain text has no markup, so there a short paragraph with no full stop is a heading."""
    is_end = tokens.tags == Tag.BLOCK_END.value
    is_end[0] = False  # left by blanked blocks at the top
    is_end[-1] = True
    ends = is_end.nonzero()[0]
    starts = np.zeros_like(ends)
    starts[1:] = ends[:-1] + 1
    lengths = ends + 1 - starts

    # Paragraphs are few, so plain Python is quicker here than arrays.
    blocks, block_starts = document.blocks, document.block_starts
    lasts = np.maximum(ends - 1, starts)
    facts = zip(
        tokens.starts[lasts].tolist(), tokens.tags[lasts].tolist(), lengths.tolist(), strict=True
    )
    found = []
    for number, (offset, last_tag, length) in enumerate(facts):
        block = blocks[bisect(block_starts, offset) - 1]
        place = _PLACES[block.kind]
        if block.kind is BlockKind.HEADING and block.level == 1:
            place = Place.TITLE
        elif place is Place.PARAGRAPH and last_tag < Tag.MARK and number < len(ends) - 1:
            if number == 0 and length <= _LONGEST_BARE_TITLE:
                place = Place.TITLE
            elif length <= _LONGEST_BARE_HEADING:
                place = Place.HEADING
        found.append(place)
    places = np.array(found, np.intp)
    paragraphs = np.arange(len(ends)).repeat(lengths)
    return Layout(paragraphs, starts, lengths, places, places[paragraphs])
