"""A printed number never fails, shows no noise, and is true as it reads."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.quantity import Basis, Quantity, bracketed, probability, side_by_side, typable
from explorer.core.trials.estimates import simulated_share

NUMBER = r"-?[\d,]+(\.\d+)?(e[+-]\d+)?"
FIGURE = re.compile(rf"([<>] )?{NUMBER}( ± {NUMBER})?%?|−?∞|undefined|unknown")
SIZES = st.floats(-14, 12).map(lambda power: 10**power)
VALUES = st.one_of(
    SIZES, SIZES.map(lambda size: -size), st.floats(0, 1), SIZES.map(lambda s: 1 - s)
)
DIGITS = st.integers(1, 8)
many = settings(max_examples=400)


def claim(figure):
    """The interval in which a reader would place the value."""
    scale = Fraction(1, 100) if figure.endswith("%") else 1
    parts = figure.lstrip("<> ").rstrip("%").replace(",", "").split(" ± ")
    number = Fraction(parts[0]) * scale
    if figure[0] in "<>":
        return (-np.inf, number) if figure[0] == "<" else (number, np.inf)
    spread = Fraction(parts[1]) * scale if len(parts) > 1 else 0
    return number - spread, number + spread


@many
@given(
    st.floats(),
    st.sampled_from(Basis),
    st.none() | st.floats(),
    st.booleans(),
    st.booleans(),
    DIGITS,
)
def test_any_number_prints(value, basis, error, limit, percent, digits):
    figure = Quantity(value, basis, error, limit).figure(percent, digits)
    assert FIGURE.fullmatch(figure)
    assert not re.search(r"-0(\.0*)?(?![.\d])|e-\d+%|± 0%?$", figure)


@many
@given(VALUES, st.just(0) | SIZES, st.booleans(), DIGITS)
def test_bounds_and_limits_hold_as_printed(value, error, percent, digits):
    slack = 1.1e-12 * abs(value) + 1e-14 * error
    highest = min(value + error, 1) if percent and value <= 1 else value + error
    for upper in (
        Quantity(value, Basis.UPPER_BOUND, error),
        Quantity(value, Basis.EXACT, error, True),
    ):
        assert claim(upper.figure(percent, digits))[0] >= highest - slack
    lower = Quantity(value, Basis.LOWER_BOUND, error)
    assert claim(lower.figure(percent, digits))[1] <= value - error + slack


@many
@given(VALUES, st.floats(1e-9, 2), st.booleans(), DIGITS)
def test_a_bracket_holds_as_printed(value, width, percent, digits):
    other = value * (1 + width)
    low, high = claim(bracketed(value, other).figure(percent, digits))
    slack = 1e-13 * abs(other)
    assert low - slack <= min(value, other) and max(value, other) <= high + slack


@many
@given(st.floats(1e-4, 0.99), SIZES, DIGITS)
def test_an_exact_value_prints_only_digits_that_are_right(value, error, digits):
    figure = Quantity(value, Basis.EXACT, error).figure(digits=digits)
    low, high = claim(figure)
    unit = 10.0 ** -len(figure.partition(".")[2]) if low == high else 0
    assert low - unit <= (value - error) * (1 + 1e-13) or figure.startswith("<")
    assert (value + error) * (1 - 1e-13) <= high + unit


@pytest.mark.parametrize(
    ("quantity", "percent", "figure"),
    [
        (Quantity(0.1, Basis.UPPER_BOUND), True, "10%"),
        (Quantity(0.29549, Basis.SIMULATED, 0.0021), True, "29.5 ± 0.3%"),
        (Quantity(0.06658, Basis.SIMULATED, 5e-18), False, "0.0666"),
        (Quantity(0.06658, Basis.SIMULATED, 5e-9), False, "0.066580 ± 0.000001"),
        (Quantity(-0.0, Basis.OBSERVED), False, "0"),
        (probability(3.25e-19), False, "< 1e-12"),
        (Quantity(6.97e-10, Basis.EXACT), True, "< 0.0000001%"),
        (Quantity(0.99996, Basis.EXACT), True, "> 99.9%"),
        (Quantity(1.0, Basis.EXACT), True, "100%"),
        (simulated_share(0, 20_000), True, "< 0.02%"),
        (simulated_share(20_000, 20_000), True, "> 99.98%"),
        (bracketed(2e-16, -1e-16), True, "< 0.0000001%"),
        (Quantity(np.int64(12345), Basis.EXACT), False, "12,345"),
        (Quantity(2**2000, Basis.EXACT), False, "1.15e+602"),
    ],
)
def test_known_figures(quantity, percent, figure):
    assert quantity.figure(percent) == figure


@given(st.floats(1e-4, 0.99), st.sampled_from([0, 1e-15, 1e-9, 1e-5, 1e-3]), st.booleans())
def test_compared_figures_differ_just_when_the_values_do(value, gap, limit):
    first, second = (
        Quantity(value, Basis.EXACT, limit=limit),
        Quantity(value * (1 + gap), Basis.EXACT),
    )
    one, other = side_by_side(first, second, percent=True)
    assert (one == other) == (gap < 1e-12)


@given(VALUES, SIZES)
def test_a_typable_number_works(value, room):
    assert value - room <= typable(value, lambda x: value - room <= x <= value) <= value
