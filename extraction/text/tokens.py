"""A text's tokens as parallel arrays, computed once and shared by every method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, Keys, Mask, offsets
from extraction.lazy import lazy
from extraction.text.chunks import (
    ALL_CAPITALS,
    AMBIGUOUS_ACRONYM,
    CAPITALISED,
    describe_word,
    text_records,
)
from extraction.text.tags import SENTENCE_ENDS, WORDS, Tag, Tags, tags_in_context

# A phrase's key is the polynomial of its words' keys in this odd base, modulo 2⁶⁴.
_BASE = 0x9E3779B97F4A7C15
_INVERSE_BASE = pow(_BASE, -1, 2**64)
_SPACE = Tag.SPACE.value


@dataclass(frozen=True, eq=False)
class Tokens:
    """Words and punctuation marks. A hyphen separates words and is no token itself."""

    text: str
    keys: Keys
    """Equal for two tokens exactly when they are the same word after folding."""
    starts: Indices
    ends: Indices
    tags: Tags
    flags: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.keys)

    def has(self, flag: int) -> Mask:
        return (self.flags & flag).astype(bool)

    @lazy
    def is_word(self) -> Mask:
        return WORDS.take(self.tags)

    @lazy
    def word_count(self) -> int:
        return int(np.count_nonzero(self.is_word))

    @lazy
    def sentences(self) -> Indices:
        """For each token, a number that grows with every sentence and block."""
        ends = SENTENCE_ENDS.take(self.tags)
        return ends.cumsum() - ends

    def phrase_keys(self, starts: Indices, stops: Indices) -> Keys:
        """A key for each run of tokens `start:stop`. One word's phrase key is its own key."""
        sums, inverse_powers = self._prefix_sums
        return (sums[stops] - sums[starts]) * inverse_powers[starts]

    def spell(self, starts: Indices, stops: Indices) -> list[str]:
        """Each run of tokens as the text spells it, on one line."""
        spans = zip(self.starts[starts].tolist(), self.ends[stops - 1].tolist(), strict=True)
        return [" ".join(self.text[start:end].split()) for start, end in spans]

    @lazy
    def _prefix_sums(self) -> tuple[Keys, Keys]:
        size = len(self.keys)
        powers, inverse_powers = _USUAL_POWERS if size < _USUAL_SIZE else _powers(size + 1)
        sums = np.zeros(size + 1, np.uint64)
        np.add.accumulate(self.keys * powers[:size], out=sums[1:])
        return sums, inverse_powers


def _powers(count: int) -> tuple[Keys, ...]:
    """The first powers of the base, and of its inverse."""
    factors = (np.full(count, base, np.uint64) for base in (_BASE, _INVERSE_BASE))
    return tuple(np.cumulative_prod(each[1:], include_initial=True) for each in factors)


_USUAL_SIZE = 2**15
_USUAL_POWERS = _powers(_USUAL_SIZE)


def tokenise(text: str) -> Tokens:
    """Split and tag `text`. A blank line ends a block; other white space only separates."""
    records = text_records(text)
    starts = offsets(records["advance"].astype(np.intp))
    is_token = records["tag"] != _SPACE
    if np.count_nonzero(is_token) < len(is_token):
        records, starts = records.compress(is_token), starts[is_token]

    keys, tags, flags = records["key"].copy(), records["tag"].copy(), records["flags"].copy()
    ends = starts + records["length"]
    for position in _shouted(flags):
        key, tags[position], _ = describe_word(text[starts[position] : ends[position]].lower())
        keys[position] = int.from_bytes(key, "little")
    return Tokens(text, keys, starts, ends, tags_in_context(tags, flags & CAPITALISED), flags)


def _shouted(flags: NDArray[np.uint8]) -> list[int]:
    """Positions of words that look like acronyms only because of a heading in capitals."""
    suspects = (flags & AMBIGUOUS_ACRONYM).nonzero()[0]
    if not len(suspects):
        return []
    in_capitals = np.zeros(len(flags) + 2, bool)
    in_capitals[1:-1] = flags & ALL_CAPITALS
    return suspects[in_capitals[suspects] | in_capitals[suspects + 2]].tolist()
