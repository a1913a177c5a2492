"""Reasons for the methods that build noun phrases from weighted words."""

from dataclasses import replace

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, best_first
from extraction.keywords import Keyword


def with_word_ranks(
    analysis: Analysis, keywords: list[Keyword], phrases: Indices, weights: Floats, measure: str
) -> list[Keyword]:
    """Say how each keyword's words rank. `phrases` are their numbers among the noun phrases."""
    ranks = best_first(weights).argsort() + 1
    candidates = analysis.noun_phrases
    explained = []
    for keyword, phrase in zip(keywords, phrases.tolist(), strict=True):
        positions = candidates.starts[phrase] + np.arange(candidates.lengths[phrase])
        words = analysis.tokens.spell(positions, positions + 1)
        places = zip(words, ranks[analysis.vocabulary.words_at(positions)], strict=True)
        listed = ", ".join(f"“{word}” is no. {rank:,}" for word, rank in places)
        reasons = (
            f"Of {len(ranks):,} words {measure}, {listed}.",
            f"Used {candidates.phrases.counts[phrase]:,}× as a whole phrase.",
        )
        explained.append(replace(keyword, reasons=reasons))
    return explained
