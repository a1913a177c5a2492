import numpy as np
import pytest

from extraction.learning.forest import Forest, grow
from extraction.learning.network import probability


def test_a_leaf_is_numbered_by_its_answers_from_the_top():
    columns = np.array([[0], [1], [0], [1], [0]])
    thresholds = np.array([[0.5], [0.5], [1.5], [1.5], [2.5]])
    forest = Forest(columns, thresholds, np.arange(32.0)[None])
    values = np.array([[0.0, 0], [1, 0], [0, 2], [3, 1]])
    assert forest.log_odds(values).tolist() == [0b00000, 0b10000, 0b01010, 0b11101]
    assert forest.scaled(0.5).log_odds(values)[1] == 8


def test_trees_learn_a_rule_that_no_line_can_draw():
    values = np.random.default_rng(0).normal(size=(6000, 4)).astype(np.float32)
    labels = (values[:, 0] > 0.5) ^ (values[:, 2] > 0)
    ones = np.ones(4000, np.float32)
    forest = grow(values[:4000], labels[:4000], ones, 0 * ones, trees=40, rate=0.3)
    chances = probability(forest.log_odds(values[4000:]))
    assert np.mean((chances > 0.5) == labels[4000:]) > 0.93


@pytest.mark.parametrize("subjects", [0, 100])
def test_columns_that_never_vary_leave_the_share_of_subjects(subjects):
    values, ones = np.ones((1000, 3), np.float32), np.ones(1000, np.float32)
    forest = grow(values, np.arange(1000) < subjects, ones, 0 * ones, trees=60, rate=0.5)
    assert probability(forest.log_odds(values[:1])) == pytest.approx(subjects / 1000, abs=0.01)
