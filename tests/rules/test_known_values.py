"""Classical values, each reached by running the rule."""

import math

import numpy as np
import pytest

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT
from explorer.core.clouds import distribution
from explorer.core.risk.bounds import discarding_bound, risk_bound
from explorer.core.risk.laws import beta_law
from explorer.core.rules import RULES, make_rule
from explorer.core.trials.estimates import share_above, simulated_mean, simulated_share
from explorer.core.trials.run import run_trials
from explorer.core.trials.sizes import size_counts

SQUARE, GAUSSIAN = distribution("square"), distribution("gaussian", correlation=0, rotation=0)


def agrees(estimate, value, rounding=0.0):
    return abs(estimate.value - value) <= 4 * estimate.error + rounding


@pytest.mark.parametrize(
    ("generator", "n", "k", "chance"),
    [
        ("square", 4, 4, 25 / 36),
        ("triangle", 4, 4, 2 / 3),
        ("disc", 4, 4, 1 - 35 / (12 * math.pi**2)),
        ("square", 5, 3, 5 / 48),
        ("square", 5, 4, 5 / 9),
        ("square", 5, 5, 49 / 144),
    ],
)
def test_sylvesters_problem(generator, n, k, chance):
    counts = size_counts(RULES["hull"], distribution(generator), [n], 100_000, seed=1)
    assert agrees(simulated_share(counts[0, k], 100_000), chance)


@pytest.mark.parametrize(("generator", "mean"), [("triangle", 0.342642), ("square", 0.374884)])
def test_efrons_identity_for_the_hull(generator, mean):
    cloud = distribution(generator)
    assert agrees(simulated_mean(run_trials(RULES["hull"], cloud, 20, 20_000).risks), mean)
    assert agrees(simulated_mean(RULES["hull"].sizes(cloud.sample(2, (20_000, 21))) / 21), mean)


@pytest.mark.parametrize(("k", "area"), [(3, 3 / 22), (4, 4 / 25)])
def test_the_mean_hull_area_of_four_points_given_k(k, area):
    assert agrees(simulated_mean(1 - run_trials(RULES["hull"], SQUARE, 4, 20_000, k=k).risks), area)


def test_the_bounding_box():
    box = RULES["box"]
    assert [box.profile(20, k, INDEPENDENT) * 380 for k in (2, 3, 4)] == pytest.approx([2, 72, 306])
    assert box.law(20, 3, INDEPENDENT).mean() == pytest.approx(0.181406, abs=5e-7)


def test_the_circle_obeys_its_bound_but_not_the_beta_law_of_the_observed_k():
    trials = run_trials(RULES["circle"], GAUSSIAN, 20, 12_000, seed=3)
    assert share_above(trials.risks, beta_law(20, 3).ppf(0.95)).value < 0.05
    plugged_in = share_above(trials.risks[trials.sizes == 2], beta_law(20, 2).ppf(0.95))
    assert agrees(plugged_in, 0.077)
    assert not agrees(plugged_in, 0.05)


def test_the_roof_cascade():
    roof = make_rule("roof", discards=6)
    law = roof.law(50, 8, CONTINUOUS)
    assert (law.mean(), law.ppf(0.95)) == pytest.approx((8 / 51, 0.246935), abs=5e-7)
    certified, final = (run_trials(r, GAUSSIAN, 50, 10_000).risks for r in (roof, roof.final()))
    assert agrees(simulated_mean(certified), 0.1569)
    assert agrees(simulated_mean(final), 0.1494)
    assert (final <= certified + 1e-12).all()
    assert roof.final().law(50, 8, INDEPENDENT) is None


def test_generic_discarding_breaks_the_cascade_law_and_keeps_its_own_bound():
    risks = run_trials(make_rule("shortest", discards=6), SQUARE, 50, 30_000).risks
    assert discarding_bound(50, 2, 6) == pytest.approx(0.300417, abs=5e-7)
    assert agrees(share_above(risks, 0.246935), 0.145, rounding=5e-4)
    assert agrees(share_above(risks, 0.300417), 0.026, rounding=5e-4)


def test_the_largest_gap_follows_whitworths_law_and_always_exceeds_one_nth():
    risks = run_trials(RULES["gap"], distribution("disc"), 10, 5_000).risks
    tail = sum((-1) ** (j + 1) * math.comb(10, j) * (1 - 0.3 * j) ** 9 for j in (1, 2, 3))
    assert agrees(share_above(risks, 0.3), tail)
    assert risks.min() > 0.1
    assert beta_law(10, 2).sf(0.1) == pytest.approx(1.9 * 0.9**9)


def test_the_papers_conditional_simulation():
    risks = run_trials(RULES["pareto"], SQUARE, 20, 160_000, k=3).risks
    assert agrees(simulated_mean(risks), 0.1573279001)
    assert np.quantile(risks, 0.95) == pytest.approx(0.295490, abs=1.5e-3)


def test_the_distribution_free_bound_holds_over_samples_but_not_given_k():
    trials = run_trials(RULES["pareto"], distribution("gaussian", correlation=-0.99), 20, 60_000)
    failed = trials.risks > np.array([risk_bound(20, k) for k in range(21)])[trials.sizes]
    assert failed.mean() < 0.005
    assert failed[trials.sizes == 9].mean() > 0.05


@pytest.mark.parametrize(("rank", "power"), [(1, 1.0), (3, 1.5)])
def test_fullcp_has_mean_risk_k_over_n_plus_one_and_its_hull_no_more(rank, power):
    region, shell = (
        run_trials(make_rule(name, rank=rank, power=power), GAUSSIAN, 12, 3_000).risks
        for name in ("fullcp", "fullcp_hull")
    )
    assert agrees(simulated_mean(region), rank / 13)
    assert (shell <= region + 1e-12).all()
