"""The staircase under any distribution and the hull in a square or triangle, by other routes."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats

from explorer import pareto_law
from explorer.core.clouds import GENERATORS, distribution
from explorer.core.risk.chains import convex, hull, refinement, staircase
from explorer.core.risk.chains.cells import Copula
from explorer.core.risk.chains.hull import hull_law
from explorer.core.risk.chains.staircase import staircase_chance, staircase_law
from explorer.core.risk.chains.sweep import Sweep
from explorer.core.risk.mixtures import size_chances
from explorer.core.risk.profiles import pareto_profile, stable_moment
from explorer.core.rules.hull import ConvexHull
from explorer.core.rules.pareto import Pareto

UP = ("max", "max")
SENSES = list(itertools.product(["max", "min"], repeat=2))
CLOUDS = {name: distribution(name) for name in GENERATORS} | {
    "gaussian": distribution("gaussian", correlation=-0.5, spread_x=2.0),
    "errors": distribution("errors", shared=0.3),
}
SQUARE, TRIANGLE = CLOUDS["square"], CLOUDS["triangle"]
slow = pytest.mark.slow


def profile_of(rule, cloud, n):
    chances = size_chances(rule, cloud, n)
    return np.array([chances.get(k, 0) for k in range(max(chances) + 1)])


def staircase_profile(cloud, sense, n):
    return profile_of(Pareto(sense), cloud, n)


def hull_profile(cloud, n):
    return profile_of(ConvexHull(), cloud, n)


def distance(law, other):
    risks = other.ppf(np.linspace(1e-6, 1 - 1e-6, 500))
    return np.abs(law.sf(risks) - other.sf(risks)).max()


def accepted_moment(law, extra):
    risks = np.linspace(0, float(law.isf(1e-9)), 20_001)
    return 1 - extra * np.trapezoid((1 - risks) ** (extra - 1) * law.sf(risks), risks)


def assert_matches_simulation(rule, cloud, n, runs, find_law, profile):
    rng, found = np.random.default_rng(7), []
    for _ in range(math.ceil(runs / 5000)):
        sizes, regions = rule.batch(cloud.sample(rng, (min(runs, 5000), n)))
        found.append((sizes, 1 - regions.probability(cloud)))
    sizes, risks = map(np.concatenate, zip(*found, strict=True))
    counts = np.bincount(sizes, minlength=len(profile))[: len(profile)]
    assert (np.abs(counts - runs * profile) <= 4.5 * np.sqrt(runs * profile) + 2).all()
    for k in np.flatnonzero(profile > 0.1).tolist():
        assert stats.kstest(risks[sizes == k], find_law(k).cdf).pvalue > 1e-4


@pytest.mark.parametrize(
    ("n", "k"),
    [(1, 1), (20, 1), (20, 2), (20, 3), (20, 9), (20, 20), (200, 6), (20_000, 1), (200_000, 13)]
    + [pytest.param(n, k, marks=slow) for n, k in [(200_000, 40), (200_000, 100), (100, 100)]],
)
def test_independent_coordinates_give_the_pareto_law_within_the_stated_error(n, k):
    law = staircase_law(distribution("errors"), ("max", "min"), n, k)
    assert law.basis == "exact"
    assert distance(law, pareto_law(n, k)) <= law.error <= 1e-4


@pytest.mark.parametrize("n", [20, pytest.param(200_000, marks=slow)])
def test_independent_coordinates_give_the_stirling_profile(n):
    profile = [staircase_chance(SQUARE, UP, n, k) for k in range(25)]
    assert profile == pytest.approx(pareto_profile(n, np.arange(25)), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "k", "quantile"),
    [
        ("gaussian", {"correlation": -0.9}, 9, 0.582517),
        ("gaussian", {"correlation": -0.5}, 5, 0.399258),
        ("disc", {}, 5, 0.329821),
        ("triangle", {}, 7, 0.44825),
    ],
)
def test_staircase_quantiles_of_an_earlier_prototype(name, options, k, quantile):
    law = staircase_law(distribution(name, **options), UP, 20, k)
    assert law.sf(quantile) == pytest.approx(0.05, abs=law.error)


@pytest.mark.parametrize("correlation", [-0.99, 0.99])
def test_one_corner_has_the_mean_of_a_direct_integral(correlation):
    # Along and across the diagonal the two coordinates are independent.
    along, across = np.meshgrid(np.linspace(-9, 9, 361), np.linspace(-8, 8, 321))
    weights = np.exp(-(along**2 + across**2) / 2)
    along, across = along * np.sqrt((1 + correlation) / 2), across * np.sqrt((1 - correlation) / 2)
    cloud = distribution("gaussian", correlation=correlation)
    accepted = cloud.cdf(np.stack([along + across, along - across], axis=-1))
    weights *= accepted**19
    law = staircase_law(cloud, UP, 20, 1)
    assert law.basis == "exact"
    assert law.mean() == pytest.approx(1 - (weights * accepted).sum() / weights.sum(), abs=1e-5)


def test_rounding_in_the_distribution_function_counts_towards_the_error():
    # The corner lies in a box of mass 1e-11, which a difference of probabilities barely resolves.
    law = staircase_law(distribution("errors"), ("max", "min"), 200_000, 1)
    assert distance(law, pareto_law(200_000, 1)) <= law.error < 3e-4


def test_one_point_in_a_triangle_accepts_twice_its_rectangle():
    law = staircase_law(TRIANGLE, ("min", "min"), 1, 1)
    # It accepts (1 - x - y)^2, and x + y has the distribution function t^2.
    risks = np.linspace(0, 1, 50)
    assert law.cdf(risks) == pytest.approx((1 - np.sqrt(1 - risks)) ** 2, abs=law.error)


def test_axis_scales_change_neither_law():
    assert staircase_law(TRIANGLE.rescaled((1e-6, 40)), UP, 20, 7) is staircase_law(
        TRIANGLE, UP, 20, 7
    )
    assert hull_law(SQUARE.rescaled((3, 0.1)), 20, 7) is hull_law(SQUARE, 20, 7)


@pytest.mark.parametrize(
    ("name", "sense", "n", "runs"),
    [(name, sense, 16, 4000) for name, sense in zip(CLOUDS, itertools.cycle(SENSES))]
    + [pytest.param(*pair, 20, 400_000, marks=slow) for pair in itertools.product(CLOUDS, SENSES)],
    ids=str,
)
def test_staircases_match_simulation(name, sense, n, runs):
    cloud = CLOUDS[name]
    profile = staircase_profile(cloud, sense, n)
    assert_matches_simulation(
        Pareto(sense), cloud, n, runs, lambda k: staircase_law(cloud, sense, n, k), profile
    )


@slow
@pytest.mark.parametrize(
    ("name", "options", "n"),
    [("gaussian", {"correlation": c}, 100) for c in (-0.99, 0.99)] + [("disc", {}, 500)],
)
def test_long_and_short_staircases_match_simulation(name, options, n):
    cloud = distribution(name, **options)
    profile = staircase_profile(cloud, UP, n)
    assert_matches_simulation(
        Pareto(), cloud, n, 50_000, lambda k: staircase_law(cloud, UP, n, k), profile
    )


@pytest.mark.parametrize("name", ["square", "triangle"])
@pytest.mark.parametrize(
    ("n", "runs"),
    [(20, 20_000), pytest.param(20, 10**6, marks=slow), pytest.param(500, 10**5, marks=slow)],
)
def test_hulls_match_simulation(name, n, runs):
    cloud = CLOUDS[name]
    assert_matches_simulation(
        ConvexHull(), cloud, n, runs, lambda k: hull_law(cloud, n, k), hull_profile(cloud, n)
    )


@pytest.mark.parametrize(
    ("law", "profile", "cloud", "k", "tolerance"),
    [
        (hull_law, hull_profile, (SQUARE,), 8, 2e-5),
        (hull_law, hull_profile, (TRIANGLE,), 6, 2e-5),
        (staircase_law, staircase_profile, (CLOUDS["student"], ("min", "max")), 4, 2e-4),
    ],
)
def test_moments_follow_from_the_profile_as_theorem_4_1_says(law, profile, cloud, k, tolerance):
    for extra in (1, 5):
        ratio = profile(*cloud, 20 + extra)[k] / profile(*cloud, 20)[k]
        expected = ratio * stable_moment(20, k, extra)
        assert accepted_moment(law(*cloud, 20, k), extra) == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("n", "k", "mean", "quantile"),
    [
        pytest.param(4, 3, 19 / 22, 0.971818, marks=slow),
        (4, 4, 21 / 25, 0.967472),
        (20, 7, 0.373954, 0.521900),
        (20, 9, 0.378061, 0.519050),
        (200, 14, 0.069485, 0.099471),
        (2000, 20, 0.010002, 0.013830),
    ],
)
def test_known_hull_laws_in_the_square(n, k, mean, quantile):
    law = hull_law(SQUARE, n, k)
    assert law.basis == "exact"
    assert law.error <= 1e-5
    assert (law.mean(), law.ppf(0.95)) == pytest.approx((mean, quantile), abs=5e-6)


@pytest.mark.parametrize("n", [8, 12, 20])
def test_all_points_are_vertices_as_often_as_valtr_found(n):
    square = Fraction(math.comb(2 * n - 2, n - 1), math.factorial(n)) ** 2
    triangle = Fraction(2**n * math.factorial(3 * n - 3), math.factorial(n - 1) ** 3)
    for frame, chance in [(convex.BOX, square), (convex.WEDGE, triangle / math.factorial(2 * n))]:
        found = hull._shared(frame, n, refinement.neighbours(n, 3, n))
        assert found.law(n).error <= 1e-5
        assert found.chance(n) == pytest.approx(float(chance), rel=1e-3)


@pytest.mark.parametrize("n", [20, 200_000])
def test_the_triangle_has_buchtas_mean_number_of_vertices(n):
    profile = hull_profile(TRIANGLE, n)
    harmonic = (1 / np.arange(1, n)).sum()
    assert profile @ np.arange(len(profile)) == pytest.approx(2 * harmonic, abs=2e-4)


def test_the_density_integrates_to_the_distribution_function():
    law, risks = hull_law(SQUARE, 20, 9), np.linspace(0, 1, 4001)
    below = integrate.cumulative_trapezoid(law.pdf(risks), risks, initial=0)
    assert below == pytest.approx(law.cdf(risks), abs=1e-5)
    assert law.cdf(law.ppf([0, 0.3, 0.99, 1])) == pytest.approx([0, 0.3, 0.99, 1])


def test_no_law_is_offered_out_of_reach():
    assert hull_law(CLOUDS["disc"], 20, 8) is None
    assert hull_law(SQUARE, 20, 2) is None
    assert staircase_law(TRIANGLE, UP, 200_000, 800) is None
    assert staircase_law(TRIANGLE, UP, 200_000, 3) is None
    assert staircase_law(distribution("gaussian", correlation=-0.99), UP, 200_000, 1) is None
    assert not size_chances(Pareto(), TRIANGLE, 200_000)


@pytest.mark.parametrize(
    ("cloud", "sense", "k"),
    [(distribution("errors", shared=0.23), ("min", "max"), 5), (TRIANGLE, ("min", "max"), 8)],
)
def test_the_error_holds_where_a_rim_makes_convergence_uneven(cloud, sense, k):
    class Finer(staircase._Staircases):
        def _count(self, errors):
            return None if errors else 360

    law = staircase_law(cloud, sense, 50, k)
    assert distance(law, Finer(cloud, sense, 50, range(4, 9)).law(k)) <= law.error <= 1e-4


@pytest.mark.parametrize(("correlation", "rate", "suits"), [(-0.5, 20, True), (-0.99, 3000, False)])
def test_single_precision_is_used_only_where_it_agrees_with_double(correlation, rate, suits):
    odds = np.linspace(-14, 10, 61)
    cells = Copula(distribution("gaussian", correlation=correlation), UP).cells((odds, odds[::-1]))
    sweep = Sweep(cells, np.array([2, 3]), [(slice(0, 60), slice(0, 60))] * 3)
    points = rate + 1j * np.arange(3)
    with np.errstate(all="ignore"):
        ratios = np.exp(sweep.transform(points, single=True) - sweep.transform(points))
    assert sweep.suits_single(rate) == np.allclose(ratios, 1, atol=2e-6, rtol=0) == suits
