"""The calibrated region and whitened FullCP as rules, and on a scene."""

import numpy as np
import pytest
from scipy import stats

import explorer
from explorer.core.calibrated.compare import contenders
from explorer.core.calibrated.coverage import groups, held_out
from explorer.core.calibrated.target import Target
from explorer.core.influence import influence
from explorer.core.rules.calibrated import Calibrated
from explorer.core.trials.run import run_trials
from explorer.io import scenes
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.notices import scene_notices
from explorer.scene.summary import Summary
from tests.calibrated.clouds import KINDS

STRETCHED = explorer.distribution("gaussian", correlation=0.8).rescaled((59, 1))


def overlay(cloud, key="calibrated", **settings):
    return Summary(Scene(cloud, settings)).overlay(key)


def test_an_uploaded_cloud_gets_the_exact_law_and_the_library_s_region():
    points = KINDS["curved"](0, 500)
    found = overlay(Cloud(points, source="a.csv"), **{"calibrated.promise": "confidence"})
    assert found.case.law == found.case.beta == explorer.beta_law(300, 22)
    assert found.guarantee.risk == pytest.approx(stats.beta(22, 279).ppf(0.95))
    assert (found.guarantee.key, found.guarantee.limit) == ("exact", "9.924%")
    own = explorer.calibrate(points)
    assert (own.area, own.guarantee().risk) == (found.area.value, found.guarantee.risk)


def test_ties_leave_the_same_limit_as_a_bound():
    promise = explorer.calibrate(KINDS["rounded"](0, 500)).guarantee()
    assert (promise.quantity.basis, promise.limit) == ("upper bound", "9.93%")


def test_a_promise_on_the_mean_has_no_confidence(tmp_path):
    explorer.calibrate(KINDS["curved"](0, 500), confidence=None).save(tmp_path / "region.json")
    region = explorer.read_region(tmp_path / "region.json")
    assert (region.guarantee().risk, region.guarantee().confidence) == (30 / 301, None)
    assert region.guarantee(0.9).risk == pytest.approx(stats.beta(30, 271).ppf(0.9))


@pytest.mark.parametrize("shape", ["box", "ellipse", "neighbours"])
def test_the_true_risk_agrees_with_membership(shape):
    source = explorer.distribution("mixture")
    region = explorer.calibrate(source.sample(0, 400), shape)
    missed = 1 - region.contains(source.sample(1, 100_000)).mean()
    assert region.risk(source) == pytest.approx(missed, abs=0.003)


def test_edits_leave_the_other_points_their_roles():
    def shaping(cloud):
        return set(cloud.rows.numbers[overlay(cloud).fit.shaping].tolist())

    cloud = Recipe("gaussian", 200).cloud()
    assert shaping(cloud.with_points(cloud.points[::-1])) == shaping(cloud)
    for row in range(0, 120, 7):
        erased = cloud.without(row)
        assert len((shaping(erased) ^ shaping(cloud)) - {cloud.rows.numbers[row]}) <= 1
        cloud = erased.with_added([(row, 0)])
        assert len((shaping(cloud) ^ shaping(erased)) - {cloud.rows.issued}) <= 1


@pytest.mark.parametrize("row", range(4))
def test_a_preview_accepts_what_the_release_will(row):
    cloud, probes = Cloud(KINDS["curved"](0, 100)), KINDS["curved"](1, 2_000)
    points = cloud.points.copy()
    points[row] = (1, 6)
    moved = Scene(cloud.with_points(points))
    fits = [
        Summary(moved, like).overlay("calibrated").fit for like in (Summary(Scene(cloud)), None)
    ]
    assert np.array_equal(fits[0].contains(probes), fits[1].contains(probes))
    assert fits[0].area == pytest.approx(fits[1].area, rel=0.01)


def test_erasing_a_boundary_point_loses_the_area_that_influence_gives():
    cloud = Recipe("gaussian", 102).cloud()
    before = overlay(cloud, **{"calibrated.shape": "ellipse"}).fit
    found = influence(before)
    after = overlay(cloud.without(found.rows[0]), **{"calibrated.shape": "ellipse"}).fit
    assert after.size == before.size
    assert found.shares[0] == pytest.approx(1 - after.area / before.area)


def test_whitened_fullcp_keeps_its_exact_mean_risk():
    rule = explorer.make_rule("fullcp", whiten=True).at_level(52, 0.1, 0.95)
    assert (rule.counted(52), rule.rank) == (39, 4)
    risks = run_trials(rule, STRETCHED, 52, 1_500).risks
    assert abs(risks.mean() - 4 / 40) < 3 * stats.sem(risks)


@pytest.mark.parametrize("kind", ["heavy tails", "constant column", "collinear", "mostly zero"])
def test_whitened_fullcp_keeps_its_promise_on_awkward_rows(kind):
    rule = explorer.make_rule("fullcp", whiten=True).at_level(52, 0.1, 0.95)
    samples = (KINDS[kind](seed, 252) for seed in range(150))
    risks = [1 - rule.fit(rows[:52]).contains(rows[52:]).mean() for rows in samples]
    assert np.mean(risks) < 0.1 + 3 * stats.sem(risks)


@pytest.mark.parametrize("key", ["fullcp", "fullcp_hull"])
def test_whitened_geometry_agrees_with_the_votes_and_nears_the_ellipse(key):
    points, fresh = STRETCHED.sample(0, 500), STRETCHED.sample(1, 20_000)
    found = overlay(Cloud(points), key, whiten=True, scales_estimated=True)
    assert found.fit.risk(STRETCHED) == pytest.approx(
        1 - found.fit.contains(fresh).mean(), abs=0.01
    )
    assert (found.guarantee.risk, found.guarantee.approximate) == (45 / 451, False)
    assert found.area.basis == "certified"
    assert found.area.value < 1.3 * np.pi * 59 * 0.6 * stats.chi2(2).ppf(0.9)
    assert overlay(Cloud(points), key).area.value > 20 * found.area.value
    assert set(influence(found.fit).rows) <= set(found.fit.voters)


def test_only_a_new_table_with_unlike_axes_is_whitened():
    unlike = Cloud(STRETCHED.sample(0, 100), source="a.csv", private=True)
    opened = Scene().with_cloud(unlike)
    assert opened["whiten"] and not scene_notices(opened)
    assert not opened.with_cloud(Cloud(unlike.points / (59, 1), source="b.csv"))["whiten"]
    assert not opened.with_settings({"whiten": False}).with_cloud(unlike.without(0))["whiten"]
    assert not scenes.loads(scenes.dumps(Scene(unlike)))["whiten"]
    assert not opened.with_cloud(Recipe().cloud())["whiten"]


def test_whitening_that_was_asked_for_outlasts_a_change_of_generator():
    assert Scene(settings={"whiten": True}).with_cloud(Recipe("gaussian").cloud())["whiten"]


@pytest.mark.parametrize(
    ("kind", "most"), [("curved", 0.5), ("clustered", 0.5), ("elliptical", 1.1)]
)
@pytest.mark.parametrize("confidence", [None, 0.95])
def test_auto_meets_its_targets_for_area(kind, most, confidence):
    ratios = []
    for seed in range(5):
        points = KINDS[kind](seed, 500)
        fits = contenders(points, Calibrated(), Target(0.1, confidence))
        rivals = ["ellipse"] if kind == "elliptical" else ["box", "ellipse", "fullcp"]
        best = min(fits[name].area_in(fits[name].frame).value for name in rivals)
        ratios.append(explorer.calibrate(points, confidence=confidence).area / best)
    assert np.median(ratios) <= most


def test_coverage_by_group_shows_what_the_average_hides():
    noise = explorer.random_stream(0).uniform(0.2, 3, 2_000)
    errors, target = KINDS["elliptical"](0, 2_000), Target(0.1, None)
    fifths = list(groups(noise).values())
    raw, scaled = (
        held_out(rows, Calibrated(), target) for rows in (errors * noise[:, None], errors)
    )
    assert raw.mean() == pytest.approx(0.9, abs=0.02)
    assert raw[fifths[0]].mean() > 0.99 and raw[fifths[-1]].mean() < 0.75
    assert all(abs(scaled[rows].mean() - 0.9) < 0.05 for rows in fifths)
    assert held_out(errors[:15], Calibrated(), target) is None


@pytest.mark.parametrize(
    "values",
    [
        np.array([*map(str, range(30)), ""], dtype=object),
        np.array([f"kind {n}" for n in range(30)], dtype=object),
        np.array([1.0, 2, 2, np.nan]),
        1e9 + np.arange(100.0),
        np.append(np.zeros(200), np.arange(20.0)),
    ],
)
def test_each_row_is_in_one_group(values):
    assert (np.sum(list(groups(values).values()), axis=0) == 1).all()
