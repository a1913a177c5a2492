"""A trained ranker: each phrase's score is the probability that it is one of the subjects."""

from extraction.analysis import Analysis, Method
from extraction.keywords import Keyword
from extraction.learning.adaptation import read_adaptation
from extraction.learning.description import describe
from extraction.learning.model import built_in_model, built_in_version
from extraction.learning.ranking import Ranking
from extraction.learning.reasons import reasons

_DECIMALS = 4


def _ranking(analysis: Analysis, in_full: bool = False) -> Ranking | None:
    if (description := describe(analysis)) is None:
        return None
    own = analysis.context.model
    adaptation = read_adaptation(own) if own else None
    return Ranking(description, built_in_model(), adaptation, in_full=in_full)


def learned(analysis: Analysis, top: int | None) -> list[Keyword]:
    if (ranking := analysis.shared(_ranking)) is None:
        return []
    chosen = ranking.best(top)
    if top and len(chosen) < top and not ranking.has_every_term:
        ranking = _ranking(analysis, in_full=True) or ranking
        chosen = ranking.best(top)
    texts = ranking.terms.spell(chosen)
    scores = ranking.probabilities[chosen].round(_DECIMALS).tolist()
    if not analysis.context.explain:
        return list(map(Keyword, texts, scores))
    explained = zip(texts, scores, reasons(analysis, ranking, chosen), strict=True)
    return [Keyword(text, score, reasons=why) for text, score, why in explained]


LEARNED = Method(
    id="learned",
    label="Learned",
    summary="A trained model that weighs how each phrase is used, introduced and linked.",
    run=learned,
    version=built_in_version(),
    by_default=True,
    uses_collection=True,
    uses_model=True,
)
