"""`var`, `interval` and `rvs`, against SciPy and the moments that the profile gives."""

import numpy as np
import pytest
from scipy import stats

from explorer import InputError, beta_law, pareto_law
from explorer.core import risk
from explorer.core.risk.profiles import acceptance_moment, pareto_profile


@pytest.mark.parametrize(("n", "k"), [(1, 1), (20, 3), (20, 20), (10**7, 1), (10**6, 5000)])
def test_the_beta_law_agrees_with_scipy(n, k):
    law, reference = beta_law(n, k), stats.beta(float(k), n - k + 1.0)
    assert law.var() == pytest.approx(reference.var(), rel=1e-8, abs=0)
    assert law.interval(0.9) == pytest.approx(reference.interval(0.9), rel=1e-8, abs=0)


@pytest.mark.parametrize(("n", "k"), [(1, 1), (20, 3), (300, 12)])
def test_the_staircases_variance_follows_from_its_profile(n, k):
    first, second = acceptance_moment(pareto_profile, n, k, [1, 2])
    assert pareto_law(n, k).var() == pytest.approx(second - first**2, rel=1e-7, abs=0)


def test_draws_follow_the_law_and_the_seed():
    law = risk.envelope_law(20)
    draws = law.rvs(30_000, random_state=1)
    literal = 1 - np.random.default_rng(2).random((30_000, 20, 2)).max(axis=1).prod(axis=1)
    assert stats.ks_2samp(draws, literal).pvalue > 0.01
    assert law.rvs((2, 3), random_state=1).ravel() == pytest.approx(draws[:6])
    assert np.ndim(law.rvs()) == 0 and law.rvs(0).shape == (0,)


@pytest.mark.parametrize(
    "call",
    [
        lambda law: law.rvs(-1),
        lambda law: law.rvs(10**9),
        lambda law: law.rvs((10**5, 10**5)),
        lambda law: law.rvs(3, random_state=-1),
        lambda law: law.rvs(3, random_state="a"),
        lambda law: law.interval(95),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call(beta_law(20, 3))


def test_a_cached_law_cannot_be_changed():
    with pytest.raises(AttributeError):
        pareto_law(20, 3).error = 0.5
