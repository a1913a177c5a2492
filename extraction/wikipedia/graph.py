"""Steps along the index's lists: from a phrase to its senses, and either way along the links."""

import numpy as np

from extraction.arrays import Indices, ranges
from extraction.wikipedia.index import Index

# The index keeps no more of each list than this, so that a step costs the same in any index.
MOST_SENSES = 30
MOST_SOURCES = 150
MOST_TARGETS = 60


def senses_of(index: Index, rows: Indices) -> tuple[Indices, Indices]:
    """The senses of each phrase, commonest first and end to end, and how many each has."""
    return _heads(index.sense_bounds, rows, MOST_SENSES)


def sources_of(index: Index, nodes: Indices, most: int = MOST_SOURCES) -> tuple[Indices, Indices]:
    """The articles that link to each node. Those that do so earliest, being about it, are first."""
    positions, counts = _heads(index.source_bounds, nodes, most)
    return index.sources.take(positions).astype(np.intp), counts


def targets_of(index: Index, articles: Indices) -> tuple[Indices, Indices]:
    """Each article's own node, and then the concepts that it links to, in the order of its text."""
    positions, counts = _heads(index.target_bounds, articles, MOST_TARGETS)
    return index.targets.take(positions).astype(np.intp), counts


def _heads(bounds: np.ndarray, lists: Indices, longest: int) -> tuple[Indices, Indices]:
    starts = bounds.take(lists).astype(np.intp)
    lengths = np.minimum(bounds[1:].take(lists) - starts, longest)
    return ranges(starts, lengths), lengths
