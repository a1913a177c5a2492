"""A document's spots: the phrases in it that are anchors in Wikipedia."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.arrays import Floats, Indices, Mask, group, look_up
from extraction.text.tokens import Tokens
from extraction.wikipedia.index import LOWER_CASE, Index
from extraction.wikipedia.spotting import capitals_before, possible_anchors

_UNSEEN_ARTICLES = 1


@dataclass(frozen=True, eq=False)
class Spots:
    """Each array has one entry for each distinct spot, but for the `run_` arrays."""

    index: Index
    tokens: Tokens
    rows: Indices
    """Its row among the index's phrases."""
    counts: Indices
    first_runs: Indices
    run_spots: Indices
    run_starts: Indices
    run_stops: Indices
    run_is_lower_case: Mask

    @cached_property
    def is_lower_case(self) -> Mask:
        found = np.zeros(len(self.rows), bool)
        found[self.run_spots[self.run_is_lower_case]] = True
        return found

    @cached_property
    def links(self) -> Indices:
        return self.index.phrase_links[self.rows, self.is_lower_case * LOWER_CASE]

    @cached_property
    def articles(self) -> Indices:
        return self.index.phrase_articles[self.rows, self.is_lower_case * LOWER_CASE]

    @cached_property
    def keyphraseness(self) -> Floats:
        return self.links / (self.articles + _UNSEEN_ARTICLES)


def find_spots(tokens: Tokens, index: Index) -> Spots:
    starts, stops = possible_anchors(tokens.keys, index.reach)
    runs = group(tokens.phrase_keys(starts, stops))
    rows, known = look_up(index.phrase_keys, runs.keys)
    kept = known[runs.of].nonzero()[0]
    starts, stops = starts[kept], stops[kept]
    capitals = capitals_before(tokens)
    return Spots(
        index,
        tokens,
        rows[known],
        runs.counts[known],
        kept.searchsorted(runs.first[known]),
        (known.cumsum() - 1)[runs.of[kept]],
        starts,
        stops,
        capitals[starts] == capitals[stops],
    )
