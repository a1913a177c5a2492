"""PageRank on a document's undirected word graph."""

import math

import numpy as np

from extraction.arrays import Floats, Indices

DAMPING = 0.85
# An undirected graph has real eigenvalues, so each step may overshoot by this much. The error
# then shrinks by 0.56 a step in place of 0.85, whatever the graph, and needs no checking.
_OVERSHOOT = 2 / (1 + math.sqrt(1 - DAMPING**2))
_STEPS = 13


def pagerank(size: int, left: Indices, right: Indices) -> Floats:
    """Solve S(i) = (1 − d) + d Σ S(j) / degree(j). An edge listed twice weighs twice."""
    sources, targets = np.concatenate((left, right)), np.concatenate((right, left))
    degrees = np.bincount(sources, minlength=size)
    shares = _OVERSHOOT * DAMPING / np.maximum(degrees, 1)
    # The walk ends near the degrees, so it starts there.
    mean_degree = max(len(sources), 1) / max(int(np.count_nonzero(degrees)), 1)
    scores = previous = 1 - DAMPING + degrees * (DAMPING / mean_degree)
    for _ in range(_STEPS):
        following = previous * (1 - _OVERSHOOT)
        following += _OVERSHOOT * (1 - DAMPING)
        following += np.bincount(targets, (scores * shares)[sources], size)
        previous, scores = scores, following
    return scores
