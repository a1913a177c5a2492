"""Intersection and union of TextRank's and Wikify!'s full lists (Coursey and Mihalcea)."""

from extraction.methods.fusion import Agreement, Ranking, combination, vote


def union(left: Ranking, right: Ranking) -> list[Agreement]:
    return [_fused(key, left, right) for key in left.places | right.places]


def intersection(left: Ranking, right: Ranking) -> list[Agreement]:
    return [_fused(key, left, right) for key in left.places if key in right.places]


def _fused(key: int, left: Ranking, right: Ranking) -> Agreement:
    ours, theirs = left.places.get(key), right.places.get(key)
    # The right list is Wikify!'s, whose keywords have articles.
    keyword = left.keywords[left.places[key]] if theirs is None else right.keywords[theirs]
    return Agreement(keyword.text, vote(ours) + vote(theirs), keyword.article, (ours, theirs))


INTERSECTION = combination(
    "intersection", "Intersection", "Phrases that both TextRank and Wikify! chose.", intersection
)
UNION = combination("union", "Union", "Phrases that TextRank or Wikify! chose.", union)
