"""Whether a text is English, the one language that the methods are built for."""

import numpy as np

from extraction.text.chunks import KNOWN_ENGLISH
from extraction.text.tokens import Tokens

_FEWEST_WORDS = 20
_LEAST_KNOWN_SHARE = 0.5


def is_english(tokens: Tokens, declared: str = "") -> bool:
    """The words decide; the declared language only settles a text too short to tell."""
    if tokens.word_count < _FEWEST_WORDS:
        return not declared or declared.lower().startswith("en")
    known = np.count_nonzero(tokens.has(KNOWN_ENGLISH))
    return bool(known >= _LEAST_KNOWN_SHARE * tokens.word_count)
