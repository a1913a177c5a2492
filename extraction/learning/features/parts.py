"""What features are computed from, and how each says what kind of evidence it is."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Groups, Indices
from extraction.learning.cues import Cues
from extraction.learning.layout import Layout
from extraction.learning.terms import Terms
from extraction.text.tokens import Tokens

Rows = Sequence[np.ndarray]
"""Two-dimensional arrays, each with a row for each feature and a column for each term."""


class Evidence(IntEnum):
    DOCUMENT = auto()
    FREQUENCY = auto()
    POSITION = auto()
    HEADINGS = auto()
    ACRONYM = auto()
    FORM = auto()
    CENTRALITY = auto()
    RARITY = auto()
    WIKIPEDIA = auto()
    COLLECTION = auto()
    MEMORY = auto()
    CUES = auto()


class Study(NamedTuple):
    analysis: Analysis
    tokens: Tokens
    layout: Layout
    terms: Terms
    acronyms: tuple[Indices, Indices]
    cues: Cues
    words: Groups
    positions: Indices
    """A column of tokens for each term's first mention, padded with its last."""


class Part(NamedTuple):
    compute: Callable[[Study], Rows]
    evidence: tuple[Evidence, ...]
    """For each of its features."""


def features_of(**widths: int) -> Callable[[Callable[[Study], Rows]], Part]:
    """Declare, in order, how many of a function's rows are of each kind of `Evidence`."""
    evidence = tuple(Evidence[name.upper()] for name in widths for _ in range(widths[name]))
    return lambda compute: Part(compute, evidence)
