"""One suite for all rules: axioms, declared facts, true risks and laws."""

import numpy as np
import pytest
import shapely
from scipy import stats

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT
from explorer.core.checks import InputError
from explorer.core.clouds import distribution
from explorer.core.risk.profiles import stable_moment
from explorer.core.rules import make_rule
from explorer.core.rules.axioms import search_splits
from explorer.core.trials.run import run_trials
from explorer.core.trials.sizes import size_counts
from tests.rules.cases import configured, each_rule

GAUSSIAN = distribution("gaussian", correlation=0, rotation=0)
SKEWED = distribution("errors", shared=0.4)


@each_rule(lambda rule: rule.proper)
def test_a_proper_rule_satisfies_both_axioms_on_every_split(name):
    for seed, n in [(0, 8), (1, 7), (2, 4)]:
        search = search_splits(configured(name), GAUSSIAN.sample(seed, n))
        assert (search.exhaustive, search.tried) == (True, 2**n)
        assert search.equivalence is None
        assert search.projectivity is None


@each_rule(lambda rule: not rule.proper)
@pytest.mark.parametrize("n", [10, 20])
def test_the_search_refutes_every_other_rule(name, n):
    search = search_splits(configured(name), GAUSSIAN.sample(3, n))
    assert not search.equivalence.equivalent
    if name == "overreported":
        assert search.projectivity is None
    else:
        assert not search.projectivity.projective


@each_rule()
@pytest.mark.parametrize("generator", ["triangle", "mixture", "student"])
def test_a_batch_agrees_with_single_fits_and_the_declared_sizes(name, generator):
    cloud = distribution(generator)
    rule, samples = configured(name, cloud), cloud.sample(4, (6, 40))
    sizes, regions = rule.batch(samples)
    fits = [rule.fit(sample) for sample in samples]
    assert sizes.tolist() == [fit.size for fit in fits]
    assert set(sizes) <= set(rule.sizes_possible(40))
    rows = np.array([1, 2, 5])
    tolerance = 2e-3 if name.startswith("fullcp") else 1e-9
    expected = [fits[row].risk(cloud) for row in rows]
    assert 1 - regions[rows].probability(cloud) == pytest.approx(expected, abs=tolerance)


@each_rule()
def test_risk_and_outline_agree_with_membership(name):
    fit = configured(name, SKEWED).fit(SKEWED.sample(5, 25) + np.array([0.3, 0]))
    fresh = SKEWED.sample(6, 20_000)
    accepted = fit.contains(fresh)
    assert fit.risk(SKEWED) == pytest.approx(1 - accepted.mean(), abs=0.012)
    drawn = shapely.contains_xy(
        shapely.Polygon(*fit.rings(np.array([(-1, -1), (30, 30.0)]))), fresh
    )
    assert np.mean(drawn != accepted) < 1e-3


@each_rule(lambda rule: rule.law(12, rule.sizes_possible(12)[0], INDEPENDENT) is not None)
def test_each_law_and_profile_matches_simulation(name):
    rule, n = configured(name), 24
    counts = size_counts(rule, GAUSSIAN, [n], 4_000, seed=7)[0]
    common = np.flatnonzero(counts > 150)
    assert len(common)
    for k in common:
        chance = rule.profile(n, k, INDEPENDENT)
        assert stats.binomtest(counts[k], 4_000, chance).pvalue > 1e-3
        risks = run_trials(rule, GAUSSIAN, n, 1_500, seed=8, k=k).risks
        assert stats.kstest(risks, rule.law(n, k, INDEPENDENT).cdf).pvalue > 1e-3


@each_rule(lambda rule: rule.proper and rule.fixed_size)
def test_a_fixed_size_gives_the_beta_law_for_dependent_coordinates_too(name):
    cloud = distribution("student", correlation=-0.8)
    rule = configured(name, cloud)
    risks = run_trials(rule, cloud, 30, 2_000, seed=9).risks
    assert stats.kstest(risks, rule.law(30, rule.fixed_size, CONTINUOUS).cdf).pvalue > 1e-3


@each_rule(lambda rule: not rule.fixed_size)
def test_no_other_rule_claims_a_law_without_independence(name):
    rule = configured(name)
    for k in rule.sizes_possible(8):
        assert rule.law(8, k, CONTINUOUS) is None
        assert rule.profile(8, k, CONTINUOUS) is None


@each_rule(lambda rule: rule.proper)
def test_the_moment_identity_holds_for_any_distribution(name):
    cloud = distribution("gaussian", correlation=-0.7)
    rule, n, extra = configured(name), 8, 3
    trials = run_trials(rule, cloud, n, 3_000, seed=10)
    k = np.bincount(trials.sizes).argmax()
    left = np.mean((1 - trials.risks) ** extra * (trials.sizes == k))
    later = size_counts(rule, cloud, [n + extra], 10_000, seed=11)[0, k] / 10_000
    assert left == pytest.approx(stable_moment(n, k, extra) * later, abs=0.015)


@each_rule()
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), (1e90, 0)])
def test_units_do_not_matter(name, scale, shift):
    points, probes = GAUSSIAN.sample(12, 30), 1.5 * GAUSSIAN.sample(13, 200)
    plain = configured(name).fit(points)
    moved = configured(name, center=(shift, shift)).fit(points * scale + shift)
    assert moved.indices.tolist() == plain.indices.tolist()
    assert moved.contains(probes * scale + shift).tolist() == plain.contains(probes).tolist()


DEGENERATE = {
    "empty": [],
    "one": [(1, 2)],
    "two": [(-1, 2), (1, 3)],
    "equal": [(1, 1)] * 6,
    "collinear": [(x, 1 - x) for x in range(-3, 4)],
    "upright": [(0.5, y) for y in range(6)],
    "grid": [(x, y) for x in (-1, 0, 1) for y in range(3)] * 2,
}


@each_rule()
@pytest.mark.parametrize("cloud", DEGENERATE)
def test_degenerate_clouds_give_sound_sets(name, cloud):
    rule, points = configured(name, discards=0, rank=1), DEGENERATE[cloud]
    fit = rule.fit(points)
    assert 0 <= fit.risk(GAUSSIAN) <= 1
    assert all(np.isfinite(ring).all() for ring in fit.rings(np.array([(-5, -5), (5, 7.0)])))
    assert 0 <= fit.guarantee().risk <= 1
    assert fit.figure().data[-1].name == "Sample"
    if fit.note and rule.has_boundary and not rule.ranks_scores:
        assert fit.size == len(points)
        assert not fit.contains((0, 0))
    elif rule.covers_sample:
        assert fit.contains(points).all()


@each_rule()
def test_bad_points_are_refused(name):
    with pytest.raises(InputError, match="Row 1"):
        configured(name).fit([(0, 1), (np.nan, 2)])


@pytest.mark.parametrize(("name", "discards"), [("slab", 3), ("order", -1), ("nonesuch", 0)])
def test_bad_settings_are_refused(name, discards):
    with pytest.raises(InputError, match=r"discards|nonesuch"):
        make_rule(name, discards=discards)
