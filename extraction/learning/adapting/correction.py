"""Fit the correction: a logistic regression that starts from the built-in model's log odds."""

from collections.abc import Mapping, Sequence

import numpy as np

from extraction.arrays import Floats
from extraction.learning.adapting.lessons import Lesson
from extraction.learning.memory import RECALL_SIZE, Memory, memories_without
from extraction.learning.model import Adaptation
from extraction.learning.network import Matrix, probability

# Chosen by adapting to each training book a model that had not seen it.
_PENALTY = 300
_LEAST_SPREAD = 0.15
_MOST_STEPS = 50
# Weights that need less evidence than the rest to move: the constant, the built-in model's own
# log odds, bold type, and the collection's memory.
_FREEDOM_OF_FIRST = (30, 6, 6)
_FREEDOM_OF_MEMORY = 3


def fit_adaptation(lessons: Sequence[Lesson], folds: Mapping[str, int]) -> Adaptation:
    wholes = [lesson for lesson in lessons if lesson.whole]
    experiences = [lesson.experience for lesson in wholes]
    memory = Memory.of(experiences)
    memories = memories_without(experiences, [folds[lesson.group] for lesson in wholes])
    weights: dict[str, Matrix] = {}
    for length in sorted({lesson.length for lesson in lessons}):
        alike = [lesson for lesson in lessons if lesson.length is length]
        recalled = [
            memories.get(folds[lesson.group], memory).recall(lesson.experience.keys)
            for lesson in alike
        ]
        weights[length] = _regress(alike, recalled)
    return Adaptation(weights, memory)


def _regress(lessons: Sequence[Lesson], recalled: Sequence[Matrix]) -> Matrix:
    from scipy.optimize import minimize  # slow to import, and every worker loads this module

    start = np.concatenate([lesson.log_odds for lesson in lessons])
    labels = np.concatenate([lesson.experience.labels for lesson in lessons])
    importance = np.concatenate([lesson.weights for lesson in lessons])
    design = np.empty((len(start), lessons[0].traits.shape[1] + RECALL_SIZE), np.float32)
    np.concatenate([lesson.traits for lesson in lessons], out=design[:, :-RECALL_SIZE])
    np.concatenate(recalled, out=design[:, -RECALL_SIZE:])

    means = design.mean(axis=0, dtype=float)
    means[0] = 0
    design -= means.astype(np.float32)
    spreads = np.sqrt(np.einsum("ij,ij->j", design, design) / len(design))
    scales = 1 / np.maximum(spreads, _LEAST_SPREAD)
    scales[: len(_FREEDOM_OF_FIRST)] *= _FREEDOM_OF_FIRST
    scales[-RECALL_SIZE:] *= _FREEDOM_OF_MEMORY

    def loss_and_slope(steps: Floats) -> tuple[float, Floats]:
        log_odds = start + design @ (steps * scales).astype(np.float32)
        loss = importance @ (np.logaddexp(0, log_odds) - log_odds * labels)
        errors = (importance * (probability(log_odds) - labels)).astype(np.float32)
        return loss + _PENALTY * steps @ steps / 2, errors @ design * scales + _PENALTY * steps

    options = {"maxiter": _MOST_STEPS}
    found = minimize(
        loss_and_slope, np.zeros(len(scales)), jac=True, method="L-BFGS-B", options=options
    )
    weights = found.x * scales
    weights[0] -= weights @ means
    return weights.astype(np.float32)
