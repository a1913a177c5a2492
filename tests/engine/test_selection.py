from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.selection import ilp
from extraction.selection.ilp import select_by_ilp, solve
from extraction.selection.problem import Problem
from extraction.selection.pruning import worth_solving
from extraction.selection.ranking import select_by_norm, select_by_sum

# The talk's example.
WORDS = {"olympic": 5, "game": 1, "100-meter": 2, "dash": 2}
PHRASES = ["olympic", "olympic game", "100-meter dash"]


def problem_of(weights, phrases):
    return Problem(
        np.array(weights, float),
        np.array([word for phrase in phrases for word in phrase], np.intp),
        np.array([len(phrase) for phrase in phrases], np.intp),
    )


OLYMPICS = problem_of(
    list(WORDS.values()),
    [[list(WORDS).index(word) for word in phrase.split()] for phrase in PHRASES],
)


def names(choice):
    return [PHRASES[candidate] for candidate in choice.candidates]


def test_sum_drops_a_phrase_inside_a_better_one():
    choice = select_by_sum(OLYMPICS, 3)
    assert names(choice) == ["olympic game", "100-meter dash"]
    assert choice.scores.tolist() == [6, 4]


def test_norm_divides_by_length():
    choice = select_by_norm(OLYMPICS, 2)
    assert names(choice) == ["olympic", "olympic game"]
    assert choice.scores.tolist() == [5, 3]


@pytest.mark.parametrize(
    ("cost_of_second_word", "expected"),
    [(0, ["olympic game", "100-meter dash"]), (2, ["olympic", "100-meter dash"]), (5, ["olympic"])],
)
def test_ilp_counts_each_word_once_and_pays_for_length(cost_of_second_word, expected):
    assert (
        names(select_by_ilp(OLYMPICS, 2, cost_of_second_word * (OLYMPICS.lengths - 1.0)))
        == expected
    )


def test_the_best_one_is_not_part_of_the_best_two():
    problem = problem_of([2, 3, 3, 2], [[0, 1], [1, 2], [2, 3]])
    assert select_by_ilp(problem, 1, np.zeros(3)).candidates.tolist() == [1]
    assert select_by_ilp(problem, 2, np.zeros(3)).candidates.tolist() == [0, 2]


def test_ties_go_to_the_earlier_candidate():
    problem = problem_of([1] * 6, [[word] for word in range(6)])
    assert select_by_ilp(problem, 3, np.zeros(6)).candidates.tolist() == [0, 1, 2]


def test_no_candidates():
    nothing = problem_of([], [])
    for choice in (
        select_by_sum(nothing, 5),
        select_by_norm(nothing, 5),
        select_by_ilp(nothing, 5, np.zeros(0)),
    ):
        assert choice.candidates.tolist() == []


@st.composite
def instances(draw):
    weights = draw(st.lists(st.integers(0, 12), min_size=1, max_size=9))
    phrase = st.lists(st.integers(0, len(weights) - 1), min_size=1, max_size=4)
    phrases = draw(st.lists(phrase, min_size=1, max_size=12))
    costs = [draw(st.integers(0, 12)) / 2 for _ in phrases]
    return weights, phrases, np.array(costs), draw(st.integers(1, 5))


@settings(max_examples=300)
@given(instances())
def test_ilp_equals_brute_force_with_and_without_pruning(instance):
    weights, phrases, costs, count = instance

    def objective(chosen):
        assert len(chosen) <= count
        covered = {word for candidate in chosen for word in phrases[candidate]}
        return sum(weights[word] for word in covered) - sum(costs[j] for j in chosen)

    subsets = (combinations(range(len(phrases)), size) for size in range(count + 1))
    best = max(objective(chosen) for of_size in subsets for chosen in of_size)
    problem = problem_of(weights, phrases)
    assert objective(select_by_ilp(problem, count, costs).candidates) == best
    assert objective(solve(problem.without_repeated_words(), costs, count)) == best


def test_pruning_leaves_few_of_many_tied_candidates():
    problem = problem_of([50] + [1] * 5000, [[0, word] for word in range(1, 5001)])
    assert worth_solving(problem, np.zeros(5000), 3).tolist() == [0, 1, 2]


def test_pruning_leaves_few_of_a_long_chain_of_tied_candidates():
    problem = problem_of([1] * 5000, [[word, (word + 1) % 5000] for word in range(5000)])
    assert len(worth_solving(problem, np.zeros(5000), 3)) < 20
    assert select_by_ilp(problem, 3, np.zeros(5000)).candidates.tolist() == [0, 2, 4]


@pytest.mark.parametrize("seed", range(20))
def test_pruning_keeps_an_optimum_among_many_ties(seed):
    random = np.random.default_rng(seed)
    weights, costs = random.integers(1, 3, 40), random.integers(0, 2, 80) / 2
    phrases = np.array([random.choice(40, 2, replace=False) for _ in costs])
    problem, count = problem_of(weights, phrases), 2 + seed % 4
    pruned, whole = (
        weights[np.unique(phrases[chosen])].sum() - costs[chosen].sum()
        for chosen in (select_by_ilp(problem, count, costs)[0], solve(problem, costs, count))
    )
    assert pruned == whole


def test_a_search_that_is_cut_short_gives_the_same_good_set_every_time(monkeypatch):
    monkeypatch.setattr(ilp, "_MOST_BRANCHES", 1)
    random = np.random.default_rng(0)
    teams = np.array([random.choice(32, 4, replace=False) for _ in range(40)])
    first, second = (
        select_by_ilp(problem_of([1] * 32, teams), 8, np.zeros(40)).candidates for _ in range(2)
    )
    assert first.tolist() == second.tolist()
    assert len(first) == 8
    assert len(np.unique(teams[first])) >= 28
