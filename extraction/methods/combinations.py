"""Intersection and union of TextRank's and Wikify!'s full lists (Coursey and Mihalcea)."""

from collections.abc import Iterable

from extraction.keywords import Keyword
from extraction.methods.fusion import Ranking, combination, vote


def union(left: Ranking, right: Ranking) -> list[Keyword]:
    return _fused(left.places | right.places, left, right)


def intersection(left: Ranking, right: Ranking) -> list[Keyword]:
    return _fused((key for key in left.places if key in right.places), left, right)


def _fused(keys: Iterable[int], *rankings: Ranking) -> list[Keyword]:
    keywords = []
    for key in keys:
        found = [(ranking, ranking.places[key]) for ranking in rankings if key in ranking.places]
        sources = [ranking.keywords[place] for ranking, place in found]
        score = sum(vote(place) for _, place in found)
        reasons = tuple(ranking.reason(place) for ranking, place in found)
        keywords.append(Keyword(sources[0].text, score, sources[-1].article, reasons))
    return keywords


INTERSECTION = combination(
    "intersection", "Intersection", "Phrases that both TextRank and Wikify! chose.", intersection
)
UNION = combination("union", "Union", "Phrases that TextRank or Wikify! chose.", union)
