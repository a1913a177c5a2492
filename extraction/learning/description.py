"""A document as any `learned` model sees it: its terms, with their features and cues.

Every term gets a quick look. In a long text, those that the quick look leaves in the running then
get a close one.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, Keys, group, look_up, ranges
from extraction.learning.acronyms import acronym_pairs
from extraction.learning.closer_cues import closer_cues
from extraction.learning.cues import mention_cues
from extraction.learning.emphasis import bold_lift, in_italics
from extraction.learning.features.definitions import definitions
from extraction.learning.features.grammar import grammar
from extraction.learning.features.mentions import basics, kinds_of_mention, nesting, spread
from extraction.learning.features.parts import Part, Study
from extraction.learning.features.standing import genre, places, rivals, sections
from extraction.learning.features.words import anchors, collection_use, word_prominence, word_use
from extraction.learning.layout import find_layout
from extraction.learning.memory import memory_keys
from extraction.learning.network import Inputs, Matrix
from extraction.learning.terms import Terms, find_terms


class Length(StrEnum):
    """Short and long texts have a ranker each: what marks a keyword differs so much."""

    SHORT = "short"
    LONG = "long"


_FEWEST_WORDS_OF_LONG_TEXT = 350
_QUICK_PARTS = (collection_use, basics, grammar, word_use, anchors)
# In a short text these only repeat what the cues say, for a quarter of the time.
_CLOSER_PARTS = (
    *(spread, kinds_of_mention, nesting, word_prominence, definitions),
    *(genre, sections, places, rivals),
)
_PARTS = {Length.SHORT: _QUICK_PARTS, Length.LONG: (*_QUICK_PARTS, *_CLOSER_PARTS)}

COLLECTION_COLUMNS = slice(len(collection_use.evidence))
FEATURE_EVIDENCE = {
    length: [kind for part in parts for kind in part.evidence] for length, parts in _PARTS.items()
}


@dataclass(frozen=True, eq=False)
class Description:
    length: Length
    study: Study
    inputs: Inputs
    memory_keys: Keys
    lift: Floats
    """Log odds to add to each term, for bold type."""

    @property
    def terms(self) -> Terms:
        return self.study.terms


def describe(analysis: Analysis) -> Description | None:
    """The quick look. None when the document has no phrase that could be a keyword."""
    document, tokens = analysis.document, analysis.tokens
    if not tokens.word_count or not len(terms := find_terms(tokens)):
        return None
    layout, acronyms = find_layout(document, tokens), acronym_pairs(tokens, terms)
    cues = mention_cues(tokens, layout, in_italics(document, tokens), terms)
    study = Study(analysis, tokens, layout, terms, terms, acronyms, cues, group(tokens.keys))
    inputs = Inputs(_features(study, _QUICK_PARTS), cues, terms.first_mentions, terms.counts)
    length = Length.LONG if tokens.word_count >= _FEWEST_WORDS_OF_LONG_TEXT else Length.SHORT
    lift = bold_lift(document, tokens, layout, terms)
    return Description(length, study, inputs, memory_keys(tokens, terms), lift)


def look_closer(quick: Description, shortlist: Indices) -> Description:
    """The close look at some terms, given in ascending order."""
    everything, terms = quick.terms, quick.terms.take(shortlist)
    cues = quick.study.cues[:, ranges(everything.first_mentions[shortlist], terms.counts)]
    pairs, found = look_up(terms.keys, everything.keys[np.array(quick.study.acronyms)])
    short, long = pairs[:, found.all(axis=0)]
    study = replace(quick.study, terms=terms, acronyms=(short, long), cues=cues)

    features = np.hstack((quick.inputs.features[shortlist], _features(study, _CLOSER_PARTS)))
    cues = np.vstack((cues, closer_cues(study.tokens, study.layout, study.outline, terms)))
    inputs = Inputs(features, cues, terms.first_mentions, terms.counts)
    keys = quick.memory_keys[:, shortlist]
    return Description(quick.length, study, inputs, keys, quick.lift[shortlist])


def _features(study: Study, parts: tuple[Part, ...]) -> Matrix:
    rows = [rows for part in parts for rows in part.compute(study)]
    return np.concatenate(rows, dtype=np.float32).T
