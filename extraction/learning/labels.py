"""Which of a document's terms are its subjects. Only training may ask."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Indices, Mask, look_up
from extraction.evaluation import METRICS, Counts, Gold, evaluate
from extraction.learning.terms import Terms

CUT = 15
"""The number of keywords at which training is judged."""


def label_terms(terms: Terms, gold: Gold) -> Mask:
    """The terms that match a subject.

    Stems decide only when nothing matches exactly, and then for the commonest term alone: the
    subject "socialization" must not teach the model to suggest "social".
    """
    candidates = terms.candidates
    starts, stops = candidates.starts, candidates.starts + candidates.lengths
    labels = np.zeros(len(candidates), bool)
    matched = np.zeros(len(gold.subjects), bool)
    for level in (gold.level(stemmed=False), gold.level(stemmed=True)):
        if not len(level):
            break
        keys = level.tokens.phrase_keys(starts, stops)
        order = np.lexsort((-candidates.phrases.counts, keys))
        rows, found = look_up(keys[order], level.phrases.keys)
        subjects = np.take(level.sources, level.owners)
        found &= (level.owners >= 0) & ~matched[subjects]
        labels[order[rows[found]]] = matched[subjects[found]] = True
    return labels[terms.numbers]


def score_terms(terms: Terms, chosen: Indices, gold: Gold) -> Counts:
    """The chosen terms against the subjects, matched by stem as the summary does."""
    return evaluate(gold, {"": terms.spell(chosen)}).at("", stemmed=True)


def f_score(counts: Sequence[Counts]) -> float:
    """Micro-averaged, from 0 to 1."""
    return METRICS["f"].of(Counts(*np.sum(counts, axis=0).tolist())) or 0.0
