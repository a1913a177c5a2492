"""Confidence intervals by resampling whole objects, whose pages are far from independent."""

from functools import lru_cache

import numpy as np

from extraction.arrays import Floats

RESAMPLES = 1000
SEED = 2007
FEWEST_UNITS = 5
"""With fewer, resamples differ too little for an interval to mean anything."""


def resampled_sums(units: np.ndarray) -> Floats:
    """Sums over the first axis, one for each resample. Every call draws the same units."""
    sums = _draws(len(units)) @ units.reshape(len(units), -1).astype(np.float64)
    return sums.reshape(RESAMPLES, *units.shape[1:])


@lru_cache(maxsize=8)
def _draws(count: int) -> Floats:
    """How often each resample draws each unit."""
    chances = np.full(count, 1 / count)
    return np.random.default_rng(SEED).multinomial(count, chances, RESAMPLES).astype(np.float64)


def interval(samples: Floats) -> tuple[Floats, Floats]:
    """The ends of the central 95% along the first axis, among the values that are not NaN."""
    ordered = np.sort(samples, axis=0)  # NaN sorts last
    last = np.maximum(np.isfinite(samples).sum(axis=0, keepdims=True) - 1, 0)
    tail = last // 40
    return np.take_along_axis(ordered, tail, 0)[0], np.take_along_axis(ordered, last - tail, 0)[0]
