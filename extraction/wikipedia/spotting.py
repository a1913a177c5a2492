"""Which runs of a text's tokens are worth looking up in the index.

A run of two or more tokens can only be an anchor if some anchor opens with its first two. A table,
addressed by a hash of those two, holds the length of the longest such anchor: its reach. Pairs that
share a slot only cause a few needless look-ups.
"""

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, Keys, ranges
from extraction.text.chunks import CAPITALISED
from extraction.text.tokens import Tokens

LONGEST_ANCHOR = 10
_THREE = np.uint64(3)


def pair_hashes(first: Keys, second: Keys) -> Keys:
    return first * _THREE + second


def slots(pairs: Keys, table_size: int) -> Indices:
    """`table_size` is a power of two."""
    return pairs.view(np.intp) & (table_size - 1)


def possible_anchors(
    keys: Keys, firsts: Indices, reach: NDArray[np.uint8]
) -> tuple[Indices, Indices]:
    """Starts and stops of runs of tokens that include every anchor opening at one of `firsts`."""
    pairs = pair_hashes(keys.take(firsts), keys.take(firsts + 1, mode="clip"))
    lengths = np.minimum(reach.take(slots(pairs, len(reach))), len(keys) - firsts)
    return firsts.repeat(lengths), ranges(firsts + 1, lengths)


def capitals_before(tokens: Tokens) -> Indices:
    """A running count, so that a run has a capital if it differs between its start and stop."""
    counts = np.zeros(len(tokens) + 1, np.intp)
    (tokens.flags & CAPITALISED).cumsum(out=counts[1:])
    return counts
