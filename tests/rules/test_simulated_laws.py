import numpy as np
import pytest
from scipy import special, stats

from explorer.core.checks import InputError
from explorer.core.clouds import GENERATORS, distribution
from explorer.core.fullcp import fullcp
from explorer.core.fullcp.batch import outlines
from explorer.core.hull import hull
from explorer.core.risk.chains.hull import hull_law
from explorer.core.risk.chains.staircase import staircase_law
from explorer.core.risk.laws import beta_law
from explorer.core.risk.pareto_law import pareto_law
from explorer.core.rules import RULES, make_rule
from explorer.core.rules.hull import Polygons
from explorer.core.trials.law import Simulation, simulated_law, simulated_profile
from explorer.core.trials.layers import layers_of
from explorer.core.trials.outer_hulls import outer_hulls
from explorer.core.trials.samplers import Sampler

HULL, SQUARE = RULES["hull"], distribution("square")
CLOUDS = {name: distribution(name) for name in GENERATORS} | {
    "thin": distribution("gaussian", correlation=-0.99, rotation=20).rescaled((1, 50)),
    "lopsided": distribution("mixture", separation=12, weight=0.05),
    "shared": distribution("errors", shared=0.3),
}


@pytest.mark.parametrize("cloud", CLOUDS.values(), ids=CLOUDS)
def test_layers_make_up_the_distribution_and_the_core_holds_all_deeper_points(cloud):
    rng, layers = np.random.default_rng(0), layers_of(cloud)
    depths = 1 - rng.random(20_000)
    points, corners = layers.points(depths, rng), cloud.sample(1, 30)
    shares = (points[:, None] <= corners).all(axis=2).mean(axis=0)
    assert shares == pytest.approx(cloud.cdf(corners), abs=0.012)
    normals = rng.normal(size=(50, 2))
    for depth in 0.001, 0.03, 0.5:
        reached = (points[depths > depth] @ normals.T).max(axis=0)
        assert (reached <= layers.core_reach(normals, depth)).all()


@pytest.mark.parametrize("cloud", CLOUDS.values(), ids=CLOUDS)
def test_hulls_of_outer_points_have_the_law_of_whole_samples(cloud):
    sizes, rings = outer_hulls(layers_of(cloud), 600, 1_000, np.random.default_rng(1))
    plain_sizes, plain = HULL.batch(cloud.sample(2, (1_000, 600)))
    assert stats.ks_2samp(sizes, plain_sizes, method="asymp").pvalue > 0.001
    masses = Polygons(rings).probability(cloud), plain.probability(cloud)
    assert stats.ks_2samp(*masses, method="asymp").pvalue > 0.001
    assert [hull(ring).size for ring in rings[:20]] == sizes[:20].tolist()


@pytest.mark.parametrize("cloud", CLOUDS.values(), ids=CLOUDS)
def test_efron_identity_holds_at_the_largest_size(cloud):
    n = 200_000
    sizes, rings = outer_hulls(layers_of(cloud), n, 400, np.random.default_rng(3))
    excess = n * (1 - Polygons(rings).probability(cloud)) - sizes
    assert abs(excess.mean()) < 4 * stats.sem(excess)


def test_the_profile_has_the_known_mean_in_a_triangle():
    # Buchta: twice the harmonic number of n - 1.
    profile = simulated_profile(HULL, distribution("triangle"), 200_000, runs=4_000)
    expected = 2 * (special.digamma(200_000) + np.euler_gamma)
    assert profile @ np.arange(len(profile)) == pytest.approx(expected, abs=0.2)


def test_a_sample_behind_an_outer_hull_has_that_hull():
    batch = next(Sampler(HULL, SQUARE, 2_000).batches(5, np.random.default_rng(0)))
    sample = batch.sample(3)
    assert (len(sample), hull(sample).size) == (2_000, batch.sizes[3])
    assert hull(sample).area == pytest.approx(batch.regions.probability(SQUARE)[3])


def test_the_band_holds_the_staircase_law():
    law, exact = simulated_law(RULES["pareto"], SQUARE, 20, 3), pareto_law(20, 3)
    levels = np.linspace(0, 1, 500)
    assert np.abs(law.sf(levels) - exact.sf(levels)).max() < law.error < 0.015
    assert law.cdf(law.ppf(0.95)) == pytest.approx(0.95, abs=1e-3)
    assert law.isf(0.05) == pytest.approx(exact.isf(0.05), abs=0.008)
    assert law.pdf(0.15) == pytest.approx(exact.pdf(0.15), rel=0.2)
    assert (law.basis, law.mean()) == ("simulated", pytest.approx(exact.mean(), abs=0.003))


@pytest.mark.parametrize(("name", "n", "k"), [("square", 200_000, 32), ("triangle", 2_000, 16)])
def test_the_band_holds_the_exact_hull_law(name, n, k):
    law, exact = simulated_law(HULL, CLOUDS[name], n, k), hull_law(CLOUDS[name], n, k)
    assert stats.kstest(law.risks, exact.cdf).statistic < law.error < 0.05


@pytest.mark.slow
@pytest.mark.parametrize("k", [116, 125, 134])
def test_pooled_sizes_give_the_exact_staircase_law(k):
    law = simulated_law(RULES["pareto"], CLOUDS["triangle"], 5_000, k)
    exact = staircase_law(CLOUDS["triangle"], ("max", "max"), 5_000, k)
    assert law.basis == "approximate"
    assert stats.kstest(law.risks, exact.cdf).statistic < law.error < 0.05


def test_a_first_step_gives_a_curve_for_several_sizes_and_more_steps_tighten_it():
    simulation = Simulation(HULL, distribution("gaussian"), 200_000)
    simulation.advance()
    assert all(simulation.law(k) for k in range(14, 19))
    first = simulation.law(16).error
    simulation.settle(16)
    assert simulation.law(16).error < min(first, 0.05)
    assert simulation.law(40) is None


def test_an_impossible_size_is_refused_at_once():
    with pytest.raises(InputError, match="never has K = 2"):
        simulated_law(HULL, SQUARE, 20, 2)


def test_fullcp_is_simulated_while_small_and_nearly_beta_once_large():
    rule, cloud = make_rule("fullcp_hull", rank=10), distribution("mixture")
    small, large = (simulated_law(rule, cloud, n, 10) for n in (100, 200_000))
    assert (small.basis, large.basis) == ("simulated", "approximate")
    levels = np.linspace(0, 0.3, 300)
    assert np.abs(small.sf(levels) - beta_law(100, 10).sf(levels)).max() < small.error < 0.05
    assert large.ppf(0.95) == beta_law(200_000, 10).ppf(0.95)


def test_a_simulated_outline_errs_by_far_less_than_the_risk_varies():
    cloud = distribution("gaussian", correlation=0.99, spread_y=0.1)
    samples = cloud.sample(2, (3, 400))
    certified = [cloud.probability(fullcp(sample, k=40, tol=1e-5).inner) for sample in samples]
    estimated = cloud.polygon_probability(outlines(samples, 40))
    assert estimated == pytest.approx(certified, abs=stats.beta(40, 361).std() / 50)
