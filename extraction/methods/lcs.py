"""Longest common substring, over words: the fragments on which TextRank and Wikify! agree.

The talk fills a table for every pair of keywords. Looking up each keyword's runs of words among
the other list's finds the same matches in time linear in the lists.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import subruns
from extraction.keywords import Keyword
from extraction.methods.fusion import Ranking, combination, vote
from extraction.text.chunks import NUMERIC
from extraction.text.tags import FUNCTION_WORDS


class _Fragment(NamedTuple):
    place: int
    """Of the keyword that holds it."""
    start: int
    stop: int
    share: float
    """How much of that keyword it is."""

    @property
    def vote(self) -> float:
        return vote(self.place) * self.share


def lcs(left: Ranking, right: Ranking) -> list[Keyword]:
    in_left, in_right = _fragments(left), _fragments(right)
    common = [key for key in in_left if key in in_right]
    longest = _longest_of_a_keyword(common, in_left) | _longest_of_a_keyword(common, in_right)

    pairs = [
        (max(in_left[key], key=_by_vote), max(in_right[key], key=_by_vote))
        for key in common
        if key in longest
    ]
    bounds = np.array([(ours.start, ours.stop) for ours, _ in pairs], np.intp).reshape(-1, 2)
    return [
        Keyword(
            text,
            ours.vote + theirs.vote,
            right.keywords[theirs.place].article if theirs.share == 1 else None,
            (left.reason(ours.place), right.reason(theirs.place)),
        )
        for text, (ours, theirs) in zip(left.phrases.tokens.spell(*bounds.T), pairs, strict=True)
    ]


def _by_vote(fragment: _Fragment) -> float:
    return fragment.vote


def _fragments(ranking: Ranking) -> dict[int, list[_Fragment]]:
    """Every run of a keyword's words that neither starts nor ends with a function word, by key."""
    phrases, tokens = ranking.phrases, ranking.phrases.tokens
    places, starts, stops = subruns(phrases.starts, phrases.stops)
    is_content = tokens.is_word & ~FUNCTION_WORDS[tokens.tags]
    is_bare_number = (stops - starts == 1) & (tokens.has(NUMERIC)[starts])
    kept = is_content[starts] & is_content[stops - 1] & ~is_bare_number
    places, starts, stops = places[kept], starts[kept], stops[kept]
    shares = (stops - starts) / (phrases.stops - phrases.starts)[places]

    fragments: dict[int, list[_Fragment]] = {}
    columns = (places.tolist(), starts.tolist(), stops.tolist(), shares.tolist())
    for key, fragment in zip(
        tokens.phrase_keys(starts, stops).tolist(), map(_Fragment, *columns), strict=True
    ):
        fragments.setdefault(key, []).append(fragment)
    return fragments


def _longest_of_a_keyword(common: list[int], fragments: dict[int, list[_Fragment]]) -> set[int]:
    """The common runs that are the longest, or equal longest, match of some keyword."""
    matches = [(key, fragment) for key in common for fragment in fragments[key]]
    longest: dict[int, float] = {}
    for _, fragment in matches:
        longest[fragment.place] = max(fragment.share, longest.get(fragment.place, 0))
    return {key for key, fragment in matches if fragment.share == longest[fragment.place]}


LCS = combination(
    "lcs", "LCS", "The longest runs of words that TextRank's and Wikify!'s phrases share.", lcs
)
