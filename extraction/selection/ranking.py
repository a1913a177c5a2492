"""The two baselines: rank each candidate alone, and drop those inside a better one."""

import numpy as np

from extraction.arrays import Floats, best_first
from extraction.selection.problem import Choice, Problem


def select_by_sum(problem: Problem, count: int) -> Choice:
    return _best_without_redundancy(problem, problem.sums(problem.weights), count)


def select_by_norm(problem: Problem, count: int) -> Choice:
    return _best_without_redundancy(problem, problem.sums(problem.weights) / problem.lengths, count)


def _best_without_redundancy(problem: Problem, scores: Floats, count: int) -> Choice:
    chosen: list[int] = []
    covered: set[tuple[int, ...]] = set()
    for candidate in best_first(scores).tolist():
        if len(chosen) == count:
            break
        phrase = problem.phrase(candidate)
        if phrase not in covered:
            chosen.append(candidate)
            covered.update(
                phrase[start:stop] for stop in range(len(phrase) + 1) for start in range(stop)
            )
    return Choice(np.array(chosen, np.intp), scores[chosen])
