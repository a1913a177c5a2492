"""The network: it reads each mention's cues, pools them for each term, and adds the features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, ranges
from extraction.learning.cues import Cues

Matrix = NDArray[np.float32]

_MOST_MENTIONS = 24
_BATCH = 1024


@dataclass(frozen=True, eq=False)
class Inputs:
    features: Matrix
    """A row for each term."""
    cues: Cues
    """A column for each mention."""
    first_mentions: Indices
    counts: Indices

    def __len__(self) -> int:
        return len(self.counts)

    def take(self, terms: Indices) -> "Inputs":
        """Some terms, each with its earliest mentions only, which bounds the work for a term."""
        counts = np.minimum(self.counts.take(terms), _MOST_MENTIONS)
        cues = self.cues.take(ranges(self.first_mentions.take(terms), counts), axis=1)
        return Inputs(self.features[terms], cues, counts.cumsum() - counts, counts)


class Layers(NamedTuple):
    """What each layer gave, kept so that training can go back through them."""

    mentions: Matrix
    strongest: Matrix
    pooled: Matrix
    hidden: Matrix


class Network(NamedTuple):
    cue_weights: Matrix
    pooled_weights: Matrix
    feature_weights: Matrix
    hidden_bias: Matrix
    output_weights: Matrix
    output_bias: Matrix

    def layers(self, inputs: Inputs) -> Layers:
        mentions = np.maximum(self.cue_weights.take(inputs.cues, axis=0).sum(axis=0), 0)
        first = mentions.take(inputs.first_mentions, axis=0)
        strongest, mean = first.copy(), first.copy()
        # Most terms are mentioned once, and `reduceat` is slow.
        repeated = (inputs.counts > 1).nonzero()[0]
        if len(repeated):
            counts = inputs.counts.take(repeated)
            theirs, bounds = (
                mentions[(inputs.counts > 1).repeat(inputs.counts)],
                counts.cumsum() - counts,
            )
            strongest[repeated] = np.maximum.reduceat(theirs, bounds)
            mean[repeated] = np.add.reduceat(theirs, bounds) / counts[:, None].astype(np.float32)
        pooled = np.concatenate((first, strongest, mean), axis=1)
        hidden = pooled @ self.pooled_weights
        hidden += inputs.features @ self.feature_weights
        hidden += self.hidden_bias
        return Layers(mentions, strongest, pooled, np.maximum(hidden, 0, out=hidden))

    def log_odds(self, inputs: Inputs) -> Matrix:
        if len(inputs) <= _BATCH and inputs.counts.max(initial=0) <= _MOST_MENTIONS:
            return self.layers(inputs).hidden @ self.output_weights + self.output_bias
        batches = np.array_split(np.arange(len(inputs)), -(-len(inputs) // _BATCH))
        return np.concatenate([self.log_odds(inputs.take(batch)) for batch in batches])


def probability(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
