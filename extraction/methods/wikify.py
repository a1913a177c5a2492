"""Wikify! (Mihalcea and Csomai, 2007): the phrases that Wikipedia's editors would link.

Its three rankings choose among the same spots, and link each to its article in the same way.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from extraction.analysis import Analysis, Method
from extraction.arrays import Floats
from extraction.keywords import Keyword
from extraction.wikipedia.disambiguation import disambiguate
from extraction.wikipedia.spots import Spots, document_spots

_PERCENT_OF_WORDS = 6


@dataclass(frozen=True)
class Ranking:
    scores: Callable[[Spots], Floats]
    reason: str
    """A template over the counts that `_reasons` names."""

    def __call__(self, analysis: Analysis, top: int | None) -> list[Keyword]:
        spots = analysis.shared(document_spots)
        scores = self.scores(spots)
        natural = math.ceil(analysis.tokens.word_count * _PERCENT_OF_WORDS / 100)
        chosen = spots.candidates.ranked(scores)[: natural if top is None else top]
        texts = spots.candidates.spell(chosen)
        nodes = disambiguate(spots, chosen, texts).tolist()
        fields = [texts, scores[chosen].tolist(), map(spots.index.title, nodes)]
        if analysis.context.explain:
            meanings = zip(chosen.tolist(), nodes, strict=True)
            fields.append([self._reasons(spots, spot, node) for spot, node in meanings])
        return list(map(Keyword, *fields))

    def _reasons(self, spots: Spots, spot: int, node: int) -> tuple[str, ...]:
        index, row = spots.index, spots.rows.item(spot)
        reason = self.reason.format(
            links=index.phrase_links.item(row),
            articles=index.phrase_articles.item(row),
            all_articles=index.articles,
            uses=index.phrase_uses.item(row),
            all_words=index.words,
            count=spots.counts.item(spot),
            words=spots.candidates.tokens.word_count,
        )
        senses = index.senses(row)
        if len(senses) == 1:
            return (reason,)
        commonest = next(iter(senses))
        verb = "leads" if senses[node] == 1 else "lead"
        choice = f"{senses[node]:,} of its {sum(senses.values()):,} links {verb} to this article"
        if node != commonest:
            choice += f", which fits the text better than “{index.title(commonest)}”"
        return reason, f"{choice}."


def _keyphraseness(spots: Spots) -> Floats:
    return spots.keyphraseness


def _tfidf(spots: Spots) -> Floats:
    return spots.counts * spots.rarity


def _chi_squared(spots: Spots) -> Floats:
    """Of this phrase or another, in this text or in Wikipedia. Negative if it is rarer here."""
    here, there = spots.counts.astype(float), spots.index.phrase_uses[spots.rows].astype(float)
    words_here, words_there = spots.candidates.tokens.word_count, spots.index.words
    total = words_here + words_there
    excess = here * words_there - there * words_here
    margins = (here + there) * np.maximum(total - here - there, 1) * words_here * words_there
    return total * excess * np.abs(excess) / margins


wikify = Ranking(_keyphraseness, "A link in {links:,} of {articles:,} Wikipedia articles using it.")

WIKIFY = Method(
    id="wikify",
    label="Wikify!",
    summary="Phrases that Wikipedia's editors usually link, each with its article.",
    run=wikify,
    by_default=True,
    stores_natural_count=True,
)
WIKIFY_TFIDF = Method(
    id="wikify-tfidf",
    label="Wikify! tf·idf",
    summary="Wikipedia's anchors that are frequent here and used by few of its articles.",
    run=Ranking(
        _tfidf, "Used {count:,}× here, and in {articles:,} of {all_articles:,} Wikipedia articles."
    ),
    stores_natural_count=True,
)
WIKIFY_CHI2 = Method(
    id="wikify-chi2",
    label="Wikify! χ²",
    summary="Wikipedia's anchors that occur here more often than chance would have it.",
    run=Ranking(
        _chi_squared,
        "Used {count:,}× in {words:,} words here, and {uses:,}× in Wikipedia's {all_words:,}.",
    ),
    stores_natural_count=True,
)
