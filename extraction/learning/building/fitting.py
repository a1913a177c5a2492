"""Fit the network by gradient descent. Seeded, so the same examples give the same weights."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csc_array

from extraction.arrays import Indices, Mask
from extraction.learning.cues import CUE_COUNT
from extraction.learning.network import POOLS, Inputs, Matrix, Network, pool, probability

_BATCH = 512
_EPOCHS_THAT_FIND_HARD_TERMS = (1, 4)
_HARD_PROBABILITY = 0.02
_LEAST_CHANCE = 0.01


class Settings(NamedTuple):
    cue_size: int
    hidden_size: int
    epochs: int
    decay: float
    cue_decay: float
    noise: float
    """Added to the standardised features, so that the network leans on no single one."""
    cue_noise: float = 0
    """The share of cues swapped for another mention's, or the cues would be learned by heart."""
    cue_count: int = CUE_COUNT
    networks: int = 1
    """How many are fitted from different seeds, and averaged."""
    rate: float = 0.004


class Examples(NamedTuple):
    inputs: Inputs
    labels: Mask
    weights: Matrix
    offsets: Matrix
    """Log odds that the network need not explain, such as one book's longer glossary."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        inputs, labels, weights, offsets = zip(*parts, strict=True)
        counts = np.concatenate([each.counts for each in inputs])
        features = np.concatenate([each.features for each in inputs])
        cues = np.concatenate([each.cues for each in inputs], axis=1)
        joined = Inputs(features, cues, counts.cumsum() - counts, counts)
        return cls(joined, *map(np.concatenate, (labels, weights, offsets)))

    def take(self, rows: Indices) -> "Examples":
        inputs, labels, weights, offsets = self
        some = inputs.take(rows)
        some = replace(some, features=some.features.astype(np.float32))
        return Examples(some, labels[rows], weights[rows], offsets[rows])


def fit(examples: Examples, settings: Settings) -> Network:
    return averaged([_fit_one(examples, settings, seed) for seed in range(settings.networks)])


def _fit_one(examples: Examples, settings: Settings, seed: int) -> Network:
    """Nearly all terms are plainly no keywords, so each epoch draws mostly the hard ones."""
    random = np.random.default_rng(seed)
    some = examples.inputs.features[::11].astype(np.float32)
    means, factors = some.mean(axis=0, dtype=float), 1 / np.maximum(some.std(axis=0), 0.05)
    network = initial_network(len(means), settings, random)
    optimiser = _Adam(network, (settings.cue_decay, settings.decay, 0, 0, 0))

    chances = np.where(examples.labels, 1, min(8 * examples.labels.mean(), 1))
    for epoch in range(settings.epochs):
        if epoch in _EPOCHS_THAT_FIND_HARD_TERMS:
            chances = _chances(_unstandardised(network, means, factors), examples)
        drawn = random.permutation((random.random(len(chances)) < chances).nonzero()[0])
        batches = _batches(drawn, _BATCH)
        for number, rows in enumerate(batches):
            batch = examples.take(rows)
            batch.weights[:] /= chances[rows]
            values = batch.inputs.features
            values -= means.astype(np.float32)
            values *= factors
            values += (random.random(values.shape, np.float32) - 0.5) * (12**0.5 * settings.noise)
            cues = batch.inputs.cues
            is_swapped = random.random(cues.shape, np.float32) < settings.cue_noise
            np.copyto(cues, np.roll(cues, cues.shape[1] // 2, axis=1), where=is_swapped)
            progress = (epoch + number / len(batches)) / settings.epochs
            optimiser.step(gradient(network, batch), settings.rate * (1 - progress))
    return _unstandardised(network, means, factors)


def averaged(networks: Sequence[Network]) -> Network:
    """One wide network whose log odds are the mean of theirs."""
    pooled = POOLS * networks[0].cue_weights.shape[1]
    pools = zip(
        *(np.vsplit(each.hidden_weights[-pooled:], POOLS) for each in networks), strict=True
    )
    feature_weights = np.hstack([each.hidden_weights[:-pooled] for each in networks])
    return Network(
        np.hstack([each.cue_weights for each in networks]),
        np.vstack([feature_weights, *(block_diag(*blocks) for blocks in pools)]),
        np.hstack([each.hidden_bias for each in networks]),
        np.hstack([each.output_weights for each in networks]) / len(networks),
        np.mean([each.output_bias for each in networks], axis=0),
    )


def initial_network(feature_count: int, settings: Settings, random: np.random.Generator) -> Network:
    def noise(spread: float, *shape: int) -> Matrix:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        noise(0.05, settings.cue_count, settings.cue_size),
        noise(0.06, feature_count + POOLS * settings.cue_size, settings.hidden_size),
        np.zeros(settings.hidden_size, np.float32),
        noise(0.1, settings.hidden_size),
        np.full(1, -3, np.float32),
    )


def gradient(network: Network, batch: Examples) -> Network:
    """The slope of the batch's mean weighted log loss along every weight."""
    inputs, counts = batch.inputs, batch.inputs.counts
    mentions = network.read(inputs.cues)
    pooled = pool(mentions, inputs)
    signals = np.hstack((inputs.features, pooled))
    hidden = network.hidden(signals)
    log_odds = hidden @ network.output_weights + network.output_bias + batch.offsets
    errors = (probability(log_odds) - batch.labels) * batch.weights / len(inputs)

    at_hidden = errors[:, None] * network.output_weights * (hidden > 0)
    at_pooled = at_hidden @ network.hidden_weights[-pooled.shape[1] :].T
    at_first, at_strongest, at_mean = np.hsplit(at_pooled, POOLS)
    at_mentions = (at_mean / counts[:, None].astype(np.float32)).repeat(counts, axis=0)
    at_mentions[inputs.first_mentions] += at_first
    is_strongest = mentions == np.hsplit(pooled, POOLS)[1].repeat(counts, axis=0)
    at_mentions += at_strongest.repeat(counts, axis=0) * is_strongest
    at_mentions *= mentions > 0

    bounds = np.arange(len(mentions) + 1) * len(inputs.cues)
    ones = np.ones(inputs.cues.size, np.float32)
    shape = (len(network.cue_weights), len(mentions))
    uses = csc_array((ones, inputs.cues.T.ravel(), bounds), shape=shape)
    return Network(
        uses @ at_mentions,
        signals.T @ at_hidden,
        at_hidden.sum(axis=0),
        errors @ hidden,
        errors.sum(keepdims=True),
    )


def _batches(rows: Indices, size: int) -> list[Indices]:
    return np.array_split(rows, -(-len(rows) // size))


def _chances(network: Network, examples: Examples) -> np.ndarray:
    """For each term, the chance that an epoch draws it."""
    batches = (
        examples.take(rows).inputs for rows in _batches(np.arange(len(examples.inputs)), _BATCH)
    )
    log_odds = np.concatenate([network.log_odds(network.signals(batch)) for batch in batches])
    hardness = probability(log_odds + examples.offsets) * np.minimum(examples.weights, 1)
    return np.where(examples.labels, 1, (hardness / _HARD_PROBABILITY).clip(_LEAST_CHANCE, 1))


def _unstandardised(network: Network, means: np.ndarray, factors: Matrix) -> Network:
    """The same network for raw features."""
    weights = network.hidden_weights.copy()
    weights[: len(means)] *= factors[:, None]
    bias = network.hidden_bias - means @ weights[: len(means)]
    return network._replace(hidden_weights=weights, hidden_bias=bias.astype(np.float32))


class _Adam:
    """Adam with decoupled weight decay (Loshchilov and Hutter, 2019). It updates in place."""

    def __init__(self, network: Network, decays: Sequence[float]) -> None:
        self._network, self._decays, self._steps = network, decays, 0
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in network]

    def step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        parts = zip(self._network, slopes, self._decays, self._moments, strict=True)
        for part, slope, decay, (mean, square) in parts:
            slope += 1e-12  # keeps unused weights' moments out of the slow subnormal range
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            part *= 1 - rate * decay
            part -= size * mean / (np.sqrt(square) + 1e-7)
