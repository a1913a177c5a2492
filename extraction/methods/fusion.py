"""What the three combinations of TextRank and Wikify! share.

The talk leaves their order open. The two methods' scores are not on one scale, so each list votes
for a keyword by its place (reciprocal rank fusion).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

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

    def reason(self, place: int) -> str:
        return f"{self.label} ranked “{self.keywords[place].text}” no. {place + 1}."


def vote(place: int) -> float:
    """Two first places add up to 1."""
    return _HALF_VOTE_PLACE / (_HALF_VOTE_PLACE + place) / 2


def combination(
    method_id: str, label: str, summary: str, combine: Callable[[Ranking, Ranking], list[Keyword]]
) -> Method:
    def run(analysis: Analysis, top: int | None) -> list[Keyword]:
        keywords = combine(*analysis.shared(_rankings))
        return sorted(keywords, key=lambda keyword: -keyword.score)[:top]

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
