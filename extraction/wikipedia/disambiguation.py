"""Which article a spot means in this document.

Each sense of the anchor is scored by a log-linear model of three things: how often the anchor links
to it, how much the articles that link to it resemble the document, and whether the document uses
the other words of its title. The weights were fitted on articles held out from the index.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from extraction.arrays import Floats, Indices, best_first
from extraction.text.chunks import describe_word
from extraction.wikipedia.graph import linking_articles, list_heads
from extraction.wikipedia.spots import Spots

_COMMONNESS = 0.87
_RESEMBLANCE = 0.95
_SAME_NAME = 0.85
_OTHER_WORDS = -0.2
_OTHER_WORDS_USED = 0.33

_MOST_SENSES = 30
_OTHER_CASE_SHARE = 0.1  # what a link to "Mercury" counts for "mercury"
_LEAST_RESEMBLANCE = 0.003
_HOPELESS_MARGIN = 2.0  # No title makes up for more.
_SOURCES_OF_SENSE = 100

_CLUES = 500
_WEAKEST_CLUE = 0.05
_SOURCES_OF_CLUE = 50

_WORD = re.compile(r"\w+")


def disambiguate(spots: Spots, chosen: Indices, spellings: Sequence[str]) -> list[int]:
    """The node that each chosen spot most probably means here."""
    index = spots.index
    senses, counts = list_heads(index.sense_bounds, spots.rows[chosen], _MOST_SENSES)
    nodes = index.sense_nodes.take(senses).astype(np.intp)
    if len(senses) == len(chosen):
        return nodes.tolist()

    firsts = counts.cumsum() - counts
    links, lower_links = index.sense_links.take(senses), index.sense_lower_links.take(senses)
    lower_share = spots.lower_case_share[chosen].repeat(counts)
    alike = lower_share * lower_links + (1 - lower_share) * (links - lower_links)
    scores = _COMMONNESS * np.log(alike + _OTHER_CASE_SHARE * links)
    scores += _RESEMBLANCE * np.log(_resemblance(spots, chosen, nodes, firsts) + _LEAST_RESEMBLANCE)

    cut_offs = np.maximum.reduceat(scores, firsts) - _HOPELESS_MARGIN
    close = (scores > cut_offs.repeat(counts)).nonzero()[0]
    owners = np.arange(len(chosen)).repeat(counts)[close].tolist()
    contenders: list[list[tuple[float, int]]] = [[] for _ in spellings]
    for owner, score, node in zip(
        owners, scores[close].tolist(), nodes[close].tolist(), strict=True
    ):
        contenders[owner].append((score, node))
    if len(close) == len(chosen):
        return nodes[close].tolist()

    uses = Counter(spots.candidates.tokens.keys.tolist())

    def best(spelling: str, rivals: list[tuple[float, int]]) -> int:
        if len(rivals) == 1:
            return rivals[0][1]
        fits = [score + _title_fit(index.title(node), spelling, uses) for score, node in rivals]
        return rivals[fits.index(max(fits))][1]

    return list(map(best, spellings, contenders))


def _resemblance(spots: Spots, chosen: Indices, nodes: Indices, firsts: Indices) -> Floats:
    """For each node, how far the articles that link to it also link to the document's other spots.

    `nodes[firsts]` are the commonest senses of the chosen spots.
    """
    index = spots.index
    strengths = spots.keyphraseness * np.sqrt(spots.counts)
    clues = (strengths > _WEAKEST_CLUE).nonzero()[0]
    if len(clues) > _CLUES:
        clues = best_first(strengths)[:_CLUES]
    if not len(clues):
        return np.zeros(len(nodes))
    meant, certainty = index.commonest_senses(spots.rows[clues])
    weights = strengths[clues] * certainty / np.sqrt(index.node_in_links.take(meant))
    near, counts = linking_articles(index, meant, _SOURCES_OF_CLUE)
    votes = weights.repeat(counts) * index.article_focus.take(near)
    closeness = np.bincount(near, votes, index.articles)
    own_votes = np.bincount(clues.repeat(counts), votes, len(strengths))

    sources, counts = linking_articles(index, nodes, _SOURCES_OF_SENSE)
    totals = np.add.reduceat(closeness.take(sources), counts.cumsum() - counts)
    totals[firsts] -= own_votes[chosen]
    return totals / (counts**0.75 * closeness.take(near).max())


def _title_fit(title: str, spelling: str, uses: Counter[int]) -> float:
    """Favours "Mercury (planet)" for "Mercury", the more so the more the text says "planet"."""
    fit = _SAME_NAME * (title.partition(" (")[0][1:] == spelling[1:])
    if others := _word_keys(title) - _word_keys(spelling):
        fit += _OTHER_WORDS + _OTHER_WORDS_USED * math.log1p(min(uses[key] for key in others))
    return fit


@lru_cache(maxsize=50_000)
def _word_keys(phrase: str) -> frozenset[int]:
    return frozenset(
        int.from_bytes(describe_word(word)[0], "little") for word in _WORD.findall(phrase)
    )
