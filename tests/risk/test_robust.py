import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from explorer import InputError, beta_law, pareto_law
from explorer.core.clouds import distribution
from explorer.core.risk.bands import BANDS, ProfileBand, profile_band, profile_sizes
from explorer.core.risk.profiles import pareto_profile
from explorer.core.risk.robust import band_needed, robust_quantile, worst_tail
from explorer.core.rules import RULES
from explorer.core.simulated_certificate import robust_result, simulate_profile, worst_tails
from explorer.core.trials.run import run_trials

SQUARE = distribution("square")


def band_around(k, sizes, profile, slack):
    return ProfileBand(k, sizes, profile, profile * (1 - slack), profile * (1 + slack), 0.01)


def test_pareto_from_100_000_runs():
    profile = simulate_profile(RULES["pareto"], SQUARE, 20, 3, 100_000)
    results = [robust_result(profile, method, 0.95, 0.01) for method in BANDS]
    for result in results:
        assert 0.2955 < result.certificate.quantity.value < 0.42
        assert "1%" in result.certificate.sentence
    risks, tails = worst_tails(results[0])
    assert (tails >= pareto_law(20, 3).sf(risks)).all()
    assert tails[risks == results[0].certificate.quantity.value] == pytest.approx(0.05, abs=1e-3)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.floats(1e-4, 0.9), st.floats(0.01, 1)), min_size=1, max_size=4),
    st.integers(1, 8),
    st.sampled_from([2, 7, 40, None]),
)
def test_atoms_between_grid_points_cannot_escape(atoms, k, nodes):
    risks, masses = np.array(atoms).T
    sizes = profile_sizes(20, k)
    kernels = special.comb(sizes, k)[:, None] * (1 - risks) ** (sizes - k)[:, None] * masses
    band, law = band_around(k, sizes, kernels.sum(axis=1), 1e-6), kernels[sizes == 20][0]
    for level in risks.max() * (1 - 1e-9), risks.mean():
        assert worst_tail(band, 20, level, nodes) >= law[risks > level].sum() / law.sum() - 1e-12


def test_two_sizes_give_markovs_inequality():
    # With E V = 0.1 known and nothing else, the worst tail at 0.4 is 0.1 / 0.4.
    band = band_around(1, np.array([1, 2]), np.array([0.5, 0.9]), 1e-9)
    assert 0.25 <= worst_tail(band, 1, 0.4) <= 0.251


def test_small_sizes_are_what_make_it_tight():
    every, large = profile_sizes(20, 3), np.array([3, 20, 28, 40, 80, 160])
    tight, loose = (band_around(3, n, pareto_profile(n, 3), 0.01) for n in (every, large))
    assert robust_quantile(tight, 20) < 0.39 < 0.42 < robust_quantile(loose, 20)


def test_a_fixed_size_stays_above_its_beta_quantile():
    profile = simulate_profile(RULES["strip"], SQUARE, 20, 3, 2000)
    risk = robust_result(profile, "clopper_pearson", 0.95, 0.01).certificate.quantity.value
    assert beta_law(20, 3).ppf(0.95) < risk < 0.42


def test_it_holds_given_k_where_the_independence_law_fails():
    cloud = distribution("gaussian", correlation=-0.9, rotation=0)
    profile = simulate_profile(RULES["pareto"], cloud, 20, 8, 20_000)
    robust = robust_result(profile, "clopper_pearson", 0.95, 0.01).certificate.quantity.value
    risks = run_trials(RULES["pareto"], cloud, 20, 1000, k=8).risks
    assert np.mean(risks > robust) < 0.05 < np.mean(risks > pareto_law(20, 8).ppf(0.95))
    assert robust < 1


def test_an_inadmissible_profile_certifies_nothing():
    # p_n(1) / n must fall with n.
    band = profile_band(1, [1, 2, 3], [1000, 1000, 9000], 10_000)
    assert band_needed(band) > 1
    assert robust_quantile(band, 2) == worst_tail(band, 2, 0.9) == 1
    sizes = profile_sizes(20, 3)
    assert band_needed(band_around(3, sizes, pareto_profile(sizes, 3), 0.01)) < 0.01


def test_bands_follow_their_formulas():
    paper = profile_band(3, [3, 9], [0, 400], 1000, 0.02, "hoeffding")
    radius = math.sqrt(math.log(2 * 2 / 0.02) / 2000)
    assert (*paper.low, *paper.high) == pytest.approx((0, 0.4 - radius, radius, 0.4 + radius))
    exact = profile_band(3, [3, 9], [0, 400], 1000, 0.02)
    assert (exact.low[1], exact.high[1]) == pytest.approx(
        stats.binomtest(400, 1000).proportion_ci(0.99)
    )


def test_a_rare_k_gets_a_reason():
    profile = simulate_profile(RULES["pareto"], SQUARE, 20, 15, 500)
    assert profile.common in ((20, 3), (20, 4))
    assert "too rare" in robust_result(profile, "hoeffding", 0.95, 0.01).certificate.reason


def test_refusals():
    with pytest.raises(InputError, match="not proper"):
        simulate_profile(RULES["gap"], SQUARE, 20, 2, 100)
    with pytest.raises(InputError, match="runs"):
        simulate_profile(RULES["pareto"], SQUARE, 1000, 7, 10**7)
    with pytest.raises(InputError, match="must include"):
        worst_tail(profile_band(3, [3, 9], [5, 5], 10), 20, 0.5)
    with pytest.raises(InputError, match="hits"):
        profile_band(3, [3, 9], [5, 11], 10)
