"""Boudin's integer linear programme: the set of candidates that covers the most word weight."""

import numpy as np

from extraction.arrays import Floats, Indices, best_first
from extraction.selection.problem import Choice, Problem
from extraction.selection.pruning import worth_solving

# A cost that grows with a candidate's number. It decides ties, and is too small to do more.
_TIE_BREAK = 1e-5


def select_by_ilp(problem: Problem, count: int, costs: Floats) -> Choice:
    """Maximise the weight of the distinct words of at most `count` candidates, less their costs."""
    if not len(costs):
        return Choice(np.empty(0, np.intp), np.empty(0))
    problem = problem.without_repeated_words()
    kept = worth_solving(problem, costs, count)
    chosen = kept[solve(problem.only(kept), costs[kept], count)]
    scores = (problem.sums(problem.weights) - costs)[chosen]
    order = best_first(scores)
    return Choice(chosen[order], scores[order])


def solve(problem: Problem, costs: Floats, count: int) -> Indices:
    """The candidates of an optimum, ascending. No candidate may repeat a word."""
    import pulp  # slow to import, and only this method needs it

    if not len(costs):
        return np.empty(0, np.intp)
    scale = problem.weights.max() or 1
    is_shared = np.bincount(problem.words, minlength=len(problem.weights)) > 1
    # A word of one candidate alone is covered exactly when that is chosen: it needs no variable.
    own_values = (problem.sums(problem.weights * ~is_shared) - costs) / scale
    own_values -= _TIE_BREAK * np.arange(1, len(costs) + 1) / len(costs)

    programme = pulp.LpProblem("keyphrases", pulp.LpMaximize)
    taken = [programme.add_variable(f"c{j:06}", cat=pulp.LpBinary) for j in range(len(costs))]
    objective = list(zip(taken, own_values.tolist(), strict=True))
    for word in is_shared.nonzero()[0].tolist():
        # Weights are never negative, so the optimum itself raises this to 1 whenever it may,
        # and the paper's other consistency constraint is not needed.
        covered = programme.add_variable(f"x{word:06}", 0, 1)
        objective.append((covered, problem.weights[word] / scale))
        programme += covered <= pulp.lpSum(taken[j] for j in problem.owners[problem.words == word])
    programme += pulp.lpSum(taken) <= count
    programme += pulp.LpAffineExpression(objective)
    programme.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, gapAbs=0))
    return np.array([j for j, variable in enumerate(taken) if variable.value() > 0.5], np.intp)
