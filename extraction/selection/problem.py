"""What a selection chooses from: candidate phrases as runs of weighted words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Indices, Mask, offsets, ranges


@dataclass(frozen=True, eq=False)
class Problem:
    """Candidates are numbered in reading order, and ties go to the lower number."""

    weights: Floats
    """Each word's weight, never negative."""
    words: Indices
    """The words of all candidates, end to end."""
    lengths: Indices
    """How many of `words` each candidate has."""

    @cached_property
    def starts(self) -> Indices:
        return offsets(self.lengths)

    @cached_property
    def owners(self) -> Indices:
        """For each entry of `words`, its candidate."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    @cached_property
    def is_shared(self) -> Mask:
        """For each word, whether `words` has it more than once."""
        return np.bincount(self.words, minlength=len(self.weights)) > 1

    def sums(self, word_values: Floats) -> Floats:
        """For each candidate, the sum of a value over its words."""
        return np.add.reduceat(word_values[self.words], self.starts)

    def phrase(self, candidate: int) -> tuple[int, ...]:
        start = self.starts[candidate]
        return tuple(self.words[start : start + self.lengths[candidate]].tolist())

    def only(self, candidates: Indices) -> "Problem":
        """The same problem with these candidates alone, and their words renumbered."""
        lengths = self.lengths[candidates]
        used, words = np.unique(
            self.words[ranges(self.starts[candidates], lengths)], return_inverse=True
        )
        return Problem(self.weights[used], words, lengths)

    def without_repeated_words(self) -> "Problem":
        size = max(len(self.weights), 1)
        owners, words = np.divmod(np.unique(self.owners * size + self.words), size)
        return Problem(self.weights, words, np.bincount(owners, minlength=len(self.lengths)))


class Choice(NamedTuple):
    candidates: Indices
    """Best first."""
    scores: Floats
