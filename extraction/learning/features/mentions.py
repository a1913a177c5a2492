"""How often, where and how a document mentions each term."""

import math

import numpy as np

from extraction.arrays import look_up
from extraction.learning.features.parts import Rows, Study, features_of
from extraction.learning.layout import Place
from extraction.text.chunks import CAPITALISED
from extraction.text.tags import NOUNS, NOUNS_AND_ADJECTIVES, SENTENCE_ENDS, Tag

_OPENING_TOKENS = 250
_STRETCHES = 12


@features_of(document=1, frequency=2, position=2, acronym=4)
def basics(study: Study) -> Rows:
    terms, (acronyms, expansions) = study.terms, study.acronyms
    rows = np.zeros((9, len(terms)), np.float32)
    rows[0] = math.log(study.tokens.word_count)
    rows[1] = np.log(terms.counts)
    rows[2] = 1 / terms.counts
    rows[3] = terms.starts / len(study.tokens)
    rows[4] = np.log1p(terms.starts)
    if len(acronyms):
        rows[5, acronyms] = rows[6, expansions] = 1
        rows[7, acronyms] = rows[1, expansions]
        rows[8, expansions] = rows[1, acronyms]
    return [rows]


@features_of(document=3, position=6)
def spread(study: Study) -> Rows:
    """How far the second, middle and last mentions are from the first."""
    terms = study.terms
    later = np.array([terms.counts > 1, terms.counts // 2, terms.counts - 1])
    distances = terms.mention_starts.take(terms.first_mentions + later) - terms.starts
    in_items = np.mean(study.layout.places == Place.ITEM.value)
    paragraph_length = study.layout.paragraph_lengths.mean()
    document = np.array(
        [[math.log(study.all_terms.counts.max())], [in_items], [math.log(paragraph_length)]]
    )
    return [document.repeat(len(terms), axis=1), distances / len(study.tokens), np.log1p(distances)]


@features_of(frequency=2, position=2, headings=6, form=18)
def kinds_of_mention(study: Study) -> Rows:
    """How many of a term's mentions, and what share of them, are of each kind."""
    tokens, terms = study.tokens, study.terms
    starts, stops = terms.mention_starts, terms.mention_stops
    tags = np.pad(tokens.tags, 1, constant_values=Tag.BLOCK_END.value)
    before, after = tags.take(starts), tags.take(stops + 1)
    places, capitalised = study.layout.places.take(starts), tokens.has(CAPITALISED)
    in_heading = places <= Place.HEADING.value
    in_sentence = ~(SENTENCE_ENDS.take(before) | in_heading)
    opens, closes = ~NOUNS_AND_ADJECTIVES.take(before), ~NOUNS.take(after)
    enters_stretch = np.diff(starts * _STRETCHES // len(tokens), prepend=0) != 0
    enters_stretch[terms.first_mentions] = True
    kinds = [
        enters_stretch,
        starts < _OPENING_TOKENS,
        places == Place.TITLE.value,
        in_heading,
        (before == Tag.BLOCK_END.value) & (after == Tag.BLOCK_END.value),
        places == Place.ITEM.value,
        in_sentence & capitalised.take(starts),
        in_sentence & capitalised.take(stops - 1),
        in_sentence & ~capitalised.take(starts),
        tokens.tags.take(stops - 1) == Tag.PLURAL.value,
        opens,
        closes,
        opens & closes,
        after == Tag.OF.value,
    ]
    counts = np.add.reduceat(np.array(kinds, np.float32), terms.first_mentions, axis=1)
    return [np.stack((np.log1p(counts), counts / terms.counts), axis=1).reshape(-1, len(terms))]


@features_of(form=6)
def nesting(study: Study) -> Rows:
    """How much of a term's use is inside terms one word longer, and of shorter ones' inside it."""
    terms, size = study.all_terms, len(study.all_terms)
    starts = np.concatenate((terms.starts + 1, terms.starts))
    stops = np.concatenate((terms.stops, terms.stops - 1))
    shorter, found = look_up(terms.keys, study.tokens.phrase_keys(starts, stops))
    counts = np.tile(terms.counts, 2)
    within = found * counts / terms.counts.take(shorter)
    shorter[size:] += size
    longer = np.zeros(2 * size, np.intp)
    np.maximum.at(longer, shorter, counts * found)
    variety = np.log1p(np.bincount(shorter, found, 2 * size))
    rows = np.concatenate((within, longer / counts, variety)).reshape(6, size)
    return [rows[:, terms.keys.searchsorted(study.terms.keys)]]
