"""Longest common substring, over words: the fragments on which TextRank and Wikify! agree.

The talk fills a table for every pair of keywords. Looking up each keyword's runs of words among
the other list's finds the same matches without comparing pairs.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Indices, Keys, group, look_up, subruns
from extraction.methods.fusion import Agreement, Ranking, combination, vote
from extraction.text.chunks import NUMERIC
from extraction.text.tags import FUNCTION_WORDS


class _Fragments(NamedTuple):
    """Runs of words within one list's keywords."""

    keys: Keys
    places: Indices
    """Of the keyword that holds each."""
    starts: Indices
    stops: Indices
    shares: Floats
    """How much of that keyword each is."""

    def only(self, rows: Indices) -> "_Fragments":
        return _Fragments._make(column[rows] for column in self)

    def among(self, keys: Keys) -> "_Fragments":
        return self.only(look_up(np.sort(keys), self.keys)[1].nonzero()[0])

    def longest_keys(self) -> Keys:
        """Those that are the longest, or equal longest, of some keyword."""
        longest = np.zeros(self.places.max(initial=0) + 1)
        np.maximum.at(longest, self.places, self.shares)
        return self.keys[self.shares == longest[self.places]]

    def one_for_each_key(self) -> "_Fragments":
        """In the order of the keys: the one that is most of its keyword, then the best placed."""
        ordered = self.only(np.lexsort((self.places, -self.shares)))
        return ordered.only(group(ordered.keys).first)


def lcs(left: Ranking, right: Ranking) -> list[Agreement]:
    ours, theirs = _fragments(left), _fragments(right)
    ours, theirs = ours.among(theirs.keys), theirs.among(ours.keys)
    longest = np.concatenate((ours.longest_keys(), theirs.longest_keys()))
    ours, theirs = (side.among(longest).one_for_each_key() for side in (ours, theirs))
    texts = left.phrases.tokens.spell(ours.starts, ours.stops)
    columns = (ours.places, ours.shares, theirs.places, theirs.shares)
    return [
        Agreement(
            text,
            vote(our_place) * our_share + vote(their_place) * their_share,
            right.keywords[their_place].article if their_share == 1 else None,
            (our_place, their_place),
        )
        for text, our_place, our_share, their_place, their_share in zip(
            texts, *(column.tolist() for column in columns), strict=True
        )
    ]


def _fragments(ranking: Ranking) -> _Fragments:
    """Every run that is no bare number and neither starts nor ends with a function word."""
    phrases, tokens = ranking.phrases, ranking.phrases.tokens
    places, starts, stops = subruns(phrases.starts, phrases.stops)
    shares = (stops - starts) / (phrases.stops - phrases.starts)[places]
    is_content = tokens.is_word & ~FUNCTION_WORDS[tokens.tags]
    is_bare_number = (stops - starts == 1) & tokens.has(NUMERIC)[starts]
    kept = (is_content[starts] & is_content[stops - 1] & ~is_bare_number).nonzero()[0]
    return _Fragments(tokens.phrase_keys(starts, stops), places, starts, stops, shares).only(kept)


LCS = combination(
    "lcs", "LCS", "The longest runs of words that TextRank's and Wikify!'s phrases share.", lcs
)
