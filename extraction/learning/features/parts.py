"""What features are computed from, and how each says what kind of evidence it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Groups, Indices
from extraction.lazy import lazy
from extraction.learning.cues import Cues
from extraction.learning.layout import Layout
from extraction.learning.outline import Outline, locate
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


@dataclass(frozen=True, eq=False)
class Study:
    analysis: Analysis
    tokens: Tokens
    layout: Layout
    all_terms: Terms
    terms: Terms
    """Those under study."""
    acronyms: tuple[Indices, Indices]
    cues: Cues
    words: Groups

    @lazy
    def outline(self) -> Outline:
        """Where each mention stands."""
        return locate(self.analysis.document, self.tokens, self.layout, self.terms.mention_starts)


class Part(NamedTuple):
    compute: Callable[[Study], Rows]
    evidence: tuple[Evidence, ...]
    """For each of its features."""


def features_of(**widths: int) -> Callable[[Callable[[Study], Rows]], Part]:
    """Declare, in order, how many of a function's rows are of each kind of `Evidence`."""
    evidence = tuple(Evidence[name.upper()] for name in widths for _ in range(widths[name]))
    return lambda compute: Part(compute, evidence)
