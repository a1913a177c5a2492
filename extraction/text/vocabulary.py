"""The nouns and adjectives of a text: the words that graphs and weightings are made of."""

from typing import NamedTuple

from extraction.arrays import Groups, Indices, group
from extraction.text.tags import NOUNS_AND_ADJECTIVES
from extraction.text.tokens import Tokens


class Vocabulary(NamedTuple):
    positions: Indices
    """The tokens that are nouns or adjectives."""
    words: Groups
    """Those tokens, grouped by word."""

    def words_at(self, positions: Indices) -> Indices:
        return self.words.of[self.positions.searchsorted(positions)]


def vocabulary(tokens: Tokens) -> Vocabulary:
    positions = NOUNS_AND_ADJECTIVES.take(tokens.tags).nonzero()[0]
    return Vocabulary(positions, group(tokens.keys[positions]))
