"""Where in a long text a term is used, and how it compares with the other terms."""

from functools import cache

import numpy as np

from extraction.arrays import Indices
from extraction.learning.features.parts import Rows, Study, features_of
from extraction.learning.features.words import SUMMARIES, summarise
from extraction.learning.outline import SECTION_ROLES
from extraction.text.matching import phrase_keys
from extraction.text.tags import Tag, tag_set
from extraction.wikipedia import shipped_index

# In tokens: about an abstract, and an abstract with an introduction.
_OPENING, _INTRODUCTION = 250, 1000
_ENDING_SHARE = 0.15
_NEARBY = 30
# A stretch that is thick with names and numbers is a list of references, or a table.
_NAMES_AND_NUMBERS = tag_set(Tag.PROPER, Tag.NUMBER)
_SHARE_IN_REFERENCES = 0.25


@features_of(document=5)
def genre(study: Study) -> Rows:
    """What tells a paper from a lesson: "we", "you", citations, numbers and names."""
    tokens = study.tokens
    marks = [1000 * np.count_nonzero(tokens.keys == key) for key in _genre_marks()]
    tags = 100 * np.bincount(tokens.tags, minlength=len(Tag))[[Tag.NUMBER, Tag.PROPER]]
    rates = np.log1p(np.append(marks, tags) / len(tokens), dtype=np.float32)
    return [rates[:, None].repeat(len(study.terms), axis=1)]


@features_of(position=3 + 2 * SUMMARIES, frequency=3, form=1)
def sections(study: Study) -> Rows:
    """Its mentions at the start, at the end, close together, and in and outside references."""
    tokens, terms, words = study.tokens, study.terms, study.words
    starts = terms.mention_starts
    so_far = np.append(0, _NAMES_AND_NUMBERS.take(tokens.tags).cumsum())
    around = so_far.take(starts + _NEARBY, mode="clip") - so_far.take(starts - _NEARBY, mode="clip")
    density = around / (2 * _NEARBY)
    follows_closely = np.diff(starts, prepend=0) < 2 * _NEARBY
    follows_closely[terms.first_mentions] = False
    enters_paragraph = np.diff(study.layout.paragraphs.take(starts), prepend=0) != 0
    enters_paragraph[terms.first_mentions] = True
    kinds = [
        follows_closely,
        starts < _INTRODUCTION,
        starts > (1 - _ENDING_SHARE) * len(tokens),
        density > _SHARE_IN_REFERENCES,
        density <= _SHARE_IN_REFERENCES,
        enters_paragraph,
        density,
    ]
    sums = np.add.reduceat(np.array(kinds, np.float32), terms.first_mentions, axis=1)
    early = [
        np.bincount(words.of[:end], minlength=len(words.keys)) for end in (_OPENING, _INTRODUCTION)
    ]
    return [
        summarise(study, np.log1p(early, dtype=np.float32)),
        sums[:1] / terms.counts,
        np.log1p(sums[1:-1]),
        sums[-1:] / terms.counts,
    ]


@features_of(headings=SECTION_ROLES - 1, position=2 * 7)
def places(study: Study) -> Rows:
    """Its mentions under each kind of heading, and how they fall on pages and in sections."""
    terms, (*divisions, roles) = study.terms, study.outline
    firsts = terms.first_mentions
    in_role = roles == np.arange(1, SECTION_ROLES)[:, None]
    rows = [np.log1p(np.add.reduceat(in_role, firsts, axis=1, dtype=np.float32))]
    for numbers, progress in divisions:
        stays = terms.mention_owners << 32 | numbers
        together = stays.searchsorted(stays, "right") - stays.searchsorted(stays)
        parts, most = np.add.reduceat(1 / together, firsts), np.maximum.reduceat(together, firsts)
        extremes = [each.reduceat(progress, firsts) for each in (np.minimum, np.maximum)]
        rows += [np.log([parts, most, together[firsts]])]
        rows += [np.array([most / terms.counts, progress[firsts], *extremes])]
    return rows


@features_of(centrality=SUMMARIES + 2, frequency=2, form=2)
def rivals(study: Study) -> Rows:
    """Its words' TF×IDF, the phrases that share its ends, its rank, and its hold on its words."""
    terms, words, index = study.terms, study.words, shipped_index()
    rarity = np.log((index.articles + 1) / (index.word_counts(words.keys).articles + 1))
    weights = np.log1p(words.counts * rarity * 1000 / len(study.tokens), dtype=np.float32)
    own_words, others = words.of.take(terms.positions), study.all_terms
    is_phrase = others.stops - others.starts > 1
    recurs = is_phrase & (others.counts > 1)
    families = [
        np.bincount(words.of.take(others.positions[end]), recurs).take(own_words[end])
        for end in (0, -1)
    ]
    phrases_ahead = _more_frequent(terms.counts, others.counts[is_phrase])
    words_ahead = _more_frequent(terms.counts, others.counts[~is_phrase])
    like_ahead = np.where(terms.stops - terms.starts > 1, phrases_ahead, words_ahead)
    ranks = [phrases_ahead + words_ahead, like_ahead]
    uses = words.counts.take(own_words)
    return [
        summarise(study, weights[None]),
        np.log1p([*families, *ranks], dtype=np.float32),
        terms.counts / np.array([uses.min(axis=0), uses.max(axis=0)]),
    ]


def _more_frequent(counts: Indices, others: Indices) -> Indices:
    """For each count, how many of the others are greater."""
    return len(others) - np.bincount(others, minlength=1).cumsum().take(counts, mode="clip")


@cache
def _genre_marks() -> list[int]:
    return phrase_keys(["we", "you", "["])
