"""Several methods' ranked keywords as one set of arrays, so that all are judged in one pass."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from extraction.arrays import Indices, group, ranges
from extraction.evaluation.gold import is_content_word
from extraction.text.matching import PhraseList, phrase_list

NEVER = 2**31
"""The rank of something that no list holds."""

Cuts = Sequence[int | None]
"""Ascending numbers of keywords. None, for all of them, comes last."""


class KeywordLists:
    """Each distinct spelling is tokenised once, however many methods chose it."""

    def __init__(self, keywords: Mapping[str, Sequence[str]]) -> None:
        self.methods = tuple(keywords)
        self.lengths = np.array([len(texts) for texts in keywords.values()], np.intp)
        numbers: dict[str, int] = {}
        texts = chain.from_iterable(keywords.values())
        self.phrase_of = np.array([numbers.setdefault(t, len(numbers)) for t in texts], np.intp)
        self.phrases = phrase_list(list(numbers))


class Entries:
    """The lists at one level of the matcher, end to end, each without its repeats."""

    def __init__(self, lists: KeywordLists, stemmed: bool, cuts: Cuts) -> None:
        self.phrases: PhraseList = lists.phrases.stemmed() if stemmed else lists.phrases
        self.method_count = len(lists.methods)
        self._limits = np.array([NEVER if cut is None else cut for cut in cuts])

        self.distinct = group(self.phrases.keys)
        methods = np.arange(self.method_count).repeat(lists.lengths)
        pairs = methods * len(self.distinct.keys) + self.distinct.of[lists.phrase_of]
        self.places = np.sort(group(pairs.astype(np.uint64)).first)
        """For each entry, its place in the lists as they were given, end to end."""
        self.method = methods[self.places]
        self.phrase = lists.phrase_of[self.places]
        self.rank = np.arange(len(self.places)) - self.method.searchsorted(self.method)

        positions = is_content_word(self.phrases.tokens).nonzero()[0]
        self.words = group(self.phrases.tokens.keys[positions])
        first = positions.searchsorted(self.phrases.starts)[self.phrase]
        counts = positions.searchsorted(self.phrases.stops)[self.phrase] - first
        # Every use of a word by an entry: which entry, and which of `words`.
        self.user = np.arange(len(self.places)).repeat(counts)
        self.used = self.words.of[ranges(first, counts)]

    def first_ranks(self, entry_ranks: Indices) -> Indices:
        """For each method and word, the least of the given ranks among entries that use it."""
        ranks = np.full((self.method_count, len(self.words.keys)), NEVER)
        cells = self.method[self.user] * ranks.shape[1] + self.used
        np.minimum.at(ranks.reshape(-1), cells, entry_ranks[self.user])
        return ranks

    def tally(self, methods: Indices, ranks: Indices) -> Indices:
        """For each method and cut, how many of the ranks fall within the cut."""
        width = len(self._limits) + 1
        cells = methods * width + self._limits.searchsorted(ranks, "right")
        counts = np.bincount(cells.ravel(), minlength=self.method_count * width)
        return counts.reshape(-1, width)[:, :-1].cumsum(axis=1)

    def tally_rows(self, ranks: Indices) -> Indices:
        """`tally` for a row of ranks for each method."""
        return self.tally(np.arange(self.method_count)[:, None], ranks)

    def overlap(self) -> Indices:
        """For each cut and two methods, the number of keywords that both hold."""
        ranks = np.full((self.method_count, len(self.distinct.keys)), NEVER)
        ranks[self.method, self.distinct.of[self.phrase]] = self.rank
        holds = (ranks < self._limits[:, None, None]).astype(np.float32)
        return (holds @ holds.transpose(0, 2, 1)).astype(np.intp)
