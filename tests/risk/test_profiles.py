from collections import Counter
from itertools import permutations
from math import factorial

import mpmath as mp
import numpy as np
import pytest
from scipy import integrate, stats

from explorer import InputError, beta_law
from explorer.core.risk.product_laws import box_law, envelope_law
from explorer.core.risk.profiles import (
    acceptance_moment,
    box_profile,
    envelope_profile,
    pareto_profile,
)

# The boundary size of points (i, ranks[i]).
SIZES = {
    pareto_profile: lambda ranks: sum(y == max(ranks[x:]) for x, y in enumerate(ranks)),
    envelope_profile: lambda ranks: len({ranks[-1], max(ranks)}),
    box_profile: lambda ranks: len({ranks[0], ranks[-1], min(ranks), max(ranks)}),
}


@pytest.mark.parametrize("profile", SIZES)
@pytest.mark.parametrize("n", range(1, 7))
def test_profiles_count_permutations(profile, n):
    counts = Counter(map(SIZES[profile], permutations(range(n))))
    expected = [counts[k] / factorial(n) for k in range(n + 3)]
    assert profile(n, np.arange(n + 3)) == pytest.approx(expected, abs=1e-15)


def test_the_pareto_profile_is_stirlings_and_broadcasts():
    sizes, corners = [30, 60], [1, 5, 30]
    expected = [[float(abs(mp.stirling1(n, k)) / mp.factorial(n)) for k in corners] for n in sizes]
    assert pareto_profile(np.c_[sizes], corners) == pytest.approx(np.array(expected), 1e-12, 0)


def test_impossible_requests_are_refused():
    for n, k in (0, 1), (2.5, 1), (10**7, 1), (5, -1), (np.nan, 1):
        with pytest.raises(InputError):
            pareto_profile(n, k)
    with pytest.raises(InputError, match="probability 0"):
        acceptance_moment(envelope_profile, 20, 3, 1)


@pytest.mark.parametrize("n", [1, 20, 200_000])
def test_the_envelope_follows_equation_24(n):
    risks = envelope_law(n).isf([0.9, 0.05, 1e-12])
    logs = n * np.log1p(-risks)
    assert envelope_law(n).sf(risks) == pytest.approx(np.exp(logs) * (1 - logs), rel=1e-10, abs=0)


def test_the_box_is_a_product_of_two_ranges():
    side = stats.beta(19, 2)
    for risk in 0.05, 0.3, 0.8:
        inside = integrate.quad(
            lambda w, risk=risk: side.pdf(w) * side.cdf((1 - risk) / w), 1 - risk, 1, epsabs=0
        )
        assert box_law(20).sf(risk) == pytest.approx(side.cdf(1 - risk) + inside[0], 1e-8, 0)
    assert box_law(20).mean() == pytest.approx(0.181406, abs=5e-7)


def test_the_beta_tail_is_the_binomial_sum():
    assert beta_law(50, 8).sf(0.2) == pytest.approx(stats.binom.cdf(7, 50, 0.2))
    assert beta_law(50, 8).ppf(0.95) == pytest.approx(0.246935, abs=5e-7)
    assert beta_law(50, 8).mean() == pytest.approx(0.1569, abs=5e-5)
