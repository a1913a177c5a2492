"""Fit the network by gradient descent. Seeded, so the same examples give the same weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Indices, Mask
from extraction.learning.cues import CUE_COUNT
from extraction.learning.network import Inputs, Matrix, Network, probability

_BATCH = 512
_HARD_PROBABILITY = 0.02
_LEAST_CHANCE = 0.01


class Settings(NamedTuple):
    cue_size: int = 24
    hidden_size: int = 96
    epochs: int = 12
    rate: float = 0.004
    decay: float = 0.1
    dropout: float = 0.2
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Examples:
    inputs: Inputs
    labels: Mask
    weights: Matrix
    offsets: Matrix
    """Log odds that the network need not explain, such as one book's longer glossary."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        counts = np.concatenate([part.inputs.counts for part in parts])
        inputs = Inputs(
            np.concatenate([part.inputs.features for part in parts]),
            np.concatenate([part.inputs.cues for part in parts], axis=1),
            counts.cumsum() - counts,
            counts,
        )
        names = ("labels", "weights", "offsets")
        return cls(inputs, *(np.concatenate([getattr(p, name) for p in parts]) for name in names))


def fit(examples: Examples, settings: Settings) -> Network:
    """Nearly all terms are plainly no keywords, so each epoch draws mostly the hard ones."""
    random = np.random.default_rng(settings.seed)
    features = examples.inputs.features
    some = features[:: max(len(features) // 100_000, 1)]
    scaling = _Scaling(some.mean(axis=0), 1 / np.maximum(some.std(axis=0), 0.05))
    network = _initial(features.shape[1], settings, random)
    optimiser = _Adam(network, settings.decay)

    chances = np.where(examples.labels, 1, min(8 * examples.labels.mean(), 1))
    for epoch in range(settings.epochs):
        if epoch in (1, 4):
            log_odds = scaling.folded_into(network).log_odds(examples.inputs) + examples.offsets
            hardness = probability(log_odds) * np.minimum(examples.weights, 1) / _HARD_PROBABILITY
            chances = np.where(examples.labels, 1, hardness.clip(_LEAST_CHANCE, 1))
        drawn = random.permutation((random.random(len(chances)) < chances).nonzero()[0])
        weights = (examples.weights / chances).astype(np.float32)
        batches = np.array_split(drawn, -(-len(drawn) // _BATCH))
        for number, batch in enumerate(batches):
            inputs = examples.inputs.take(batch)
            scaling.apply(inputs.features)
            kept = random.random((len(batch), settings.hidden_size), np.float32) >= settings.dropout
            dropout = kept / np.float32(1 - settings.dropout)
            slopes = gradient(network, inputs, examples, batch, weights, dropout)
            progress = (epoch + number / len(batches)) / settings.epochs
            optimiser.step(slopes, settings.rate * (1 - progress))
    return scaling.folded_into(network)


def gradient(
    network: Network,
    inputs: Inputs,
    examples: Examples,
    batch: Indices,
    weights: Matrix,
    dropout: Matrix,
) -> Network:
    """The slope of the batch's weighted log loss along every weight."""
    from scipy.sparse import csc_array

    layers = network.layers(inputs)
    hidden = layers.hidden * dropout
    log_odds = hidden @ network.output_weights + network.output_bias + examples.offsets[batch]
    errors = (probability(log_odds) - examples.labels[batch]) * weights[batch] / len(batch)

    at_hidden = errors[:, None] * network.output_weights * dropout * (hidden > 0)
    at_first, at_strongest, at_mean = np.hsplit(at_hidden @ network.pooled_weights.T, 3)
    counts = inputs.counts
    at_mentions = (at_mean / counts[:, None].astype(np.float32)).repeat(counts, axis=0)
    at_mentions[inputs.first_mentions] += at_first
    is_strongest = layers.mentions == layers.strongest.repeat(counts, axis=0)
    at_mentions += at_strongest.repeat(counts, axis=0) * is_strongest
    at_mentions *= layers.mentions > 0

    slots, mentions = inputs.cues.shape
    columns = np.arange(mentions + 1) * slots
    uses = csc_array(
        (np.ones(inputs.cues.size, np.float32), inputs.cues.T.ravel(), columns),
        shape=(CUE_COUNT, mentions),
    )
    return Network(
        uses @ at_mentions,
        layers.pooled.T @ at_hidden,
        inputs.features.T @ at_hidden,
        at_hidden.sum(axis=0),
        errors @ hidden,
        errors.sum(keepdims=True),
    )


class _Scaling(NamedTuple):
    """Features are standardised for training only; the finished network takes them raw."""

    means: Matrix
    factors: Matrix

    def apply(self, features: Matrix) -> None:
        features -= self.means
        features *= self.factors

    def folded_into(self, network: Network) -> Network:
        weights = network.feature_weights * self.factors[:, None]
        bias = network.hidden_bias - self.means @ weights
        return network._replace(feature_weights=weights, hidden_bias=bias)


def _initial(feature_count: int, settings: Settings, random: np.random.Generator) -> Network:
    def noise(spread: float, *shape: int) -> Matrix:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        noise(0.05, CUE_COUNT, settings.cue_size),
        noise(0.1, 3 * settings.cue_size, settings.hidden_size),
        noise(0.05, feature_count, settings.hidden_size),
        np.zeros(settings.hidden_size, np.float32),
        noise(0.1, settings.hidden_size),
        np.full(1, -3, np.float32),
    )


class _Adam:
    """Adam with decoupled weight decay (Loshchilov and Hutter, 2019). It updates in place."""

    def __init__(self, network: Network, decay: float) -> None:
        self._network, self._decay, self._steps = network, decay, 0
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]

    def step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, slope, (mean, square) in zip(self._network, slopes, self._moments, strict=True):
            # The tiny term keeps unused weights' moments out of the slow subnormal range.
            slope += 1e-12
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            if part.ndim == 2:
                part *= 1 - rate * self._decay
            part -= size * mean / (np.sqrt(square) + 1e-7)
