"""A document as any `learned` model sees it: its terms, with their features and cues."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, Keys, group
from extraction.learning.acronyms import acronym_pairs
from extraction.learning.cues import mention_cues
from extraction.learning.emphasis import bold_lift, in_italics
from extraction.learning.features.definitions import definitions
from extraction.learning.features.grammar import grammar
from extraction.learning.features.mentions import basics, kinds_of_mention, nesting, spread
from extraction.learning.features.parts import Study
from extraction.learning.features.standing import genre, rivals, sections
from extraction.learning.features.words import anchors, collection_use, word_prominence, word_use
from extraction.learning.layout import find_layout
from extraction.learning.memory import memory_keys
from extraction.learning.network import Inputs
from extraction.learning.terms import LONGEST_TERM, Terms, find_terms


class Length(StrEnum):
    """Short and long texts have a network each: what marks a keyword differs so much."""

    SHORT = "short"
    LONG = "long"


_FEWEST_WORDS_OF_LONG_TEXT = 350
_SHORT_PARTS = (collection_use, basics, grammar, word_use, anchors)
# In a short text the further parts only repeat what the cues say, for a quarter of the time.
_FURTHER_PARTS = (spread, kinds_of_mention, nesting, word_prominence, definitions)
_PARTS = {
    Length.SHORT: _SHORT_PARTS,
    Length.LONG: (*_SHORT_PARTS, *_FURTHER_PARTS, genre, sections, rivals),
}
_POSITIONS = np.arange(LONGEST_TERM)[:, None]

COLLECTION_COLUMNS = slice(len(collection_use.evidence))
FEATURE_EVIDENCE = {
    length: [kind for part in parts for kind in part.evidence] for length, parts in _PARTS.items()
}


@dataclass(frozen=True, eq=False)
class Description:
    length: Length
    terms: Terms
    inputs: Inputs
    memory_keys: Keys
    lift: Floats
    """Log odds to add to each term, for bold type."""
    acronyms: tuple[Indices, Indices]


def describe(analysis: Analysis) -> Description | None:
    """None when the document has no phrase that could be a keyword."""
    document, tokens = analysis.document, analysis.tokens
    if not tokens.word_count or not len(terms := find_terms(tokens)):
        return None
    layout, acronyms = find_layout(document, tokens), acronym_pairs(tokens, terms)
    positions = np.minimum(terms.starts + _POSITIONS, terms.stops - 1)
    cues = mention_cues(tokens, layout, in_italics(document, tokens), terms)
    study = Study(analysis, tokens, layout, terms, acronyms, cues, group(tokens.keys), positions)

    is_long = tokens.word_count >= _FEWEST_WORDS_OF_LONG_TEXT
    length = Length.LONG if is_long else Length.SHORT
    rows = [rows for part in _PARTS[length] for rows in part.compute(study)]
    features = np.concatenate(rows, dtype=np.float32)
    inputs = Inputs(features.T, cues, terms.first_mentions, terms.counts)
    lift = bold_lift(document, tokens, layout, terms)
    return Description(length, terms, inputs, memory_keys(tokens, terms), lift, acronyms)
