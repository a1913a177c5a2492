"""The set phrases with which authors define a term, which are too rare to learn word by word."""

import numpy as np

from extraction.learning.cues import has_neighbour
from extraction.learning.features.parts import Rows, Study, features_of
from extraction.learning.layout import Place

_ARTICLE = "a the"

# Each is a choice of wordings. A wording gives, by offset from the term, words of the class there.
_PATTERNS: tuple[tuple[dict[int, str], ...], ...] = (
    ({-1: "called"}, {-2: "called", -1: f'{_ARTICLE} "'}),
    ({-2: "known to", -1: "as"}, {-3: "known to", -2: "as", -1: f'{_ARTICLE} "'}),
    ({-1: "term"}, {-2: "term concept", -1: '" of'}),
    ({1: "is was", 2: _ARTICLE},),
    ({1: "refer means occur describe"}, {2: "defined means"}),
    ({1: ", -", 2: _ARTICLE},),
    ({1: ", (", 2: "which or means that"},),
    ({-1: "or", -2: ", ("}, {-1: _ARTICLE, -2: "or", -3: ", ("}),
    ({-1: '"', 1: '"'}, {-1: '"', 1: ",", 2: '"'}),
    ({-1: "(", 1: ")"},),
    ({1: "("},),
    ({1: ": -"},),
    ({-1: ", include :", 1: ", and"},),
)


@features_of(cues=2 * len(_PATTERNS))
def definitions(study: Study) -> Rows:
    """For each pattern, how many mentions have it, and whether the first in a paragraph does."""
    terms = study.terms
    found = np.zeros((len(_PATTERNS), len(terms.mention_starts)), bool)
    for row, wordings in zip(found, _PATTERNS, strict=True):
        for wording in wordings:
            row |= np.logical_and.reduce(
                [has_neighbour(study.cues, offset, words) for offset, words in wording.items()]
            )
    size = found.shape[1]
    outside_prose = study.layout.places.take(terms.mention_starts) != Place.PARAGRAPH.value
    first = np.minimum.reduceat(np.arange(size) + size * outside_prose, terms.first_mentions) % size
    counts = np.add.reduceat(found, terms.first_mentions, axis=1, dtype=np.float32)
    return [np.log1p(counts), found.take(first, axis=1)]
