import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from explorer import InputError, beta_law, pareto_law, risk_bound, risk_interval
from explorer.core.risk.bounds import compression_bound, discarding_bound


def log_sum(n, k, risk, first, last):
    """The log of the sum of C(i, k) (1 - risk)^(i - n) / C(n, k), term by term."""
    i = np.arange(first, last + 1)
    falling = special.gammaln(i + 1) - special.gammaln(i - k + 1)
    terms = falling - math.lgamma(n + 1) + math.lgamma(n - k + 1) + (i - n) * math.log1p(-risk)
    return special.logsumexp(terms) if len(i) else -np.inf


def interval_equation(n, k, delta, risk):
    near, far = log_sum(n, k, risk, k, n - 1), log_sum(n, k, risk, n + 1, 4 * n)
    return np.logaddexp(near - math.log(2 * n), far - math.log(6 * n)) + math.log(delta)


def assert_roots(n, k, confidence):
    delta, (low, high) = 1 - confidence, risk_interval(n, k, confidence)
    bound = risk_bound(n, k, confidence)
    assert 0 <= low <= k / n <= bound <= high <= 1
    for risk, equation in [
        (bound, lambda e: log_sum(n, k, e, k, n - 1) + math.log(delta / n)),
        (high, lambda e: interval_equation(n, k, delta, e)),
    ]:
        if k < n:
            assert equation(risk * (1 - 1e-8)) < 0
            assert risk > 1 - 2e-8 or equation(risk * (1 + 1e-8)) > 0
    if low:
        assert interval_equation(n, k, delta, low) == pytest.approx(0, abs=1e-7)
    else:
        assert interval_equation(n, k, delta, 0) <= 1e-12


@pytest.mark.parametrize(
    ("n", "k", "delta", "bound", "interval"),
    [
        (20, 3, 0.05, 0.4350934805, (0, 0.4662833343)),
        (500, 10, 1e-3, 0.0563982271, (0.0032848411, 0.0585088757)),
        (2000, 0, 1e-6, 0.0082766040, (0, 0.0086416433)),
    ],
)
def test_reference_values(n, k, delta, bound, interval):
    assert risk_bound(n, k, 1 - delta) == pytest.approx(bound, abs=5e-11)
    assert risk_interval(n, k, 1 - delta) == pytest.approx(interval, abs=5e-11)


@given(st.integers(1, 3000), st.floats(0, 1), st.sampled_from([0.01, 0.5, 0.95, 1 - 1e-12]))
def test_the_bounds_solve_the_published_equations(n, share, confidence):
    assert_roots(n, round(n * share**2), confidence)


@pytest.mark.parametrize("k", [0, 13, 5000, 199_999, 200_000])
def test_the_largest_cloud(k):
    assert_roots(200_000, k, 0.95)


def test_the_bound_rises_with_k_and_lies_above_the_beta_quantile():
    bounds = [risk_bound(40, k) for k in range(41)]
    assert (np.diff(bounds) > 0).all()
    assert all(bounds[k] > beta_law(40, k).ppf(0.95) for k in range(1, 41))
    assert bounds[-1] == risk_bound(0, 0) == 1
    assert risk_interval(0, 0) == (0, 1)


def test_the_exact_pareto_law_keeps_the_bound():
    assert all(pareto_law(20, k).sf(risk_bound(20, k)) < 0.05 for k in range(1, 21))


def test_generic_discarding_multiplies_the_tail():
    risk = discarding_bound(50, 2, 6)
    assert risk == pytest.approx(0.300417, abs=5e-7)
    assert math.comb(7, 6) * stats.binom.cdf(7, 50, risk) == pytest.approx(0.05)


def test_stable_compression_is_never_clipped():
    assert compression_bound(364, 3) > 1 > compression_bound(365, 3)
    term = 2 * 7 + math.log(4 * math.e / 0.01)
    expected = 5 / 9000 + math.sqrt(72 * 5 / 9000**2 * term) + 32 / 9000 * term
    assert compression_bound(9000, 7, 5, 0.99) == pytest.approx(expected)


@pytest.mark.parametrize("bound", [risk_bound, risk_interval])
@pytest.mark.parametrize(
    "arguments",
    [(20, 21), (-1, 0), (20, -1), (20.5, 3), (20, 3, 1), (20, 3, 95), (20, 3, math.nan)],
)
def test_bad_input_is_refused(bound, arguments):
    with pytest.raises(InputError):
        bound(*arguments)
