"""From probabilities to a set of keywords that do not repeat each other."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from extraction.arrays import Floats, Indices, Mask
from extraction.learning.terms import Terms

_REDUNDANT_SHARE = 0.9
_CHANCE_OF_A_WHOLE = 0.5


def choose(
    terms: Terms, probabilities: Floats, acronyms: tuple[Indices, Indices], top: int | None
) -> Indices:
    """The best `top` terms, or as many as give the highest expected F."""
    ranked = np.lexsort((terms.starts, -probabilities))
    distinct = _distinct(terms, ranked[~_is_fragment(terms, probabilities)[ranked]], acronyms)
    if top is not None:
        return np.fromiter(islice(distinct, top), np.intp)
    # One more keyword raises the expected F exactly when its probability is over half of that F.
    expected_subjects, expected_hits = probabilities.sum(), 0.0
    chosen: list[int] = []
    for term in distinct:
        if probabilities[term] * (len(chosen) + expected_subjects) < expected_hits:
            break
        chosen.append(term)
        expected_hits += probabilities[term]
    return np.array(chosen, np.intp)


def _is_fragment(terms: Terms, probabilities: Floats) -> Mask:
    """A word whose one mention opens or closes a phrase that is nearly as likely.

    Only one of "basalt" and "basalt columns" is shown, and the whole is the safer mistake.
    """
    lasts = terms.stops - 1
    is_phrase = lasts > terms.starts
    as_phrases, wholes = probabilities * is_phrase, np.zeros(len(terms.candidates.tokens))
    np.maximum.at(wholes, terms.starts, as_phrases)
    np.maximum.at(wholes, lasts, as_phrases)
    return ~is_phrase & (terms.counts == 1) & (wholes[lasts] > _CHANCE_OF_A_WHOLE * probabilities)


def _distinct(terms: Terms, ranked: Indices, acronyms: tuple[Indices, Indices]) -> Iterator[int]:
    """Skip a term that is a better one's acronym or expansion, or nearly always the same text.

    "hair" and "hair follicle" both stay if "hair" is mostly used alone. "ocean heat" goes if it
    only ever opens "ocean heat transport".
    """
    synonyms = defaultdict(list)
    for acronym, expansion in zip(*(numbers.tolist() for numbers in acronyms), strict=True):
        synonyms[acronym].append(expansion)
        synonyms[expansion].append(acronym)
    counts, firsts = terms.counts.data, terms.first_mentions.data
    starts, stops = terms.mention_starts.data, terms.mention_stops.data
    barred: set[int] = set()
    holders: dict[int, tuple[int, ...]] = {}  # for each token, the chosen terms that cover it
    for term in ranked.data:
        if term in barred:
            continue
        count = counts[term]
        own = slice(firsts[term], firsts[term] + count)
        mentions = list(map(range, starts[own], stops[own]))
        if not holders.keys().isdisjoint(chain(*mentions)):
            shared = [
                holder
                for mention in mentions
                for holder in {holder for token in mention for holder in holders.get(token, ())}
            ]
            if any(
                shared.count(other) > _REDUNDANT_SHARE * max(count, counts[other])
                for other in set(shared)
            ):
                continue
        if term in synonyms:
            barred.update(synonyms[term])
        for token in chain(*mentions):
            holders[token] = (*holders.get(token, ()), term)
        yield term
