"""What the three combinations of TextRank and Wikify! share.

The talk leaves their order open. The two methods' scores are not on one scale, so each list votes
for a keyword by its place (reciprocal rank fusion).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from extraction.analysis import Analysis, Method
from extraction.keywords import Keyword
from extraction.methods.textrank import TEXTRANK
from extraction.methods.wikify import WIKIFY
from extraction.text.matching import PhraseList, phrase_list

_HALF_VOTE_PLACE = 10


@dataclass(frozen=True)
class Ranking:
    """One method's full list."""

    label: str
    keywords: Sequence[Keyword]

    @cached_property
    def phrases(self) -> PhraseList:
        return phrase_list([keyword.text for keyword in self.keywords])

    @cached_property
    def places(self) -> dict[int, int]:
        """Each keyword's place in the list, from 0, by the matcher's key."""
        return {key: place for place, key in enumerate(self.phrases.keys.tolist())}


class Agreement(NamedTuple):
    """A combined keyword, with the place in each list of the keyword that it came from."""

    text: str
    score: float
    article: str | None
    places: tuple[int | None, int | None]


def vote(place: int | None) -> float:
    """Two first places add up to 1."""
    return 0 if place is None else _HALF_VOTE_PLACE / (_HALF_VOTE_PLACE + place) / 2


def combination(
    method_id: str, label: str, summary: str, combine: Callable[[Ranking, Ranking], list[Agreement]]
) -> Method:
    def run(analysis: Analysis, top: int | None) -> list[Keyword]:
        rankings = analysis.shared(_rankings)
        best = sorted(combine(*rankings), key=lambda agreement: -agreement.score)[:top]
        explain = analysis.context.explain
        return [
            Keyword(text, score, article, _reasons(rankings, places) if explain else ())
            for text, score, article, places in best
        ]

    return Method(
        method_id,
        label,
        summary,
        run,
        version=1 + TEXTRANK.version + WIKIFY.version,
        by_default=True,
        stores_natural_count=True,
    )


def _rankings(analysis: Analysis) -> list[Ranking]:
    return [Ranking(method.label, analysis.keywords(method)) for method in (TEXTRANK, WIKIFY)]


def _reasons(rankings: Sequence[Ranking], places: Sequence[int | None]) -> tuple[str, ...]:
    return tuple(
        f"{ranking.label} ranked “{ranking.keywords[place].text}” no. {place + 1}."
        for ranking, place in zip(rankings, places, strict=True)
        if place is not None
    )
