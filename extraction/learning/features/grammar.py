"""The shape of a term: its length, parts of speech, capitals, hyphens and ending."""

import numpy as np

from extraction.learning.features.parts import Rows, Study, features_of
from extraction.learning.terms import LONGEST_TERM
from extraction.text.chunks import ALL_CAPITALS, HYPHENATED, KNOWN_ENGLISH, NUMERIC, POSSESSIVE
from extraction.text.tags import Tag

_LENGTHS = np.arange(1, LONGEST_TERM)[:, None]

# A word's tag and flags share one number, so that one pass finds what any word of a term has.
_TAG_BITS = 256 << np.arange(len(Tag))
_TELLING_TAGS = [*range(Tag.PLURAL, Tag.DETERMINER), Tag.OF, Tag.AND, Tag.PREPOSITION]
_TELLING_FLAGS = [ALL_CAPITALS, HYPHENATED, POSSESSIVE, NUMERIC, KNOWN_ENGLISH]
_TELLING_BITS = np.array([*_TAG_BITS[_TELLING_TAGS], *_TELLING_FLAGS])[:, None]

_ENDINGS = "ism ion ity ing ogy nce ent ist ers ure sis".split()
_ENDING_CODES = np.array([[int.from_bytes(ending.encode(), "little")] for ending in _ENDINGS])


@features_of(form=len(_LENGTHS) + len(_TELLING_BITS) + len(_ENDINGS))
def grammar(study: Study) -> Rows:
    tokens, terms = study.tokens, study.terms
    bits = _TAG_BITS.take(tokens.tags) | (tokens.flags ^ KNOWN_ENGLISH)
    # Overlapping windows of four letters, each of which ends at one offset of the text.
    letters = b"    " + tokens.text.encode("ascii", "replace")
    windows = np.ndarray(len(letters) - 3, "<u4", letters, strides=1)
    return [
        terms.stops - terms.starts == _LENGTHS,
        np.bitwise_or.reduce(bits[terms.positions]) & _TELLING_BITS > 0,
        windows[tokens.ends[terms.positions[-1]]] >> 8 == _ENDING_CODES,
    ]
