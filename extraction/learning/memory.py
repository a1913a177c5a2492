"""Which phrases and words were keywords more often, or less, than expected in training."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.arrays import Floats, Keys, Mask, group, look_up
from extraction.learning.network import Matrix
from extraction.learning.terms import Terms
from extraction.text.tokens import Tokens

ROLES = 3
"""A term is remembered as a whole, by its first word and by its last."""

_PRIOR = 1.0
_LEAST_EFFECT = 0.25
_KEY_SHIFT = np.uint64(24)  # 40 bits tell a few thousand entries apart, in a smaller file
_ROLE_SALTS = np.array([[0x5851F42D4C957F2D], [0x14057B7EF767814F]], np.uint64)


def memory_keys(tokens: Tokens, terms: Terms) -> Keys:
    """A row for each role. A single word has no first word but itself."""
    keys = np.empty((ROLES, len(terms)), np.uint64)
    keys[0] = terms.keys
    keys[1:] = tokens.keys.take([terms.starts, terms.stops - 1]) * _ROLE_SALTS
    keys[1] *= terms.stops - terms.starts > 1
    return keys >> _KEY_SHIFT


@dataclass(frozen=True, eq=False)
class Memory:
    keys: Keys
    effects: Matrix
    """The log of the ratio between the keywords seen and expected, smoothed towards 0."""

    @classmethod
    def of(cls, keys: Keys, labels: Mask, expected: Floats) -> Self:
        entries = group(keys.ravel())
        return cls.from_counts(
            entries.keys,
            np.bincount(entries.of, np.tile(labels, ROLES)),
            np.bincount(entries.of, np.tile(expected, ROLES)),
        )

    @classmethod
    def from_counts(cls, keys: Keys, seen: Floats, expected: Floats) -> Self:
        effects = np.log((seen + _PRIOR) / (expected + _PRIOR))
        kept = (np.abs(effects) >= _LEAST_EFFECT) & (keys > 0)
        return cls(keys[kept], effects[kept].round(1).astype(np.float32))

    def recall(self, keys: Keys) -> Matrix:
        """A row for each term, with a column for each role."""
        if not len(self.keys):
            return np.zeros(keys.T.shape, np.float32)
        rows, found = look_up(self.keys, keys)
        return (self.effects.take(rows) * found).T
