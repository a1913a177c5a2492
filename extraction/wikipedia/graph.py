"""One step along the link graph, backwards or forwards."""

import numpy as np

from extraction.arrays import Indices, ranges
from extraction.wikipedia.index import Index


def list_heads(bounds: np.ndarray, lists: Indices, longest: int) -> tuple[Indices, Indices]:
    """The positions of the first entries of some lists of a ragged array, and how many each gave."""
    starts = bounds.take(lists).astype(np.intp)
    lengths = np.minimum(bounds.take(lists + 1) - starts, longest)
    return ranges(starts, lengths), lengths


def linking_articles(index: Index, nodes: Indices, most: int) -> tuple[Indices, Indices]:
    """The articles that link to each node, end to end, and how many each node has.

    Those that link to it earliest come first, being the most about it.
    """
    positions, counts = list_heads(index.source_bounds, nodes, most)
    return index.sources.take(positions).astype(np.intp), counts
