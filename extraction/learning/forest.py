"""Boosted trees that ask one question at each depth, so that a leaf's number is their answers.

They find thresholds and exceptions that the network smooths over. The shape is that of CatBoost's
oblivious trees (Prokhorenkova et al., 2018), which takes three array operations to evaluate.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Indices, Mask
from extraction.learning.network import Matrix, probability

DEPTH = 5

_QUESTIONS_TRIED = 96
_QUANTILES = np.linspace(0, 1, 17)
_PENALTY = 20
_SURE_ERROR, _LEAST_CHANCE = 0.25, 0.1


class Forest(NamedTuple):
    columns: Indices
    """A row for each depth and a column for each tree, as `thresholds` has."""
    thresholds: Matrix
    leaves: Matrix
    """A row for each tree."""

    def log_odds(self, values: Matrix) -> Matrix:
        answers = values.T[self.columns] > self.thresholds[:, :, None]
        firsts = np.arange(0, self.leaves.size, 2**DEPTH)[:, None]
        return self.leaves.take(firsts + _leaf_numbers(answers)).sum(axis=0)

    def scaled(self, factor: float) -> "Forest":
        return self._replace(leaves=self.leaves * np.float32(factor))


def grow(
    values: Matrix, labels: Mask, weights: Matrix, start: Matrix, trees: int, rate: float
) -> Forest:
    """Trees whose sum corrects the log odds `start`. Seeded."""
    random, by_column = np.random.default_rng(0), np.ascontiguousarray(values.T)
    all_columns, all_thresholds = _questions(by_column, labels)
    log_odds, grown = start.astype(np.float32), []
    for _ in range(trees):
        chances = probability(log_odds)
        errors = labels - chances
        slopes = weights * np.array([errors, chances * (1 - chances)])
        # Questions are chosen on a sample that favours the terms which are still misjudged.
        shares = (np.abs(errors) / _SURE_ERROR).clip(_LEAST_CHANCE, 1)
        rows = (random.random(len(shares), np.float32) < shares).nonzero()[0]
        tried = random.integers(len(all_columns), size=_QUESTIONS_TRIED)
        answers = [by_column[all_columns[one]].take(rows) > all_thresholds[one] for one in tried]
        chosen = tried[_best_questions(np.array(answers), slopes[:, rows] / shares[rows])]

        columns, thresholds = all_columns[chosen], all_thresholds[chosen]
        numbers = _leaf_numbers(by_column[columns] > thresholds[:, None])
        slope, curvature = (np.bincount(numbers, each, 2**DEPTH) for each in slopes)
        leaves = (rate * slope / (curvature + _PENALTY)).astype(np.float32)
        log_odds += leaves.take(numbers)
        grown.append((columns, thresholds, leaves))
    columns, thresholds, leaves = map(np.array, zip(*grown, strict=True))
    return Forest(columns.T, thresholds.T, leaves)


def _leaf_numbers(answers: Mask) -> np.ndarray:
    numbers = np.zeros(answers.shape[1:], np.uint8)
    for answer in answers:
        numbers += numbers + answer
    return numbers


def _questions(by_column: Matrix, labels: Mask) -> tuple[Indices, Matrix]:
    """Columns and thresholds to choose from: halfway between the values that subjects take."""
    found = [(0, np.float32(0))]  # so that there is one even if no column varies
    for column, values in enumerate(by_column):
        marks = np.quantile(values[labels] if labels.any() else values, _QUANTILES, method="lower")
        marks = np.unique([values.min(), *marks, values.max()]).astype(np.float32)
        if len(middles := (marks[1:] + marks[:-1]) / 2):
            # Repeated, so that a yes-or-no column is tried as often as any other.
            found += [(column, middle) for middle in np.resize(middles, len(_QUANTILES) + 1)]
    columns, thresholds = zip(*found, strict=True)
    return np.array(columns), np.array(thresholds)


def _best_questions(answers: Mask, slopes: Matrix) -> list[int]:
    """Depth by depth, the question that lowers the loss most, summed over the leaves so far."""
    as_numbers, terms = answers.astype(np.float32), np.arange(answers.shape[1])
    chosen: list[int] = []
    for depth in range(DEPTH):
        by_leaf = np.zeros((len(terms), 2**depth, 2), np.float32)
        by_leaf[terms, _leaf_numbers(answers[chosen])] = slopes.T
        yes = np.tensordot(as_numbers, by_leaf, 1)
        sides = np.concatenate((yes, by_leaf.sum(axis=0) - yes), axis=1)
        chosen.append((sides[..., 0] ** 2 / (sides[..., 1] + _PENALTY)).sum(axis=1).argmax())
    return chosen
