"""The one entry point, and what pages may say at the edges of a law that takes a grid."""

import numpy as np
import pytest
from scipy import stats

from explorer import InputError, distribution, pareto_law, sample_size
from explorer.core.assumptions import Assumptions
from explorer.core.quantity import Basis
from explorer.core.risk.certificates import Case
from explorer.core.risk.chains.staircase import staircase_law
from explorer.core.risk_law import risk_law
from explorer.core.rules import RULES, make_rule
from explorer.core.trials.dependence import bound_failures, exact_failures, law_failures
from explorer.core.trials.run import run_trials
from explorer.core.trials.safety_map import safety_map
from explorer.core.waiting import listening
from explorer.figures.tails import ratio_figure, tail_figure
from explorer.io.exports import curves_csv
from explorer.scene import edits
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene
from explorer.scene.nearby_laws import NearbyLaws, nearby_request
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails
from explorer.ui.explore.sentences import verdict

SQUARE, DISC = distribution("square"), distribution("disc")


class ColdLawError(Exception):
    pass


def refuse():
    raise ColdLawError


def disc_case(confidence=0.95):
    return Case(RULES["pareto"], 20, 5, confidence, Assumptions(DISC))


def trace(figure, name):
    return next(each for each in figure["data"] if each["name"] == name)


@pytest.mark.parametrize(
    ("rule", "cloud", "k", "basis", "error"),
    [
        ("pareto", SQUARE, 3, "exact", 0),
        ("order", DISC, 4, "exact", 0),
        ("pareto", DISC, 5, "exact", 1e-4),
        ("hull", SQUARE, 7, "exact", 1e-5),
        ("hull", DISC, 9, "simulated", 0.05),
    ],
)
def test_the_best_route_is_taken_and_named(rule, cloud, k, basis, error):
    law = risk_law(rule, cloud, 20, k)
    assert law.basis == basis
    assert law.error <= error
    assert law.rvs(4000, 0).mean() == pytest.approx(law.mean(), abs=4 * np.sqrt(law.var() / 4000))


def test_independent_coordinates_keep_the_sharper_route():
    assert risk_law("pareto", distribution("gaussian"), 200, 6) is pareto_law(200, 6)


def test_the_rules_directions_choose_the_corner():
    opposed = risk_law(
        make_rule("pareto", sense=("max", "min")), distribution("gaussian", correlation=0.9), 20, 9
    )
    assert opposed.ppf(0.95) == pytest.approx(0.582517, abs=2e-5)


@pytest.mark.parametrize(
    "arguments", [("hull", SQUARE, 20, 2), ("hull", SQUARE, 20, 21), ("hull", "square", 20, 5)]
)
def test_bad_requests_are_refused(arguments):
    with pytest.raises(InputError):
        risk_law(*arguments)


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
def test_a_limit_stays_true_after_the_laws_error(confidence):
    case = disc_case(confidence)
    assert case.guarantee.key == "exact"
    for limit in case.guarantee.risk, float(case.guarantee.limit[:-1]) / 100:
        assert case.law.sf(limit) + case.law.error <= 1 - confidence + 1e-12


def test_below_the_laws_error_the_distribution_free_bound_leads_and_the_page_says_why():
    case = disc_case(0.999999)
    assert case.guarantee.key == "distribution_free"
    assert "asks for a tail below" in case.certificate("exact").reason
    assert "asks for a tail below" in verdict(Tails(case))
    assert trace(tail_figure(Tails(case)), "Distribution-free bound")["x"][0] == case.guarantee.risk


def test_a_log_axis_and_an_export_stop_at_the_laws_error():
    tails = Tails(disc_case())
    layout = tail_figure(tails, log=True)["layout"]
    assert 10 ** layout["yaxis"]["range"][0] >= tails.law.error
    assert "stops at" in layout["annotations"][0]["text"]
    exported = np.genfromtxt(curves_csv(tails).splitlines()[1:], delimiter=",")
    assert np.nanmin(exported[:, 1]) >= tails.law.error
    assert not tail_figure(Tails(Case(RULES["pareto"], 20, 3)), log=True)["layout"]["annotations"]


def test_the_gap_is_shaded_on_its_own_side_and_the_ratio_divides_the_tails():
    tails = Tails(Case(RULES["pareto"], 20, 3, assumptions=Assumptions(SQUARE)))
    figure, ratio = tail_figure(tails), trace(ratio_figure(tails), "Exact law")
    assert trace(figure, "Beta unsafe")["showlegend"]
    assert not trace(figure, "Beta wasteful")["showlegend"]
    expected = pareto_law(20, 3).sf(ratio["x"]) / stats.beta.sf(ratio["x"], 3, 18)
    assert ratio["y"] == pytest.approx(expected)


def test_an_edit_keeps_the_generators_law_as_a_reference_that_is_ready_for_a_drag():
    scene = Scene(Recipe("student", 21, 1).cloud())
    nearby = NearbyLaws(*nearby_request(Summary(scene).overlay("pareto")))
    while nearby.step() < 1:
        pass
    before = Summary(scene).overlay("pareto")
    edited = Scene(scene.cloud.with_points(np.vstack([scene.points[1:], (99, 99)])))
    with listening(refuse):
        case = Summary(edited).overlay("pareto").case
        assert (case.law, case.guarantee.key) == (None, "distribution_free")
        assert case.reference.law is staircase_law(scene.distribution, ("max", "max"), 21, 1)
    assert before.size > 3
    assert Tails(case).assessment.limit.basis is Basis.REFERENCE
    with listening(refuse), pytest.raises(ColdLawError):
        assert Summary(edits.add(scene, [(0, 0)])).overlay("pareto").case.reference


@pytest.mark.parametrize("rule", ["pareto", "hull"])
def test_an_interrupted_law_comes_out_the_same(rule):
    cloud, calls = distribution("triangle"), iter(range(10**9))

    def sometimes():
        if next(calls) in (0, 5, 25):
            refuse()

    for _ in range(3):
        with listening(sometimes), pytest.raises(ColdLawError):
            risk_law(rule, cloud, 23, 7)
    law = risk_law(rule, cloud, 23, 7)
    risks = run_trials(RULES[rule], cloud, 23, 4000, k=7).risks
    assert law.basis == "exact"
    assert stats.kstest(risks, law.cdf).pvalue > 1e-3


def test_exact_failure_rates_match_simulated_ones():
    rule, cloud = RULES["pareto"], distribution("gaussian", correlation=-0.9)
    trials = run_trials(rule, cloud, 10, 20_000)
    simulated = law_failures(rule, trials, 0.9), bound_failures(trials, 0.9)
    for exact, seen in zip(exact_failures(rule, cloud, 10, 0.9), simulated, strict=True):
        for ours, theirs in (exact.overall, seen.overall), (exact.by_size[5], seen.by_size[5]):
            assert ours.value == pytest.approx(theirs.value, abs=4 * theirs.error)


def test_the_map_gives_the_true_confidence_of_the_beta_limit():
    cloud = distribution("gaussian", correlation=-0.6)
    cells = safety_map(RULES["pareto"], {-0.6: cloud}, 12, 0.9)[-0.6]
    trials = run_trials(RULES["pareto"], cloud, 12, 30_000)
    assert sum(chance for chance, _ in cells) > 0.98
    for _, cell in cells:
        risks = trials.risks[trials.sizes == cell.k]
        held = np.count_nonzero(risks <= stats.beta.ppf(0.9, cell.k, 13 - cell.k))
        assert stats.binomtest(held, len(risks), cell.delivered.value).pvalue > 1e-4


def test_the_exact_plan_is_the_first_size_that_meets_its_target():
    plan = sample_size("hull", 0.25, 0.9, SQUARE)
    assert plan.promise.quantity.basis is Basis.EXACT
    assert plan.risks[plan.sizes.tolist().index(plan.needed - 1)] > 0.25 >= plan.promise.risk
    risks = run_trials(RULES["hull"], SQUARE, plan.needed, 20_000).risks
    assert np.mean(risks <= plan.promise.risk) == pytest.approx(0.9, abs=0.008)
