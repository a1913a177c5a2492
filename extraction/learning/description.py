"""A document as any `learned` model sees it: its terms, with their features and cues."""

from dataclasses import dataclass

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, Keys, group
from extraction.learning.acronyms import acronym_pairs
from extraction.learning.cues import mention_cues
from extraction.learning.emphasis import bold_lift, in_italics
from extraction.learning.features.grammar import grammar
from extraction.learning.features.mentions import basics, kinds_of_mention, nesting, spread
from extraction.learning.features.parts import Study
from extraction.learning.features.words import anchors, collection_use, word_prominence, word_use
from extraction.learning.layout import find_layout
from extraction.learning.memory import memory_keys
from extraction.learning.network import Inputs
from extraction.learning.terms import LONGEST_TERM, Terms, find_terms

_PARTS = (basics, grammar, word_use, anchors)
# In a short text these repeat what the cues say, and would take a quarter of the time.
_LONG_TEXT_PARTS = (spread, kinds_of_mention, nesting, word_prominence)
_FEWEST_WORDS_OF_LONG_TEXT = 300
_POSITIONS = np.arange(LONGEST_TERM)[:, None]

FEATURE_EVIDENCE = tuple(
    kind for part in (*_PARTS, *_LONG_TEXT_PARTS, collection_use) for kind in part.evidence
)
COLLECTION_COLUMNS = slice(
    len(FEATURE_EVIDENCE) - len(collection_use.evidence), len(FEATURE_EVIDENCE)
)


@dataclass(frozen=True, eq=False)
class Description:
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
    study = Study(analysis, tokens, layout, terms, acronyms, group(tokens.keys), positions)

    is_long = tokens.word_count >= _FEWEST_WORDS_OF_LONG_TEXT
    parts = (*_PARTS, *_LONG_TEXT_PARTS) if is_long else _PARTS
    features = np.zeros((len(FEATURE_EVIDENCE), len(terms)), np.float32)
    width = sum(len(part.evidence) for part in parts)
    np.concatenate([rows for part in parts for rows in part.compute(study)], out=features[:width])
    if in_collection := collection_use.compute(study):
        np.concatenate(in_collection, out=features[COLLECTION_COLUMNS])

    cues = mention_cues(tokens, layout, in_italics(document, tokens), terms)
    inputs = Inputs(features.T, cues, terms.first_mentions, terms.counts)
    lift = bold_lift(document, tokens, layout, terms)
    return Description(terms, inputs, memory_keys(tokens, terms), lift, acronyms)
