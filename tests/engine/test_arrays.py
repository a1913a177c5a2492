import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.arrays import best_first


@given(st.lists(st.integers(-3, 3)), st.none() | st.integers(0, 12))
def test_the_best_few_come_highest_first_and_ties_in_order(scores, most):
    expected = sorted(range(len(scores)), key=lambda position: -scores[position])[:most]
    assert best_first(np.array(scores, float), most).tolist() == expected
