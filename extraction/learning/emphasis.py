"""Bold and italic type. The training books have no bold terms, so their lift is a fixed one."""

import numpy as np

from extraction.arrays import Floats, Indices, Mask, look_up, ranges
from extraction.document import Document, Style
from extraction.learning.layout import Layout, Place
from extraction.learning.terms import Terms
from extraction.text.tags import WORDS, Tag
from extraction.text.tokens import Tokens

# In log odds. Bold within a sentence nearly always marks a term. Bold that opens a block is as
# often a label, such as "Note:" or a column's name.
_LIFT_IN_SENTENCE = 2.5
_LIFT_AS_LABEL = 0.75


def bold_lift(document: Document, tokens: Tokens, layout: Layout, terms: Terms) -> Floats:
    """What to add to each term's log odds."""
    starts, stops = _emphasised(document, tokens, Style.STRONG)
    lift = np.zeros(len(terms))
    if not len(starts):
        return lift
    tags = np.append(tokens.tags, Tag.BLOCK_END.value)
    opens_block = tags[starts - 1] == Tag.BLOCK_END.value
    starts = starts + ((tags[starts] == Tag.DETERMINER.value) | (tags[starts] == Tag.MARK.value))
    stops = stops - ~WORDS.take(tags[stops - 1])
    whole = starts < stops
    starts, stops, opens_block = starts[whole], stops[whole], opens_block[whole]

    is_label = opens_block & ~WORDS.take(tags[stops]) | (
        layout.places[starts] <= Place.HEADING.value
    )
    rows, found = look_up(terms.keys, tokens.phrase_keys(starts, stops))
    np.maximum.at(lift, rows, np.where(is_label, _LIFT_AS_LABEL, _LIFT_IN_SENTENCE) * found)
    return lift


def in_italics(document: Document, tokens: Tokens) -> Mask:
    starts, stops = _emphasised(document, tokens, Style.ITALIC)
    italic = np.zeros(len(tokens), bool)
    if len(starts):
        italic[ranges(starts, stops - starts)] = True
    return italic


def _emphasised(document: Document, tokens: Tokens, style: Style) -> tuple[Indices, Indices]:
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
