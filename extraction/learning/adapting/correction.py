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
    wholes = [lesson for lesson in lessons if not lesson.is_page]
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
    # The lessons' rows are used where they lie: one matrix of them all would double the memory.
    remembered = np.concatenate(recalled)
    blocks = [lesson.traits for lesson in lessons]
    bounds = np.cumsum([len(block) for block in blocks])[:-1]

    def weigh_rows(amounts: Matrix) -> Floats:
        parts = zip(np.split(amounts, bounds), blocks, strict=True)
        return np.append(sum(part @ block for part, block in parts), amounts @ remembered).astype(
            float
        )

    means = weigh_rows(np.ones(len(start), np.float32)) / len(start)
    means[0] = 0
    squares = np.append(
        sum(np.square(block).sum(axis=0, dtype=float) for block in blocks),
        np.square(remembered).sum(axis=0),
    )
    spreads = np.sqrt(np.maximum(squares / len(start) - means**2, 0))
    scales = 1 / np.maximum(spreads, _LEAST_SPREAD)
    scales[: len(_FREEDOM_OF_FIRST)] *= _FREEDOM_OF_FIRST
    scales[-RECALL_SIZE:] *= _FREEDOM_OF_MEMORY

    def weights_at(steps: Floats) -> Matrix:
        """Steps are taken on centred, scaled columns. The constant makes up for the centring."""
        weights = steps * scales
        weights[0] -= weights @ means
        return weights.astype(np.float32)

    def loss_and_slope(steps: Floats) -> tuple[float, Floats]:
        weights = weights_at(steps)
        log_odds = start + remembered @ weights[-RECALL_SIZE:]
        log_odds += np.concatenate([block @ weights[:-RECALL_SIZE] for block in blocks])
        loss = importance @ (np.logaddexp(0, log_odds) - log_odds * labels)
        errors = importance * (probability(log_odds) - labels)
        slope = (weigh_rows(errors.astype(np.float32)) - errors.sum() * means) * scales
        return loss + _PENALTY * steps @ steps / 2, slope + _PENALTY * steps

    options = {"maxiter": _MOST_STEPS}
    found = minimize(
        loss_and_slope, np.zeros(len(scales)), jac=True, method="L-BFGS-B", options=options
    )
    return weights_at(found.x)
