"""Drop the candidates that no optimum of the ILP needs, so that the solver sees a few dozen.

All three rules are exact. They take a problem in which no candidate repeats a word.
"""

import numpy as np

from extraction.arrays import Floats, Indices, group, offsets
from extraction.selection.problem import Problem

_PRICE_ROUNDS = 3
_STEPS_A_ROUND = 8
_ROUNDING_ERROR = 1e-9


def worth_solving(problem: Problem, costs: Floats, count: int) -> Indices:
    """Ascending numbers of candidates among which an optimum lies."""
    kept = _best_of_their_kind(problem, costs, count)
    problem = problem.only(kept)
    reached = _greedy_value(problem, costs[kept], count)
    for _ in range(_PRICE_ROUNDS):
        if len(kept) <= count:
            break
        hopeful = (
            _bounds(problem, costs[kept], count, reached) >= reached - _ROUNDING_ERROR
        ).nonzero()[0]
        kept, problem = kept[hopeful], problem.only(hopeful)
    return kept[_until_enough_apart(problem, costs[kept], count)]


def _best_of_their_kind(problem: Problem, costs: Floats, count: int) -> Indices:
    """Candidates with the same shared words can replace each other, so `count` of them suffice."""
    labels = np.random.default_rng(0).integers(2**64, size=len(problem.weights), dtype=np.uint64)
    kinds = group(np.add.reduceat((labels * problem.is_shared)[problem.words], problem.starts))
    values = problem.sums(problem.weights) - costs
    order = np.lexsort((-values, kinds.of))
    rank_in_kind = np.arange(len(order)) - offsets(kinds.counts)[kinds.of[order]]
    return np.sort(order[(rank_in_kind < count) & (values[order] > 0)])


def _until_enough_apart(problem: Problem, costs: Floats, count: int) -> Indices:
    """The best candidates, until so many share no word that a solution cannot touch them all.

    One that the rest of a solution leaves untouched can then replace any later candidate.
    """
    order = (costs - problem.sums(problem.weights)).argsort(kind="stable")
    touchable = (count - 1) * problem.lengths.max(initial=0)
    used: set[int] = set()
    apart = 0
    for place, candidate in enumerate(order.tolist()):
        if apart > touchable:
            return np.sort(order[:place])
        if used.isdisjoint(phrase := problem.phrase(candidate)):
            used.update(phrase)
            apart += 1
    return np.arange(len(costs))


def _greedy_value(problem: Problem, costs: Floats, count: int) -> float:
    """The objective of one good solution, which the optimum must reach."""
    uncovered, value = problem.weights.copy(), 0.0
    for _ in range(min(count, len(costs))):
        gains = problem.sums(uncovered) - costs
        best = int(gains.argmax())
        if gains[best] <= 0:
            break
        value += gains[best]
        uncovered[list(problem.phrase(best))] = 0
    return value


def _bounds(problem: Problem, costs: Floats, count: int, reached: float) -> Floats:
    """For each candidate, a value that no solution with it can exceed.

    Give each word a price between 0 and its weight. A solution is worth at most the weight above
    all prices, plus what its candidates' words cost less their own costs (a Lagrangian bound).
    Subgradient steps lower the prices of words that the best candidates share.
    """
    weights = problem.weights
    prices = weights.copy()
    bounds = np.full(len(costs), np.inf)
    for _ in range(_STEPS_A_ROUND):
        profits = problem.sums(prices) - costs
        best = np.argpartition(-profits, count - 1)[:count]
        gains = np.maximum(profits[best], 0)
        bound = (weights - prices).sum() + gains.sum()
        np.minimum(bounds, bound + np.minimum(profits - gains.min(), 0), out=bounds)

        is_taken = np.zeros(len(costs))
        is_taken[best] = gains > 0
        excess = np.bincount(problem.words, is_taken[problem.owners], len(weights)) - 1
        excess[(excess < 0) & (prices >= weights)] = 0
        if not excess.any():
            break
        prices = np.clip(prices - excess * (bound - reached) / (excess @ excess), 0, weights)
    return bounds
