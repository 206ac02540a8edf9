"""From a scene to results and figures, with no browser."""

import numpy as np
import pytest

from explorer import InputError
from explorer.core.quantity import Basis
from explorer.core.risk.certificates import certificates
from explorer.core.rules import RULES
from explorer.figures.certificates.multirisk import joint_figure
from explorer.figures.certificates.promises import comparison_figure
from explorer.scene.certificates import settings_of_cloud, setup
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.multirisk import cloud_joint_risk
from explorer.scene.settings.certificates import FIELDS, PLAIN_RULES
from explorer.scene.summary import Summary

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
    return Scene().with_settings({f"certificates.{name}": v for name, v in settings.items()})


def side_by_side(scene):
    case = setup(scene).case
    return case.guarantee, certificates(case)


@pytest.mark.parametrize("name", FIELDS["certificates.rule"].options)
@pytest.mark.parametrize("view", ["compare", "plan", "robust"])
def test_settings_are_moved_to_what_the_rule_allows(name, view):
    for n, k, discards in (1, 200_000, 100_000), (10_000_000, 1, 3):
        given = setup(scene_with(rule=name, n=n, k=k, discards=discards), view)
        assert given.k in given.rule.sizes_possible(given.n) or not given.rule.has_boundary
        assert given.n >= given.rule.fewest_points or not given.rule.has_boundary
        assert view != "robust" or given.rule.proper
        assert "certificates.k" not in given.fields or not given.rule.fixed_size


def test_independence_is_asked_only_where_it_matters():
    asked = {
        name
        for name in FIELDS["certificates.rule"].options
        if "certificates.independent" in setup(scene_with(rule=name)).fields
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


def test_a_drawn_cloud_brings_its_sizes_and_loses_independence():
    scene = Scene(Cloud([(1, 3), (2, 2), (2, 2), (3, 1), (1, 1), (2, 1)]))
    given = setup(scene.with_settings(settings_of_cloud(scene)))
    assert (given.n, given.k, given.assumptions.ties) == (6, 3, True)
    assert not given.assumptions.source.independent
    with pytest.raises(InputError, match="0 points"):
        settings_of_cloud(Scene(Cloud([])))


def test_a_roof_that_runs_out_is_not_passed_off_as_certified():
    with pytest.raises(InputError, match="run out"):
        settings_of_cloud(scene_with(rule="roof", discards=18))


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
