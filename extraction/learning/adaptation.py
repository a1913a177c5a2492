"""A collection's correction to the built-in model."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from extraction.arrays import Indices, Keys
from extraction.learning import storage
from extraction.learning.cues import neighbour_symbols
from extraction.learning.description import Description
from extraction.learning.forest import Forest
from extraction.learning.memory import Memory
from extraction.learning.model import Ranker
from extraction.learning.network import Matrix

ORDER_TRAITS = 5
_NEIGHBOUR_SCALE = np.float32(0.4)


class Correction(NamedTuple):
    """Log odds to add to the model's, from what a term recalls and then its `traits`."""

    weights: Matrix
    forest: Forest


class Adaptation(NamedTuple):
    corrections: Mapping[str, Correction]
    """By `Length`. One that the collection had no example of is left as it is."""
    memory: Memory

    def log_odds(self, length: str, traits: Matrix, memory_keys: Keys) -> Matrix:
        weights, forest = self.corrections[length]
        known = np.hstack((self.memory.recall(memory_keys), traits))
        return known @ weights + forest.log_odds(known)

    def to_text(self) -> str:
        corrections = self.corrections.items()
        return storage.to_text(
            {
                "weights": storage.pack_arrays({name: one.weights for name, one in corrections}),
                "forests": {name: storage.pack_forest(one.forest) for name, one in corrections},
                "memory": storage.pack_memory(self.memory),
            }
        )


@lru_cache(maxsize=32)
def read_adaptation(text: str) -> Adaptation:
    parts = json.loads(text)
    corrections = {
        name: Correction(weights, storage.unpack_forest(parts["forests"][name]))
        for name, weights in storage.unpack_arrays(parts["weights"]).items()
    }
    return Adaptation(corrections, storage.unpack_memory(parts["memory"]))


def traits(description: Description, terms: Indices, ranker: Ranker, signals: Matrix) -> Matrix:
    """What an adaptation knows of some terms, besides its own memory.

    First come a constant, the model's log odds, the lift for bold, and the term's place in the
    course. Then comes all that the network saw and made of it.
    """
    leading = [np.ones(len(terms)), ranker.log_odds(signals), description.lift[terms]]
    inputs = description.inputs.take(terms)
    # Each author has pet ways to bring in a term, which the network has averaged away.
    neighbours = neighbour_symbols(inputs.cues, inputs.counts) * _NEIGHBOUR_SCALE
    order = _order_traits(description)[:, terms].T
    parts = (np.transpose(leading), order, signals, neighbours, ranker.network.hidden(signals))
    return np.hstack(parts, dtype=np.float32)


def _order_traits(description: Description) -> Matrix:
    """A course defines a term where it first needs it. Only training can tell if this is one."""
    terms, frequencies = description.terms, description.study.analysis.context.frequencies
    if frequencies is None:
        return np.zeros((ORDER_TRAITS, len(terms)))
    around = frequencies.before_and_after(terms.keys, terms.counts)
    return np.vstack((np.log1p(around), around / (around + terms.counts), around[0] == 0))
