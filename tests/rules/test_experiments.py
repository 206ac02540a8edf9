"""What the Risk laws page computes, from its settings."""

import numpy as np
import pytest

from explorer.core.quantity import Basis
from explorer.core.trials.by_size import by_size
from explorer.core.trials.curves import curves
from explorer.core.trials.dependence import bound_failures, dependence_trials, law_failures
from explorer.core.trials.profile import moments, profile_curve
from explorer.scene.model import Scene
from explorer.scene.risk_laws import PRESETS, choosing_rule, dependence_experiment, experiment_of


def scene(**settings):
    return Scene(settings={f"risk_laws.{name}": value for name, value in settings.items()})


def experiment(**settings):
    return experiment_of(scene(**settings))


def test_the_preset_for_table_1_gives_the_papers_rows():
    rows = by_size(experiment_of(Scene(settings=PRESETS["Table 1: exact means"])), 0.95)
    assert [row.assessment.k for row in rows] == list(range(1, 10))
    for k, ratio, mean in [(1, 0.95238, 0.09297), (4, 1.00457, 0.18678), (9, 1.19874, 0.31501)]:
        row = rows[k - 1]
        assert (row.ratio.value, row.assessment.mean.value) == pytest.approx(
            (ratio, mean), abs=5e-6
        )
        assert row.assessment.beta_mean.value == pytest.approx(k / 21)


@pytest.mark.parametrize(
    ("rule", "k", "verdict"),
    [("pareto", 3, "overconfident"), ("pareto", 6, "conservative"), ("slab", 4, "right")],
)
def test_the_verdict_agrees_with_simulation(rule, k, verdict):
    case = experiment(rule=rule, k=k)
    exact, simulated = case.assess(0.95), case.assess(0.95, case.trials(8_000).risks)
    assert (exact.verdict, simulated.verdict) == (verdict, verdict.replace("right", "close"))
    assert abs(simulated.delivered.value - exact.delivered.value) < 4 * simulated.delivered.error


@pytest.mark.parametrize(
    ("rule", "asked", "k"), [("strip", 9, 3), ("slab", 7, 6), ("order", 99, 20), ("box", 1, 2)]
)
def test_k_moves_to_a_size_that_the_rule_has(rule, asked, k):
    case = experiment(rule=rule, k=asked)
    assert case.k == k
    assert k in case.trials(1).sizes


def test_another_rule_brings_a_common_k():
    assert choosing_rule(scene(), "hull")["risk_laws.k"] in (7, 8, 9)
    assert choosing_rule(scene(), "order")["risk_laws.k"] == 3


def test_no_law_is_shown_where_it_does_not_hold():
    assert experiment(rule="hull", generator="disc").law is None
    assert experiment(rule="box", generator="gaussian", correlation=0.3).law is None
    roof = experiment(rule="roof", n=10, k=4)
    assert roof.case.assumption_failure == pytest.approx(22 / 1024)
    assert np.mean(roof.trials(10_000).sizes == 10) == pytest.approx(22 / 1024, abs=0.005)
    assert roof.law is None


def test_a_simulated_profile_agrees_with_the_exact_one():
    exact = experiment(rule="box", k=3)
    for point in profile_curve(experiment(rule="box", k=3, generator="gaussian", correlation=1e-6)):
        now, later = exact.chance(point.n), exact.chance(point.n + 1)
        assert point.chance.basis is Basis.SIMULATED
        assert abs(point.chance.value - now) < 4 * point.chance.error
        assert abs(point.ratio.value - later / now) < 4 * point.ratio.error


def test_a_profile_from_grids_agrees_with_the_formula():
    exact = experiment()
    for point in profile_curve(experiment(generator="gaussian", correlation=1e-6)):
        now, later = exact.chance(point.n), exact.chance(point.n + 1)
        assert point.chance.basis is Basis.EXACT
        assert abs(point.chance.value - now) < point.chance.error
        assert abs(point.ratio.value - later / now) < point.ratio.error


@pytest.mark.parametrize(("rule", "k", "holds"), [("pareto", 3, 1), ("hull", 5, 1), ("gap", 2, 0)])
def test_the_moment_identity_needs_the_axioms(rule, k, holds):
    assert (moments(experiment(rule=rule, n=10, k=k)).largest_gap < 4) == holds


def test_the_beta_moments_of_a_calibrated_region_count_only_the_points_that_calibrate():
    found = moments(experiment(rule="calibrated", n=20, k=1))
    assert found.from_beta == pytest.approx(12 / (12 + found.extras))
    for simulated, beta in zip(found.from_risks, found.from_beta, strict=True):
        assert abs(simulated.value - beta) < 4 * simulated.error


@pytest.mark.parametrize(("correlation", "low", "high"), [(0, 0.046, 0.054), (-0.5, 0.09, 0.11)])
def test_correlation_breaks_the_law_and_spares_the_bound(correlation, low, high):
    case = dependence_experiment(scene(dependence=correlation))
    trials = dependence_trials(case.rule, case.distribution, case.n, seed=0)
    assert low < law_failures(case.rule, trials, 0.95).overall.value < high
    assert bound_failures(trials, 0.95).overall.value < 0.01


@pytest.mark.parametrize("kind", ["tail", "cdf", "density"])
def test_each_band_holds_its_exact_curve(kind):
    case = experiment()
    drawn = curves(kind, {"law": case.law}, {"trials": case.trials(3_000).risks})
    band = drawn.estimates["trials"]
    exact = np.interp(band.x, drawn.levels, drawn.laws["law"])
    assert ((band.low <= exact + 1e-12) & (exact <= band.high + 1e-12)).all()
