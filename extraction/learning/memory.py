"""Which phrases and words were subjects more often, or less, than expected in training."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Floats, Keys, Mask, group, look_up
from extraction.learning.network import Matrix
from extraction.learning.terms import Terms
from extraction.text.matching import PhraseList
from extraction.text.tokens import Tokens

ROLES = 3
"""A term is remembered as a whole, by its first word and by its last."""
RECALL_SIZE = 2 * ROLES

_LEAST_EFFECT = 0.3
_KEY_SHIFT = np.uint64(24)  # 40 bits tell the entries apart, in a smaller file
_ROLE_SALTS = np.array([[0x5851F42D4C957F2D], [0x14057B7EF767814F]], np.uint64)


def memory_keys(tokens: Tokens, terms: Terms | PhraseList) -> Keys:
    """A row for each role. A single word has no first word, which is marked by 0."""
    keys = np.empty((ROLES, len(terms.starts)), np.uint64)
    lasts = terms.stops - 1
    keys[0] = terms.keys
    keys[1] = tokens.keys[terms.starts] * (lasts > terms.starts)
    keys[2] = tokens.keys[lasts]
    keys[1:] *= _ROLE_SALTS
    return keys >> _KEY_SHIFT


class Experience(NamedTuple):
    """One document's terms: which were subjects, and how likely each was thought to be."""

    keys: Keys
    labels: Mask
    expected: Floats

    def with_subjects(self, subjects: PhraseList) -> "Experience":
        """Adds the subjects that were no terms here: another text may well use them."""
        word_counts = np.array([len(words) for words in subjects.words()])
        could_be_term = (word_counts > 0) & (word_counts == subjects.stops - subjects.starts)
        keys = np.unique(memory_keys(subjects.tokens, subjects)[:, could_be_term], axis=1)
        keys = keys[:, ~np.isin(keys[0], self.keys[0, self.labels])]
        return Experience(
            np.hstack((self.keys, keys)),
            np.append(self.labels, np.ones(keys.shape[1], bool)),
            np.append(self.expected, np.zeros(keys.shape[1])),
        )


class Memory(NamedTuple):
    keys: Keys
    """Ascending from 0, whose row stands for everything unknown."""
    values: Matrix
    """For each key, the logs of how often it was a subject and of that over what was expected."""

    @classmethod
    def of(cls, experiences: Sequence[Experience]) -> Self:
        keys, labels, expected = (
            np.concatenate(parts, axis=-1) for parts in zip(*experiences, strict=True)
        )
        entries = group(np.append(keys, np.uint64(0)))
        seen, due = (
            np.log1p(np.bincount(entries.of, np.append(np.tile(part, ROLES), 0)))
            for part in (labels, expected)
        )
        values = np.stack((seen, seen - due), axis=1).round(1).astype(np.float32)
        kept = np.abs(seen - due) >= _LEAST_EFFECT
        kept[0], values[0] = True, 0
        return cls(entries.keys[kept], values[kept])

    def recall(self, keys: Keys) -> Matrix:
        """A row of `RECALL_SIZE` for each term."""
        rows, found = look_up(self.keys, keys)
        return self.values.take((rows * found).T, axis=0).reshape(-1, RECALL_SIZE)


def memories_without(
    experiences: Sequence[Experience], folds: Sequence[Hashable]
) -> dict[Hashable, Memory]:
    """For each fold, the memory of all the others: an example must not recall its own answer."""
    pairs = list(zip(experiences, folds, strict=True))
    return {
        fold: Memory.of([experience for experience, other in pairs if other != fold])
        for fold in dict.fromkeys(folds)
    }
