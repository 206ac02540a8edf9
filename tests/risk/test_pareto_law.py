import numpy as np
import pytest

from explorer import InputError, beta_law, pareto_law
from explorer.core.risk.pareto_law import pareto_overall_law
from explorer.core.risk.profiles import pareto_profile
from tests.risk.references import log_record_profile, pareto_log_density, pareto_tail_from_moments

# Calafiore, table 1: k, the profile ratio, the exact mean and the beta mean at N = 20.
TABLE_1 = [
    (1, 0.95238, 0.09297, 0.04762),
    (2, 0.96580, 0.12618, 0.09524),
    (3, 0.98312, 0.15733, 0.14286),
    (4, 1.00457, 0.18678, 0.19048),
    (5, 1.03061, 0.21477, 0.23810),
    (6, 1.06193, 0.24148, 0.28571),
    (7, 1.09947, 0.26702, 0.33333),
    (8, 1.14450, 0.29150, 0.38095),
    (9, 1.19874, 0.31501, 0.42857),
]


@pytest.mark.parametrize(("k", "ratio", "mean", "beta_mean"), TABLE_1)
def test_table_1(k, ratio, mean, beta_mean):
    ours = pareto_profile(21, k) / pareto_profile(20, k), pareto_law(20, k).mean()
    assert (*ours, beta_law(20, k).mean()) == pytest.approx((ratio, mean, beta_mean), abs=5e-6)


def test_table_2_within_its_simulation_error():
    law, root_draws = pareto_law(20, 3), np.sqrt(160_000)
    assert pareto_profile([20, 21], 3) == pytest.approx(0.2748198358 * np.array([1, 0.9831174498]))
    assert law.mean() == pytest.approx(0.157189, abs=2 * 0.075 / root_draws)
    assert law.cdf(0.295490) == pytest.approx(0.95, abs=2 * np.sqrt(0.95 * 0.05) / root_draws)
    assert beta_law(20, 3).ppf(0.95) == pytest.approx(0.282619, abs=5e-7)


@pytest.mark.parametrize(
    ("n", "k", "mean", "quantile", "far_quantile"),
    [
        (20, 1, 0.0929705215, 0.2111611508, 0.69789674),
        (20, 3, 0.1573279001, 0.2954907072, 0.75074353),
        (20, 9, 0.3150076317, 0.4708425557, 0.84277880),
        (20, 20, 11 / 21, 0.6677123949, 0.92217635),
        (200, 6, 0.0298338994, 0.0513899840, 0.15426784),
        (1000, 7, 0.0070875758, 0.0118785981, 0.03514374),
    ],
)
def test_reference_values(n, k, mean, quantile, far_quantile):
    law = pareto_law(n, k)
    assert (law.mean(), law.ppf(0.95)) == pytest.approx((mean, quantile), abs=5e-11)
    assert law.isf(1e-9) == pytest.approx(far_quantile, abs=5e-9)


@pytest.mark.parametrize(("n", "k"), [(1, 1), (3, 2), (20, 3), (6, 6), (5000, 4), (200_000, 7)])
@pytest.mark.parametrize("tail", [0.5, 1e-12])
def test_tails_match_laplace_inversion_of_equation_18(n, k, tail):
    law = pareto_law(n, k)
    risk = law.isf(tail)
    assert law.sf(risk) == pytest.approx(pareto_tail_from_moments(n, k, risk), rel=1e-9, abs=0)


def test_means_match_equation_19_up_to_the_largest_front():
    profile = log_record_profile(5001, 1000)
    for k in [*range(1, 40), *range(40, 1001, 24)]:
        for n in k, 5000:
            accepted = np.exp(profile[k - 1, n] - profile[k - 1, n - 1]) * (n + 1 - k) / (n + 1)
            assert 1 - pareto_law(n, k).mean() == pytest.approx(accepted, rel=1e-10)


@pytest.mark.parametrize(("n", "k"), [(60, 60), (1000, 1000), (200_000, 150), (200_000, 1000)])
def test_large_fronts_match_high_precision_densities(n, k):
    law = pareto_law(n, k)
    risks = np.array([law.ppf(0.4), law.ppf(1e-13), law.isf(1e-13)])
    expected = np.array([pareto_log_density(n, k, risk) for risk in risks])
    ours = np.log(law.pdf(risks))
    assert ours - ours[0] == pytest.approx(expected - expected[0], abs=1e-9)


def test_the_law_matches_a_literal_simulation():
    x, y = np.random.default_rng(4).random((2, 30_000, 8))
    dominated = ((x[:, :, None] < x[:, None]) & (y[:, :, None] < y[:, None])).any(axis=2)
    order = np.argsort(-x)
    heights = np.maximum.accumulate(np.take_along_axis(y, order, 1), axis=1)
    risks = 1 + (np.diff(np.take_along_axis(x, order, 1), append=0) * heights).sum(axis=1)
    levels = np.linspace(0.1, 0.9, 9)
    for k in None, 1, 2, 3, 4:
        law = pareto_law(8, k) if k else pareto_overall_law(8)
        seen = risks[(~dominated).sum(axis=1) == k] if k else risks
        shares = (seen[:, None] <= law.ppf(levels)).mean(axis=0)
        assert shares == pytest.approx(levels, abs=1.8 / np.sqrt(len(seen)))


def test_the_overall_law_reaches_ten_million_points():
    """E[V] = H(n + 1) / (n + 1)."""
    n, law = 10**7, pareto_overall_law(10**7)
    harmonic = np.sum(1 / np.arange(1, n + 2))
    assert law.mean() == pytest.approx(harmonic / (n + 1), rel=1e-7)


@pytest.mark.parametrize("n", [1, 20, 3000, 200_000])
def test_the_overall_law_is_the_mixture_over_k(n):
    law, sizes = pareto_overall_law(n), np.arange(1, min(n, 70) + 1)
    risks = law.isf([0.05, 1e-9])
    tails = np.array([pareto_law(n, k).sf(risks) for k in sizes])
    assert law.sf(risks) == pytest.approx(pareto_profile(n, sizes) @ tails, rel=1e-8, abs=0)
    assert law.mean() == pytest.approx(np.sum(1 / np.arange(1, n + 2)) / (n + 1), rel=1e-9)


@pytest.mark.parametrize("n", [20, 200_000])
def test_more_corners_mean_more_risk(n):
    assert (np.diff([pareto_law(n, k).ppf([0.5, 0.999]) for k in range(1, 21)], axis=0) > 0).all()


def test_past_the_limits_it_says_why():
    with pytest.raises(InputError, match=r"1,000, not 1,001.*distribution-free"):
        pareto_law(5000, 1001)
    with pytest.raises(InputError, match="200,000"):
        pareto_law(200_001, 3)
