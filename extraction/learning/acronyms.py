"""Acronyms that a text spells out: "gross domestic product (GDP)", or "GDP (gross ...)"."""

from functools import cache

import numpy as np

from extraction.arrays import Indices, look_up
from extraction.learning.terms import LONGEST_TERM, Terms
from extraction.text.matching import phrase_keys
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens

_LONGEST_ACRONYM = 10


def acronym_pairs(tokens: Tokens, terms: Terms) -> tuple[Indices, Indices]:
    """The numbers of the terms that are acronyms, and of the terms that they stand for."""
    runs = [
        run
        for opening in (tokens.keys[:-2] == _brackets()[0]).nonzero()[0].tolist()
        if opening and (run := _definition_at(tokens, opening))
    ]
    if not runs:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    acronyms, starts, stops = np.array(runs).T
    short, has_short = look_up(terms.keys, tokens.keys[acronyms])
    long, has_long = look_up(terms.keys, tokens.phrase_keys(starts, stops))
    return short[has_short & has_long], long[has_short & has_long]


@cache
def _brackets() -> list[int]:
    return phrase_keys(["(", ")"])


def _definition_at(tokens: Tokens, opening: int) -> tuple[int, int, int] | None:
    """The acronym's position and its expansion's start and stop, around an opening bracket."""
    inside = tokens.keys[opening + 1 : opening + 2 + LONGEST_TERM].tolist()
    if _brackets()[1] not in inside:
        return None
    closing = opening + 1 + inside.index(_brackets()[1])
    if closing == opening + 2:
        acronym, stop = opening + 1, opening
        starts = range(stop - 1, max(stop - 1 - LONGEST_TERM, -1), -1)
    else:
        acronym, stop, starts = opening - 1, closing, range(opening + 1, opening + 2)
    written = tokens.text[tokens.starts[acronym] : tokens.ends[acronym]]
    letters = "".join(filter(str.isalpha, written.removesuffix("s"))).lower()
    if sum(map(str.isupper, written)) < 2 or len(letters) > _LONGEST_ACRONYM:
        return None
    for start in starts:
        expansion = tokens.text[tokens.starts[start] : tokens.ends[stop - 1]].lower()
        if tokens.tags[start] <= Tag.NUMBER.value and _abbreviates(letters, expansion):
            return acronym, start, stop
    return None


def _abbreviates(letters: str, expansion: str) -> bool:
    """Whether the letters come in order in the expansion, from its first letter on."""
    remaining = iter(expansion)
    return expansion[:1] == letters[:1] and all(letter in remaining for letter in letters)
