"""A lift for terms that the author set in bold, which the training books cannot teach."""

import numpy as np

from extraction.arrays import Floats, look_up
from extraction.document import Document, Style
from extraction.learning.layout import Layout, Place, emphasised
from extraction.learning.terms import Terms
from extraction.text.tags import WORDS, Tag
from extraction.text.tokens import Tokens

# In log odds. Bold within a sentence nearly always marks a term. Bold that opens a block is as
# often a label, such as "Note:" or a column's name.
_LIFT_IN_SENTENCE = 2.5
_LIFT_AS_LABEL = 0.75


def bold_lift(document: Document, tokens: Tokens, layout: Layout, terms: Terms) -> Floats | None:
    """What to add to each term's log odds; None when nothing is bold."""
    starts, stops = emphasised(document, tokens, Style.STRONG)
    if not len(starts):
        return None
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
    lift = np.zeros(len(terms))
    np.maximum.at(lift, rows, np.where(is_label, _LIFT_AS_LABEL, _LIFT_IN_SENTENCE) * found)
    return lift
