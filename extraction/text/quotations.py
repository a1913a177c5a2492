"""A sentence that shows a phrase in use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.text.matching import occurrences, phrase_list
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens

_REACH = 25
"""The most tokens that are quoted on either side of the phrase."""
_SHORTEST_SENTENCE = 7


class Quotation(NamedTuple):
    before: str
    phrase: str
    after: str


def quotations(tokens: Tokens, phrases: Sequence[str]) -> list[Quotation | None]:
    """For each phrase, its first whole sentence, or failing that its first heading or item."""
    listed = phrase_list(phrases)
    numbers, starts = occurrences(tokens, listed)
    stops = starts + (listed.stops - listed.starts)[numbers]
    opens = tokens.sentences.searchsorted(tokens.sentences[starts])
    closes = tokens.sentences.searchsorted(tokens.sentences[stops - 1], "right")
    is_whole = (tokens.tags[closes - 1] == Tag.FULL_STOP) & (closes - opens >= _SHORTEST_SENTENCE)

    quoted: list[Quotation | None] = [None] * len(phrases)
    best_first = np.lexsort((~is_whole, numbers))
    for n in best_first[np.unique(numbers[best_first], return_index=True)[1]]:
        quoted[numbers[n]] = _quote(tokens, opens[n], starts[n], stops[n], closes[n])
    return quoted


def _quote(tokens: Tokens, opens: int, start: int, stop: int, closes: int) -> Quotation:
    first, last = max(opens, start - _REACH), min(closes, stop + _REACH) - 1
    is_cut = first > opens
    # The cut may fall before a comma, and the sentence before may have left a quotation mark.
    while first < start and tokens.text[tokens.starts[first]] in ",;:”’)]":
        first += 1
    left, right = tokens.starts[start], tokens.ends[stop - 1]
    return Quotation(
        "… " * int(is_cut) + tokens.text[tokens.starts[first] : left],
        tokens.text[left:right],
        tokens.text[right : tokens.ends[last]].rstrip() + " …" * int(last < closes - 1),
    )
