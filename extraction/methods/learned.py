"""A trained ranker: each phrase's score is the probability that it is one of the subjects."""

from extraction.analysis import Analysis, Method
from extraction.keywords import Keyword
from extraction.learning.emphasis import bold_lift
from extraction.learning.features import describe
from extraction.learning.model import built_in_model
from extraction.learning.network import probability
from extraction.learning.selection import choose


def learned(analysis: Analysis, top: int | None) -> list[Keyword]:
    description = analysis.shared(describe)
    if description is None:
        return []
    terms = description.terms
    log_odds = built_in_model().log_odds(description.inputs, description.memory_keys).astype(float)
    lift = bold_lift(analysis.document, analysis.tokens, description.layout, terms)
    probabilities = probability(log_odds if lift is None else log_odds + lift)
    chosen = choose(terms, probabilities, description.acronyms, top)
    return list(map(Keyword, terms.spell(chosen), probabilities[chosen].round(4).tolist()))


LEARNED = Method(
    id="learned",
    label="Learned",
    summary="A trained model that weighs everything the other methods know, and how terms are "
    "introduced.",
    run=learned,
    by_default=True,
    uses_collection=True,
)
