from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, fullcp, pareto
from explorer.core.quantity import Basis, Quantity, bracketed
from explorer.core.ranks import points_needed, vote_rank


@given(st.integers(0, 10_000), st.integers(1, 999))
def test_ranks_use_the_decimal_as_typed(count, thousandths):
    epsilon = thousandths / 1000
    assert vote_rank(count, epsilon) == (count + 1) * thousandths // 1000
    assert (vote_rank(count, epsilon) > 0) == (count >= points_needed(epsilon))


def test_scores_1_to_20_have_threshold_19():
    assert sorted(range(1, 21))[-vote_rank(20, 0.1)] == 19


def read(figure):
    return [float(part.replace(",", "")) for part in figure.split(" ± ")]


@given(st.floats(1e-12, 1e12), st.floats(1e-9, 1))
def test_printed_bounds_and_brackets_still_hold(value, relative_width):
    slack = 1e-14 * value
    assert read(Quantity(value, Basis.UPPER_BOUND).figure())[0] >= value - slack
    assert read(Quantity(value, Basis.LOWER_BOUND).figure())[0] <= value + slack
    high = value * (1 + relative_width)
    middle, error = read(bracketed(value, high).figure())
    assert middle - error <= value + slack and high - slack <= middle + error


@pytest.mark.parametrize(
    ("quantity", "text"),
    [
        (Quantity(0.1, Basis.UPPER_BOUND), "10% (upper bound)"),
        (Quantity(0.29549, Basis.SIMULATED, 0.0021), "29.5 ± 0.3% (simulated)"),
    ],
)
def test_a_number_names_its_basis(quantity, text):
    assert quantity.text(percent=True) == text


def test_a_missing_value_in_a_nullable_column_names_its_row():
    table = pd.DataFrame({"x": pd.array([1, None, 3], "Int64"), "y": [1.0, 2.0, 3.0]})
    with pytest.raises(InputError, match="Row 1"):
        pareto(table)


def test_a_level_may_be_a_fraction():
    assert "ε = 0.1 needs 9 points" in fullcp([(0, 0), (1, 1)], Fraction(1, 10)).note
