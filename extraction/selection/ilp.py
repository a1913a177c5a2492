"""Boudin's integer linear programme: the set of candidates that covers the most word weight."""

from collections import defaultdict

import numpy as np

from extraction.arrays import Floats, Indices, best_first
from extraction.selection.problem import Choice, Problem
from extraction.selection.pruning import worth_solving

# A cost that grows with a candidate's number. It decides ties, and is too small to do more.
_TIE_BREAK = 1e-5
# Prose needs one branch. A list of equally frequent names in random teams can need far more,
# and gets the best set found. Unlike a time limit, this stops at the same point on every run.
_MOST_BRANCHES = 100


def select_by_ilp(problem: Problem, count: int, costs: Floats) -> Choice:
    """Maximise the weight of the distinct words of at most `count` candidates, less their costs."""
    if not len(costs):
        return Choice(np.empty(0, np.intp), np.empty(0))
    problem, count = problem.without_repeated_words(), min(count, len(costs))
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
    # A word of one candidate alone is covered exactly when that is chosen: it needs no variable.
    own_values = (problem.sums(problem.weights * ~problem.is_shared) - costs) / scale
    own_values -= _TIE_BREAK * np.arange(1, len(costs) + 1) / len(costs)

    programme = pulp.LpProblem("keyphrases", pulp.LpMaximize)
    taken = [programme.add_variable(f"c{j:06}", cat=pulp.LpBinary) for j in range(len(costs))]
    objective = list(zip(taken, own_values.tolist(), strict=True))
    holders = defaultdict(list)
    for word, candidate in zip(problem.words.tolist(), problem.owners.tolist(), strict=True):
        holders[word].append(taken[candidate])
    for word in problem.is_shared.nonzero()[0].tolist():
        # Weights are never negative, so the optimum itself raises this to 1 whenever it may,
        # and the paper's other consistency constraint is not needed.
        covered = programme.add_variable(f"x{word:06}", 0, 1)
        objective.append((covered, problem.weights[word] / scale))
        programme += covered <= pulp.lpSum(holders[word])
    programme += pulp.lpSum(taken) <= count
    programme += pulp.LpAffineExpression(objective)
    solver = pulp.HiGHS(
        msg=False,
        threads=1,
        gapRel=0,
        gapAbs=0,
        mip_max_nodes=_MOST_BRANCHES,
        mip_heuristic_run_feasibility_jump=False,  # it takes longer than the solving itself
    )
    # The steps of `programme.solve`, whose last fails on the status that the branch limit gives.
    solver.createAndConfigureSolver(programme)
    solver.buildSolverModel(programme)
    solver.callSolver(programme)
    values = np.array(programme.solverModel.getSolution().col_value)
    return (values[[variable.index for variable in taken]] > 0.5).nonzero()[0]
