"""PageRank on a small undirected graph."""

import numpy as np

from extraction.arrays import Floats, Indices

DAMPING = 0.85
_TOLERANCE = 1e-3
_STEPS_BETWEEN_CHECKS = 4


def pagerank(size: int, left: Indices, right: Indices) -> Floats:
    """Solve S(i) = (1 − d) + d Σ S(j) / degree(j). An edge listed twice weighs twice."""
    sources, targets = np.concatenate((left, right)), np.concatenate((right, left))
    degrees = np.bincount(sources, minlength=size)
    shares = DAMPING / np.maximum(degrees, 1)
    # An undirected walk ends near the degrees, so starting there saves most of the steps.
    scores = 1 - DAMPING + degrees * (DAMPING * np.count_nonzero(degrees) / max(len(sources), 1))
    while True:
        for _ in range(_STEPS_BETWEEN_CHECKS):
            previous = scores
            scores = np.bincount(targets, (scores * shares).take(sources), size) + (1 - DAMPING)
        if np.abs(scores - previous).max(initial=0) < _TOLERANCE:
            return scores
