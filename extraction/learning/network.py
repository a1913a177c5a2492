"""The network: it reads each mention's cues, pools them for each term, and adds the features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, ranges
from extraction.learning.cues import Cues

Matrix = NDArray[np.floating]
"""In single precision, for speed."""

POOLS = 3
MOST_MENTIONS = 24
_BATCH = 1024
_MENTIONS_AT_ONCE = 512  # each takes up to 10 kB while its cues are added up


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
        counts = np.minimum(self.counts.take(terms), MOST_MENTIONS)
        cues = self.cues.take(ranges(self.first_mentions.take(terms), counts), axis=1)
        return Inputs(self.features[terms], cues, counts.cumsum() - counts, counts)

    def with_features(self, more: Matrix) -> "Inputs":
        features = np.concatenate((self.features.T, more.T)).T
        return Inputs(features, self.cues, self.first_mentions, self.counts)


class Network(NamedTuple):
    cue_weights: Matrix
    hidden_weights: Matrix
    hidden_bias: Matrix
    output_weights: Matrix
    output_bias: Matrix

    def read(self, cues: Cues) -> Matrix:
        """What each mention's cues add up to."""
        if cues.shape[1] > _MENTIONS_AT_ONCE:
            starts = range(0, cues.shape[1], _MENTIONS_AT_ONCE)
            return np.vstack([self.read(cues[:, at : at + _MENTIONS_AT_ONCE]) for at in starts])
        return np.maximum(np.add.reduce(self.cue_weights.take(cues, axis=0)), 0)

    def signals(self, inputs: Inputs) -> Matrix:
        """For each term, its features and then its pooled mentions."""
        if len(inputs) <= _BATCH and inputs.counts.max() <= MOST_MENTIONS:
            return np.concatenate((inputs.features.T, pool(self.read(inputs.cues), inputs).T)).T
        batches = np.array_split(np.arange(len(inputs)), -(-len(inputs) // _BATCH))
        return np.concatenate([self.signals(inputs.take(batch)) for batch in batches])

    def hidden(self, signals: Matrix) -> Matrix:
        hidden = signals @ self.hidden_weights
        hidden += self.hidden_bias
        return np.maximum(hidden, 0, out=hidden)

    def log_odds(self, signals: Matrix) -> Matrix:
        return self.hidden(signals) @ self.output_weights + self.output_bias


def pool(mentions: Matrix, inputs: Inputs) -> Matrix:
    """Side by side for each term: its first mention, the strongest of them all, and their mean."""
    pooled = mentions.take(inputs.first_mentions.repeat(POOLS), axis=0)
    pooled = pooled.reshape(len(inputs), POOLS, -1)
    # Most terms are mentioned once, and `reduceat` is slow.
    is_repeated = inputs.counts > 1
    if len(repeated := is_repeated.nonzero()[0]):
        counts = inputs.counts.take(repeated)
        theirs = mentions.compress(is_repeated.repeat(inputs.counts), axis=0)
        bounds = counts.cumsum() - counts
        pooled[repeated, 1] = np.maximum.reduceat(theirs, bounds)
        pooled[repeated, 2] = np.add.reduceat(theirs, bounds) / counts[:, None]
    return pooled.reshape(len(inputs), -1)


def probability(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
