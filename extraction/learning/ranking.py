"""One document's terms, scored by the built-in model and any adaptation of it."""

from extraction.arrays import Floats, Indices
from extraction.learning.description import Description
from extraction.learning.model import Adaptation, Model, shortlist, traits
from extraction.learning.network import Matrix, probability
from extraction.learning.selection import choose


class Ranking:
    def __init__(
        self, description: Description, model: Model, adaptation: Adaptation | None = None
    ) -> None:
        ranker = model[description.length]
        self.description, self.network = description, ranker.network
        applies = adaptation and description.length in adaptation.weights
        self.adaptation = adaptation if applies else None
        self.signals = ranker.signals(description)
        self.log_odds: Floats = self.network.log_odds(self.signals) + description.lift
        if self.adaptation:
            best = shortlist(self.log_odds)
            self.log_odds[best] = self.rescored(best, self.signals[best])
        self.probabilities: Floats = probability(self.log_odds)

    def rescored(self, terms: Indices, signals: Matrix) -> Floats:
        """The log odds that some terms would have with these signals."""
        description = self.description
        log_odds = self.network.log_odds(signals) + description.lift[terms]
        if self.adaptation:
            known = traits(description, terms, self.network, signals)
            keys = description.memory_keys[:, terms]
            log_odds += self.adaptation.correction(description.length, known, keys)
        return log_odds

    def best(self, top: int | None) -> Indices:
        return choose(self.description.terms, self.probabilities, self.description.acronyms, top)
