"""The shape of a term: its length, parts of speech, capitals, hyphens and ending."""

import numpy as np

from extraction.arrays import Indices
from extraction.learning.terms import LONGEST_TERM, Terms
from extraction.text.chunks import (
    ALL_CAPITALS,
    HYPHENATED,
    KNOWN_ENGLISH,
    NUMERIC,
    POSSESSIVE,
)
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens

_ENDINGS = "ism ion ity ing ogy nce ent ist ers ure sis".split()
_ENDING_CODES = np.array([int.from_bytes(ending.encode(), "little") for ending in _ENDINGS])[
    :, None
]
_LAST_LETTERS = np.arange(-3, 0)[:, None]
_LETTER_WEIGHTS = np.array([1, 1 << 8, 1 << 16])

_LENGTHS = np.arange(1, LONGEST_TERM)[:, None]
_TAG_BITS = 1 << np.arange(len(Tag))
_FLAG_BITS = np.array([ALL_CAPITALS, HYPHENATED, POSSESSIVE, NUMERIC, KNOWN_ENGLISH], np.uint8)[
    :, None
]
_TELLING_TAGS = _TAG_BITS[[*range(Tag.PLURAL, Tag.DETERMINER), Tag.OF, Tag.AND, Tag.PREPOSITION]][
    :, None
]


def grammar_features(tokens: Tokens, terms: Terms, positions: Indices) -> list[np.ndarray]:
    """`positions` holds a column of tokens for each term, padded with its last."""
    tags = np.bitwise_or.reduce(_TAG_BITS.take(tokens.tags).take(positions))
    flags = np.bitwise_or.reduce((tokens.flags ^ KNOWN_ENGLISH).take(positions))
    letters = np.frombuffer(tokens.text.encode("ascii", "replace"), np.uint8)
    endings = letters.take(tokens.ends.take(positions[-1]) + _LAST_LETTERS, mode="clip")
    return [
        terms.stops - terms.starts == _LENGTHS,
        tags & _TELLING_TAGS > 0,
        flags & _FLAG_BITS > 0,
        _LETTER_WEIGHTS @ endings == _ENDING_CODES,
    ]
