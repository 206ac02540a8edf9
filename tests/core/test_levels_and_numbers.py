from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, fullcp, pareto
from explorer.core.ranks import points_needed, vote_rank


@given(st.integers(0, 10_000), st.integers(1, 999))
def test_ranks_use_the_decimal_as_typed(count, thousandths):
    epsilon = thousandths / 1000
    assert vote_rank(count, epsilon) == (count + 1) * thousandths // 1000
    assert (vote_rank(count, epsilon) > 0) == (count >= points_needed(epsilon))


def test_scores_1_to_20_have_threshold_19():
    assert sorted(range(1, 21))[-vote_rank(20, 0.1)] == 19


def test_a_missing_value_in_a_nullable_column_names_its_row():
    table = pd.DataFrame({"x": pd.array([1, None, 3], "Int64"), "y": [1.0, 2.0, 3.0]})
    with pytest.raises(InputError, match="Row 1"):
        pareto(table)


def test_a_level_may_be_a_fraction():
    assert "ε = 0.1 needs 9 points" in fullcp([(0, 0), (1, 1)], Fraction(1, 10)).note
