"""One document's counts for every method under every switch: what a collection stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extraction.arrays import Indices
from extraction.evaluation.comparison import Comparison
from extraction.evaluation.gold import Gold
from extraction.evaluation.lists import Entries, KeywordLists
from extraction.evaluation.metrics import Counts

CUTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, None)


@dataclass(frozen=True, eq=False)
class Scores:
    methods: tuple[str, ...]
    counts: Indices
    """By stemmed or not, gold in the text only or all, method, cut and field of `Counts`."""
    overlap: Indices
    """The keywords that two methods share, by stemmed or not, cut, method and method."""

    def at(
        self, method: str, top: int | None = None, stemmed: bool = False, in_text: bool = False
    ) -> Counts:
        """The counts over a method's first `top` keywords, where `top` is one of `CUTS`."""
        cell = int(stemmed), int(in_text), self.methods.index(method), CUTS.index(top)
        return Counts(*self.counts[cell].tolist())


def evaluate(gold: Gold, keywords: Mapping[str, Sequence[str]]) -> Scores:
    """Score each method's keywords, given best first, against one document's gold."""
    lists = KeywordLists(keywords)
    counts, overlap = [], []
    for level in (gold.level(stemmed=False), gold.level(stemmed=True)):
        entries = Entries(lists, level.stemmed, CUTS)
        against_all = Comparison(level, entries, np.ones(len(level), bool)).counts()
        if level.in_text.all():
            counts.append([against_all, against_all])
        else:
            counts.append([against_all, Comparison(level, entries, level.in_text).counts()])
        overlap.append(entries.overlap())
    return Scores(lists.methods, np.array(counts), np.array(overlap))
