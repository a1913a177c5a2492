"""Boudin (2015): any of three word weightings with any of three selections, nine methods in all."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from extraction.analysis import Analysis, Method
from extraction.arrays import Floats, Indices, Mask, look_up, ranges, subruns
from extraction.keywords import Keyword
from extraction.methods.word_ranks import with_word_ranks
from extraction.selection.ilp import select_by_ilp
from extraction.selection.problem import Choice, Problem
from extraction.selection.ranking import select_by_norm, select_by_sum
from extraction.weighting import logistic_weights, sentence_textrank_weights, tfidf_weights

PARAMETERS_FILE = Path(__file__).parents[1] / "data" / "boudin.json"
_NATURAL_COUNT = 10
_WORDS_THAT_SET_THE_SCALE = 10
_SHORT_NAME = re.compile(r"[A-Za-z][A-Z#]|[a-z]{2}")  # AI, pH, C#, ox

Weighting = Callable[[Analysis], Floats]


@dataclass(frozen=True)
class Parameters:
    """Fitted on the SemEval training set by `python -m benchmarks.fit_boudin`."""

    coefficients: list[float]
    lambdas: dict[str, float]
    """For each weighting, λ in units of the mean weight of a document's heaviest words."""


@cache
def parameters() -> Parameters:
    stored = json.loads(PARAMETERS_FILE.read_text(encoding="utf-8"))
    return Parameters(stored["coefficients"], stored["lambdas"])


def _fitted_logistic_weights(analysis: Analysis) -> Floats:
    return logistic_weights(analysis, parameters().coefficients)


WEIGHTINGS: dict[str, tuple[str, Weighting]] = {
    "tfidf": ("TF×IDF", tfidf_weights),
    "textrank": ("TextRank", sentence_textrank_weights),
    "logistic": ("Logistic", _fitted_logistic_weights),
}
SELECTIONS = {
    "sum": ("sum", "Phrases ranked by the sum of their words' {} weights."),
    "norm": ("norm", "Phrases ranked by the mean of their words' {} weights."),
    "ilp": ("ILP", "The set of phrases that covers the most {} word weight, each word once."),
}


def problem_for(analysis: Analysis, weights: Floats) -> Problem:
    """The noun phrases in reading order, over weights scaled so that λ is free of their unit."""
    phrases = analysis.noun_phrases
    order = phrases.reading_order
    words = analysis.vocabulary.words_at(ranges(phrases.starts[order], phrases.lengths[order]))
    weights = np.where(_is_symbol(analysis), 0, weights)
    return Problem(weights / _scale(weights), words, phrases.lengths[order])


def _scale(word_values: Floats | Indices) -> float:
    return float(np.sort(word_values)[-_WORDS_THAT_SET_THE_SCALE:].mean()) or 1


def _is_symbol(analysis: Analysis) -> Mask:
    """Which words are like the "E" of "event E": frequent and rare, yet about nothing."""
    positions, words = analysis.vocabulary
    tokens, first = analysis.tokens, positions[words.first]
    is_symbol = tokens.ends[first] - tokens.starts[first] <= 2
    spellings = tokens.spell(first[is_symbol], first[is_symbol] + 1)
    is_symbol[is_symbol] = [not _SHORT_NAME.fullmatch(spelling) for spelling in spellings]
    return is_symbol


def length_costs(analysis: Analysis) -> Floats:
    """The regularisation term before λ: (length − 1) / (1 + substr).

    1 + substr is read as the times that a candidate occurs, alone or inside another, relative to
    the commonest words. Without that, a λ that suits a paper forbids every phrase of an abstract.
    """
    phrases = analysis.noun_phrases
    _, starts, stops = subruns(phrases.run_starts, phrases.run_stops)
    rows, found = look_up(phrases.phrases.keys, analysis.tokens.phrase_keys(starts, stops))
    occurrences = np.bincount(rows[found], minlength=len(phrases))
    relative_occurrences = occurrences / _scale(analysis.vocabulary.words.counts)
    return ((phrases.lengths - 1) / relative_occurrences)[phrases.reading_order]


def as_keywords(analysis: Analysis, choice: Choice) -> list[Keyword]:
    phrases = analysis.noun_phrases
    texts = phrases.spell(phrases.reading_order[choice.candidates])
    return list(map(Keyword, texts, choice.scores.tolist()))


def _run(weighting: str, selection: str, analysis: Analysis, top: int | None) -> list[Keyword]:
    if not len(analysis.noun_phrases):
        return []
    label, weigh = WEIGHTINGS[weighting]
    problem = problem_for(analysis, analysis.shared(weigh))
    count = top or _NATURAL_COUNT
    if selection == "ilp":
        costs = parameters().lambdas[weighting] * analysis.shared(length_costs)
        choice = select_by_ilp(problem, count, costs)
    else:
        choice = (select_by_sum if selection == "sum" else select_by_norm)(problem, count)
    keywords = as_keywords(analysis, choice)
    if analysis.context.explain:
        chosen = analysis.noun_phrases.reading_order[choice.candidates]
        return with_word_ranks(analysis, keywords, chosen, problem.weights, f"by {label} weight")
    return keywords


BOUDIN_METHODS = [
    Method(
        id=f"{weighting}-{selection}",
        label=f"{weighting_label} {selection_label}",
        summary=summary.format(weighting_label),
        run=partial(_run, weighting, selection),
        by_default=(weighting, selection) == ("tfidf", "ilp"),
        uses_collection=weighting != "textrank",
    )
    for weighting, (weighting_label, _) in WEIGHTINGS.items()
    for selection, (selection_label, summary) in SELECTIONS.items()
]
