"""From a scene to results and figures, with no browser."""

import re

import numpy as np
import pytest

from explorer.core.quantity import Basis
from explorer.core.risk.certificates import certificates
from explorer.core.rules import RULES, make_rule
from explorer.core.trials.run import run_trials
from explorer.figures.certificates.multirisk import joint_figure
from explorer.figures.certificates.promises import comparison_figure
from explorer.scene import edits
from explorer.scene.certificates import setup
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.multirisk import cloud_joint_risk
from explorer.scene.settings.certificates import PLAIN_RULES
from explorer.scene.summary import Summary
from tests.visiting import Page

SPREAD = np.random.default_rng(0).normal(size=(40, 2))
CLOUDS = {
    "none": np.empty((0, 2)),
    "one": [(1, 2)],
    "two": [(1, 2), (2, 1)],
    "equal": [(3, 3)] * 12,
    "collinear": [(i, 9 - i) for i in range(9)],
    "upright": [(0, i) for i in range(9)],
    "ties": SPREAD.round(),
    "tiny": SPREAD * 1e-9,
    "far": SPREAD + 1e9,
    "unequal": SPREAD * (1e9, 1),
}


def scene_with(**settings):
    settings = {"about": "numbers", **settings}
    return Scene().with_settings({f"certificates.{name}": v for name, v in settings.items()})


def side_by_side(scene):
    case = setup(Summary(scene)).case
    return case.guarantee, certificates(case)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("view", ["compare", "plan", "robust"])
def test_settings_are_moved_to_what_the_rule_allows(name, view):
    for n, k, discards in (1, 200_000, 100_000), (10_000_000, 1, 3):
        given = setup(Summary(scene_with(rule=name, n=n, k=k, discards=discards)), view)
        case = given.case
        assert case.k in (*case.rule.sizes_possible(case.n), case.rule.fixed_size)
        assert case.n >= case.rule.fewest_points or not case.rule.proper
        assert view != "robust" or case.rule.proper
        assert "certificates.k" not in given.fields or not case.rule.fixed_size


def test_independence_is_asked_only_where_it_matters():
    asked = {
        name
        for name in RULES
        if "certificates.independent" in setup(Summary(scene_with(rule=name))).fields
    }
    assert asked == {"pareto", "envelope", "box"}


def test_only_promises_that_say_something_are_drawn():
    bars = comparison_figure(side_by_side(scene_with(rule="circle", k=2))[1])["data"]
    names = ["Bounded boundary", "Distribution-free bound", "Distribution-free interval"]
    assert [bar["name"] for bar in bars] == names


def test_a_far_looser_bound_does_not_flatten_the_rest():
    figure = comparison_figure(side_by_side(scene_with(n=1000, k=7))[1])
    assert figure["layout"]["xaxis"]["range"][1] < 0.03
    assert "off the scale" in figure["data"][-1]["text"][0]


def test_fullcp_leads_with_its_mean_alone():
    leading, every = side_by_side(scene_with(rule="fullcp", n=99).with_settings({"epsilon": 0.29}))
    assert leading.quantity.value == 0.29
    assert [each for each in every if each.applies] == [leading]


def test_the_page_opens_on_the_visitors_own_rule_and_cloud():
    scene = Scene(Cloud([(1, 3), (2, 2), (2, 2), (3, 1), (1, 1), (2, 1)]), {"tail_of": "hull"})
    page = Page("certificates.view", scene)
    assert page.lead.startswith("Your sample of 6 points gives the hull 3 corners")
    assert "If these were an i.i.d. sample" in page.lead
    assert "at most 29.55%" in page.press("The paper's case").lead
    assert "6 points gives the staircase 3" in page.set("certificates.about", "cloud").lead


@pytest.mark.parametrize("view", ["compare", "plan", "robust"])
@pytest.mark.parametrize("points", [[], CLOUDS["equal"], SPREAD], ids=len)
def test_every_rule_has_an_answer_for_any_cloud(view, points):
    page = Page("certificates.view", Scene(Cloud(points), {"certificates.view": view}))
    for name in RULES:
        assert page.set("certificates.rule", name).lead
        assert not any('class="problem"' in part.proto.body for part in page.app.get("html"))


def test_the_simulated_certificate_keeps_the_clouds_directions():
    """With the directions dropped, this said 41.7%, which about 30% of such samples exceed."""
    cloud = Recipe("gaussian", 20, 232, {"correlation": 0.9}).cloud()
    settings = {"sense_y": "min", "certificates.view": "robust", "certificates.runs": 100_000}
    scene = Scene(cloud, settings)
    lead = Page("certificates.view", scene).lead
    limit = float(re.search(r"given K = 4, the risk is at most ([\d.]+)%", lead)[1]) / 100
    rule = make_rule("pareto", sense=("max", "min"))
    risks = run_trials(rule, scene.distribution, 20, 300, k=4).risks
    assert np.mean(risks > limit) < 0.05 < 0.2 < np.mean(risks > 0.417)
    edited = Page("certificates.view", edits.add(scene, [(0, 0)])).lead
    assert "An edited cloud is no sample" in edited


def test_a_suggested_size_is_one_that_can_be_certified():
    """Here most samples have K = 56, and the limit is 40."""
    scene = scene_with(view="robust", simulator="triangle", n=1000, k=40, runs=100)
    page = Page("certificates.view", scene)
    (label,) = (label for label in page.buttons if label.startswith("Try"))
    n, k = map(int, re.findall(r"= (\d+)", label))
    assert n < 1000 and k <= 40
    assert f"given K = {k}," in page.press(label).lead


def test_a_roof_that_runs_out_says_so():
    settings = {"certificates.rule": "roof", "rules.discards": 18}
    given = setup(Summary(Scene(settings=settings)))
    assert "run out" in given.note and given.case.law is None


def test_without_a_distribution_the_roofs_limit_is_approximate():
    leading, every = side_by_side(scene_with(rule="roof", n=10, discards=6))
    assert leading.approximate
    assert Basis.EXACT not in [each.quantity.basis for each in every if each.applies]


@pytest.mark.parametrize(("name", "approximate"), [("circle", True), ("box", False)])
def test_estimated_scales_matter_only_to_a_rule_that_measures_distance(name, approximate):
    settings = {"scales_estimated": True, "certificates.rules": ("hull", name)}
    scene = Scene(Cloud(SPREAD), settings)
    assert Summary(scene).overlay(name).guarantee.approximate == approximate
    result = cloud_joint_risk(scene)
    assert result.joint.approximate == result.bonferroni.approximate == approximate
    assert sum(share.approximate for share in result.shares) == approximate


@pytest.mark.parametrize("points", CLOUDS.values(), ids=CLOUDS)
def test_the_joint_picture_copes_with_any_cloud(points):
    scene = Scene(Cloud(points), {"certificates.rules": tuple(PLAIN_RULES)})
    result = cloud_joint_risk(scene)
    assert result.joint.vacuous or result.contains(scene.points).all()
    names = {trace["name"] for trace in joint_figure(scene, result)["data"]}
    assert {RULES[name].label for name in PLAIN_RULES} <= names
    assert ("Passes all" in names) == (len(points) == len(SPREAD))
