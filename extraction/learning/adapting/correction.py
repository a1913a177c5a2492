"""Fit the correction: a regression and a small forest, each from the built-in model's log odds."""

from collections.abc import Mapping, Sequence

import numpy as np

from extraction.arrays import Floats
from extraction.learning.adaptation import ORDER_TRAITS, Adaptation, Correction
from extraction.learning.adapting.lessons import Lesson
from extraction.learning.description import FEATURE_EVIDENCE
from extraction.learning.forest import Forest, grow
from extraction.learning.memory import RECALL_SIZE, Memory, memories_without
from extraction.learning.network import Matrix, probability

# These settings were chosen by adapting models to training data that they had not seen.
_PENALTY = 400
_LEAST_SPREAD = 0.15
_MOST_STEPS = 50
# The first weights need less evidence than the rest to move: the collection's memory, the
# constant, the built-in model's own log odds, bold type, and the place in the course.
_FREEDOM = (*[6] * RECALL_SIZE, 30, 6, 6, *[3] * ORDER_TRAITS)
_CONSTANT = RECALL_SIZE
_TREES, _TREE_RATE = 100, 0.12
_SHARE_OF_FOREST = 0.4


def fit_adaptation(lessons: Sequence[Lesson], folds: Mapping[str, int]) -> Adaptation:
    wholes = [lesson for lesson in lessons if not lesson.is_page]
    experiences = [lesson.experience.with_subjects(lesson.subjects) for lesson in wholes]
    memory = Memory.of(experiences)
    memories = memories_without(experiences, [folds[lesson.group] for lesson in wholes])
    corrections: dict[str, Correction] = {}
    for length in sorted({lesson.length for lesson in lessons}):
        alike = [lesson for lesson in lessons if lesson.length is length]
        recalled = [
            memories.get(folds[lesson.group], memory).recall(lesson.experience.keys)
            for lesson in alike
        ]
        problem = _Problem(alike, np.concatenate(recalled))
        corrections[length] = Correction(
            problem.regress() * (1 - _SHARE_OF_FOREST),
            problem.grow(len(FEATURE_EVIDENCE[length])).scaled(_SHARE_OF_FOREST),
        )
    return Adaptation(corrections, memory)


class _Problem:
    """The lessons' rows are used where they lie: one matrix of them would double the memory."""

    def __init__(self, lessons: Sequence[Lesson], recalled: Matrix) -> None:
        self._recalled, self._blocks = recalled, [lesson.traits for lesson in lessons]
        self._bounds = np.cumsum([len(block) for block in self._blocks])[:-1]
        self._start = np.concatenate([lesson.log_odds for lesson in lessons])
        self._labels = np.concatenate([lesson.experience.labels for lesson in lessons])
        self._importance = np.concatenate([lesson.weights for lesson in lessons])

    def grow(self, features: int) -> Forest:
        """Trees ask only of the columns that mean something one by one: up to the features."""
        width = len(_FREEDOM) - RECALL_SIZE + features
        plain = np.concatenate([block[:, :width] for block in self._blocks])
        values = np.hstack((self._recalled, plain))
        return grow(values, self._labels, self._importance, self._start, _TREES, _TREE_RATE)

    def regress(self) -> Matrix:
        from scipy.optimize import minimize  # slow to import, and every worker loads this module

        means, scales = self._means_and_scales()

        def weights_at(steps: Floats) -> Matrix:
            """Steps are taken on centred, scaled columns. The constant makes up for centring."""
            weights = steps * scales
            weights[_CONSTANT] -= weights @ means
            return weights.astype(np.float32)

        def loss_and_slope(steps: Floats) -> tuple[float, Floats]:
            log_odds = self._start + self._weigh_columns(weights_at(steps))
            loss = self._importance @ (np.logaddexp(0, log_odds) - log_odds * self._labels)
            errors = self._importance * (probability(log_odds) - self._labels)
            slope = (self._weigh_rows(errors.astype(np.float32)) - errors.sum() * means) * scales
            return loss + _PENALTY * steps @ steps / 2, slope + _PENALTY * steps

        options = {"maxiter": _MOST_STEPS}
        found = minimize(
            loss_and_slope, np.zeros(len(scales)), jac=True, method="L-BFGS-B", options=options
        )
        return weights_at(found.x)

    def _means_and_scales(self) -> tuple[Floats, Floats]:
        size = len(self._start)
        means = self._weigh_rows(np.ones(size, np.float32)) / size
        squares = np.append(
            np.square(self._recalled).sum(axis=0),
            sum(np.square(block).sum(axis=0, dtype=float) for block in self._blocks),
        )
        means[_CONSTANT] = 0
        spreads = np.sqrt(np.maximum(squares / size - means**2, 0))
        scales = 1 / np.maximum(spreads, _LEAST_SPREAD)
        scales[: len(_FREEDOM)] *= _FREEDOM
        return means, scales

    def _weigh_columns(self, weights: Matrix) -> Matrix:
        of_traits = np.concatenate([block @ weights[RECALL_SIZE:] for block in self._blocks])
        return self._recalled @ weights[:RECALL_SIZE] + of_traits

    def _weigh_rows(self, amounts: Matrix) -> Floats:
        parts = zip(np.split(amounts, self._bounds), self._blocks, strict=True)
        of_traits = sum(part @ block for part, block in parts)
        return np.append(amounts @ self._recalled, of_traits).astype(float)
