"""One document's terms, scored by the built-in model and any adaptation of it."""

import numpy as np

from extraction.arrays import Floats, Indices
from extraction.learning.adaptation import Adaptation, traits
from extraction.learning.description import Description, Length, look_closer
from extraction.learning.model import SHORTLIST, WIDE_SHORTLIST, Model, shortlist, signals_of
from extraction.learning.network import Matrix, probability
from extraction.learning.selection import choose


class Ranking:
    """Its terms are all those of a short text, or a long one's shortlist.

    The shortlist is `wide` for an adaptation, and on request for its training.
    `in_full` adds a long text's other terms, all ranked below the shortlist.
    """

    def __init__(
        self,
        quick: Description,
        model: Model,
        adaptation: Adaptation | None = None,
        *,
        wide: bool = False,
        in_full: bool = False,
    ) -> None:
        applies = adaptation and quick.length in adaptation.corrections
        self.adaptation = adaptation if applies else None
        self.description, self.ranker = quick, model.short
        listed = everything = np.arange(len(quick.terms))
        if quick.length is Length.LONG:
            fewest = WIDE_SHORTLIST if wide or applies else SHORTLIST
            listed = shortlist(quick, model.memory, model.sieve, fewest)
            self.description = look_closer(quick, everything if in_full else listed)
            self.ranker = model.long
        self.terms = self.description.terms
        self.has_every_term = len(self.terms) == len(everything)
        self.signals = signals_of(self.description, model.memory, self.ranker)
        self.log_odds = self.rescored(np.arange(len(self.terms)), self.signals)
        self.probabilities: Floats = probability(self.log_odds)
        if in_full:
            self.probabilities[np.delete(everything, listed)] *= self.probabilities[listed].min()

    def rescored(self, terms: Indices, signals: Matrix) -> Floats:
        """The log odds that some terms would have with these signals."""
        description = self.description
        log_odds = self.ranker.log_odds(signals) + description.lift[terms]
        if self.adaptation:
            known = traits(description, terms, self.ranker, signals)
            keys = description.memory_keys[:, terms]
            log_odds += self.adaptation.log_odds(description.length, known, keys)
        return log_odds

    def best(self, top: int | None) -> Indices:
        return choose(self.terms, self.probabilities, self.description.study.acronyms, top)
