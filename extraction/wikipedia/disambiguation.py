"""Which article a spot means in this document.

Each sense of the anchor is scored by a log-linear model of three things: how often the anchor links
to it, how much the articles that link to it resemble the document, and how well its title fits. The
weights were fitted on articles held out from the index.
"""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Floats, Indices, best_first, offsets
from extraction.wikipedia.graph import senses_of, sources_of
from extraction.wikipedia.spots import Spots
from extraction.wikipedia.titles import name_hash

_COMMONNESS = 0.87
_RESEMBLANCE = 0.8
_SAME_NAME = 0.85
_QUALIFIED = -0.2
_QUALIFIER_USED = 0.33

_OTHER_CASE_SHARE = 0.1  # what a link from "Mercury" counts for "mercury"
_LEAST_RESEMBLANCE = 0.003
_MOST_CLUES = 500
_WEAKEST_CLUE = 0.05
_SOURCES_OF_CLUE = 60


def disambiguate(spots: Spots, chosen: Indices, spellings: Sequence[str]) -> Indices:
    """The node that each chosen spot most probably means here."""
    senses, counts = senses_of(spots.index, spots.rows[chosen])
    nodes = spots.index.sense_nodes.take(senses).astype(np.intp)
    if len(senses) == len(chosen):
        return nodes
    firsts = offsets(counts)
    scores = (
        _COMMONNESS * np.log(_commonness(spots, senses, chosen.repeat(counts)))
        + _RESEMBLANCE * np.log(_resemblance(spots, chosen, nodes, firsts) + _LEAST_RESEMBLANCE)
        + _title_fit(spots, senses, np.array([*map(name_hash, spellings)]).repeat(counts))
    )
    best = (scores == np.maximum.reduceat(scores, firsts).repeat(counts)).nonzero()[0]
    return nodes[best[best.searchsorted(firsts)]]


def _commonness(spots: Spots, senses: Indices, owners: Indices) -> Floats:
    """The links to each sense whose anchor is in the same case as the document's."""
    links = spots.index.sense_links.take(senses)
    lower_links = spots.index.sense_lower_links.take(senses)
    lower_share = spots.lower_case_share[owners]
    return (
        lower_share * lower_links
        + (1 - lower_share) * (links - lower_links)
        + _OTHER_CASE_SHARE * links
    )


def _resemblance(spots: Spots, chosen: Indices, nodes: Indices, firsts: Indices) -> Floats:
    """For each node, how far the articles that link to it also link to the document's other spots.

    `nodes[firsts]` are the commonest senses of the chosen spots.
    """
    index = spots.index
    strengths = spots.keyphraseness * np.sqrt(spots.counts)
    clues = (strengths > _WEAKEST_CLUE).nonzero()[0]
    if len(clues) > _MOST_CLUES:
        clues = best_first(strengths, _MOST_CLUES)
    if not len(clues):
        return np.zeros(len(nodes))
    meant, certainty = index.commonest_senses(spots.rows[clues])
    weights = strengths[clues] * certainty / np.sqrt(index.node_in_links.take(meant))
    near, counts = sources_of(index, meant, _SOURCES_OF_CLUE)
    votes = weights.repeat(counts) * index.article_focus.take(near)
    closeness = np.bincount(near, votes, index.articles)
    own_votes = np.bincount(clues.repeat(counts), votes, len(strengths))

    sources, counts = sources_of(index, nodes)
    totals = np.add.reduceat(closeness.take(sources), offsets(counts))
    totals[firsts] -= own_votes[chosen]
    # Between the sum, which favours much-linked senses, and the mean, which one article can sway.
    return totals / (counts**0.75 * closeness.take(near).max())


def _title_fit(spots: Spots, senses: Indices, names: Indices) -> Floats:
    """Favours "Mercury (planet)" for "Mercury", the more so the more the text says "planet"."""
    words = spots.candidates.tokens.keys.astype(np.uint16)
    words.sort()
    qualifiers = spots.index.sense_qualifiers.take(senses)
    uses = words.searchsorted(qualifiers, "right") - words.searchsorted(qualifiers)
    qualified = (qualifiers != 0) * (_QUALIFIED + _QUALIFIER_USED * np.log1p(uses))
    return qualified + _SAME_NAME * (spots.index.sense_names.take(senses) == names)
