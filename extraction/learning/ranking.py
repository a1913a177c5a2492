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
        self.description, self.model, self.adaptation = description, model, adaptation
        self.signals = model.signals(description)
        self.log_odds: Floats = model.network.log_odds(self.signals) + description.lift
        if adaptation:
            best = shortlist(self.log_odds)
            self.log_odds[best] = self.rescored(best, self.signals[best])
        self.probabilities: Floats = probability(self.log_odds)

    def rescored(self, terms: Indices, signals: Matrix) -> Floats:
        """The log odds that some terms would have with these signals."""
        network, lift = self.model.network, self.description.lift[terms]
        log_odds = network.log_odds(signals) + lift
        if self.adaptation:
            keys = self.description.memory_keys[:, terms]
            log_odds += self.adaptation.correction(traits(network, signals, lift), keys)
        return log_odds

    def best(self, top: int | None) -> Indices:
        return choose(self.description.terms, self.probabilities, self.description.acronyms, top)
