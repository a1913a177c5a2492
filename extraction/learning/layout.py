"""Where each token stands on the page: its paragraph, that paragraph's kind, and its emphasis."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from extraction.arrays import Indices, Mask, ranges
from extraction.document import BlockKind, Document, Style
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
    BlockKind.HEADING: Place.HEADING.value,
    BlockKind.PARAGRAPH: Place.PARAGRAPH.value,
    BlockKind.CODE: Place.PARAGRAPH.value,
    BlockKind.LIST_ITEM: Place.ITEM.value,
    BlockKind.TABLE_CELL: Place.ITEM.value,
    BlockKind.CAPTION: Place.CAPTION.value,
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
    is_end[-1] = False
    is_end[0] = False  # left by blanked blocks at the top
    paragraphs = is_end.cumsum() - is_end
    lengths = np.bincount(paragraphs)
    stops = lengths.cumsum()
    starts = stops - lengths

    block_places = np.array(
        [
            Place.TITLE.value
            if block.level == 1 and block.kind is BlockKind.HEADING
            else _PLACES[block.kind]
            for block in document.blocks
        ]
    )
    last_words = np.maximum(stops - 2, starts)
    blocks = np.searchsorted(document.block_starts, tokens.starts[last_words], "right") - 1
    places = block_places[blocks]
    is_bare = (places == Place.PARAGRAPH.value) & (tokens.tags[last_words] < Tag.MARK.value)
    is_bare[-1] = False
    places[is_bare & (lengths <= _LONGEST_BARE_HEADING)] = Place.HEADING.value
    if is_bare[0] and lengths[0] <= _LONGEST_BARE_TITLE:
        places[0] = Place.TITLE.value
    return Layout(paragraphs, starts, lengths, places, places.take(paragraphs))


def emphasised(document: Document, tokens: Tokens, style: Style) -> tuple[Indices, Indices]:
    """The runs of tokens that are set in a style."""
    spans = [
        (offset + emphasis.start, offset + emphasis.end)
        for block, offset in zip(document.blocks, document.block_starts, strict=True)
        if block.is_prose
        for emphasis in block.emphasis
        if emphasis.style is style
    ]
    if not spans:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    bounds = tokens.starts.searchsorted(spans)
    return bounds[:, 0], bounds[:, 1]


def in_italics(document: Document, tokens: Tokens) -> Mask:
    starts, stops = emphasised(document, tokens, Style.ITALIC)
    italic = np.zeros(len(tokens), bool)
    if len(starts):
        italic[ranges(starts, stops - starts)] = True
    return italic
