import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import Delaunay, distance

from explorer import InputError
from explorer.core.influence import influence
from explorer.figures import what_if as figures
from explorer.figures.framing import home_box
from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.holdout import hold_out
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.what_if import area_change, back_to_pin, changes, without_row
from tests.data.scenes import SCENES
from tests.model.pages import show

GAUSSIAN = Scene(Recipe("gaussian", 300, 2).cloud())


def test_new_rows_are_judged_by_the_definitions():
    test = hold_out(GAUSSIAN.with_settings({"what_if.share": 0.8}))
    old, new = test.fitted.scene.points, test.points
    assert (len(old), len(new)) == (60, 240)
    assert {*map(tuple, old), *map(tuple, new)} == {*map(tuple, GAUSSIAN.points)}
    assert (GAUSSIAN.points[test.new.rows.numbers - 1] == new).all()
    within, across = distance.cdist(old, old) ** 1.5, distance.cdist(new, old) ** 1.5
    votes = (within.sum(axis=1) + across >= across.sum(axis=1, keepdims=True)).sum(axis=1)
    expected = {
        "pareto": (new[:, None] <= old).all(axis=2).any(axis=1),
        "hull": Delaunay(old).find_simplex(new) >= 0,
        "fullcp": votes >= 6,
    }
    for key, accepted in expected.items():
        result = test.results[key]
        assert (result.accepted == accepted).all()
        interval = stats.binomtest(int((~accepted).sum()), 240).proportion_ci(0.95)
        assert (result.missed.low, result.missed.high) == pytest.approx(tuple(interval))
    assert test.results["fullcp_hull"].accepted[expected["fullcp"]].all()


def test_a_second_file_gets_the_axis_options_and_a_shift_breaks_the_guarantee():
    scene = GAUSSIAN.with_settings({"what_if.rows": "file", "scale_x": 2, "absolute_y": True})
    with pytest.raises(InputError, match="second file"):
        hold_out(scene)
    test = hold_out(replace(scene, fresh=Cloud([(40.0, -3.0)] * 20)))
    assert (test.fitted.count, test.points[0].tolist()) == (300, [20, 3])
    assert all(
        result.missed.hits == 20 and result.above_guarantee for result in test.results.values()
    )


def test_the_fitted_rows_get_no_interval_as_a_second_file():
    scene = GAUSSIAN.with_settings({"what_if.rows": "file"})
    with pytest.raises(InputError, match="tests nothing"):
        hold_out(replace(scene, fresh=Cloud(scene.points[::-1])))
    assert len(hold_out(replace(scene, fresh=Cloud(scene.points[:, ::-1]))).points) == 300


def test_a_second_file_that_repeats_some_fitted_rows_is_refused():
    scene, rng = GAUSSIAN.with_settings({"what_if.rows": "file"}), np.random.default_rng(1)
    grown = np.vstack([rng.normal(size=(200, 2)), scene.points[:40]])
    with pytest.raises(InputError, match="repeats 40 of the rows"):
        hold_out(replace(scene, fresh=Cloud(grown)))


@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_rounded_rows_that_meet_by_chance_are_no_copies(decimals):
    rng = np.random.default_rng(decimals)
    for sizes in (300, 300), (40, 900), (900, 40):
        fitted, fresh = (Cloud(rng.normal(size=(n, 2)).round(decimals)) for n in sizes)
        test = hold_out(Scene(fitted, {"what_if.rows": "file"}, fresh=fresh))
        assert len(test.points) == sizes[1]


def test_other_columns_count_as_a_change():
    scene = GAUSSIAN.with_pin().with_cloud(Cloud(GAUSSIAN.points, ("u", "v")))
    assert [(c.before, c.after) for c in changes(scene.pinned, scene)] == [("x and y", "u and v")]


def test_the_last_rows_can_be_held_out():
    test = hold_out(GAUSSIAN.with_settings({"what_if.rows": "last", "what_if.share": 0.1}))
    assert test.new.rows.numbers.tolist() == list(range(271, 301))


def test_differences_from_the_pin_and_the_way_back():
    scene = GAUSSIAN.with_pin().with_settings({"epsilon": 0.2, "tail_scale": "log"})
    assert [(c.before, c.after) for c in changes(scene.pinned, scene)] == [("0.1", "0.2")]
    before, after = Summary(scene.pinned), Summary(scene)
    change = area_change(before, after, "fullcp")
    assert change.value == pytest.approx(
        after.region.area / before.region.area - 1, abs=change.error
    )
    assert change.value < 0 == area_change(before, after, "hull").value
    restored = back_to_pin(scene)
    assert (restored["epsilon"], restored["tail_scale"]) == (0.1, "log")


@pytest.mark.parametrize("key", ["pareto", "hull"])
def test_removing_the_top_point_changes_the_area_by_its_influence(key):
    summary = Summary(GAUSSIAN)
    found = influence(summary.overlay(key).fit)
    scene = without_row(GAUSSIAN, found.rows[0])
    change = area_change(Summary(scene.pinned), Summary(scene), key)
    assert change.value == pytest.approx(-found.shares[0])


def test_ghosts_follow_a_change_of_units():
    scene = GAUSSIAN.with_pin().with_settings({"scale_x": 10})
    pinned = Summary(scene.pinned)
    ghosts = {
        trace["name"]: trace for trace in figures.ghost_layers(pinned, scene, home_box(scene))
    }
    assert set(ghosts) == {f"Pinned: {OVERLAYS[key]}" for key in scene["overlays"]}
    assert ghosts["Pinned: Convex hull"]["x"].max() == pytest.approx(scene.points[:, 0].max())
    assert area_change(pinned, Summary(scene), "hull").value == 0


@pytest.mark.parametrize("name", SCENES)
def test_every_question_copes_with_every_cloud(name):
    scene = SCENES[name]
    summary = Summary(scene)
    for key in OVERLAYS:
        found = influence(summary.overlay(key).fit)
        assert ((found.shares > 0) & (found.shares <= 1 + 1e-12)).all()
        assert figures.influence_figure(summary, key, found)["data"][-1]["name"] == "Matter most"
        change = area_change(summary, summary, key)
        assert change is None or change.value == 0
    if summary.count < 2:
        with pytest.raises(InputError, match="at least 2 points"):
            hold_out(scene)
        return
    test = hold_out(scene)
    assert test.fitted.count + len(test.points) == summary.count
    accepted, missed = figures.new_rows_figure(test, "fullcp")["data"][-2:]
    assert len(accepted["x"]) + len(missed["x"]) == len(test.points)
    assert "Guarantee" in [
        trace["name"] for trace in figures.miss_rate_figure(test, OVERLAYS)["data"]
    ]


def test_one_point_erased_and_one_added_are_reported_as_that():
    scene = edits.add(edits.erase(GAUSSIAN.with_pin(), GAUSSIAN.points[[3]]), [(0, 0)])
    assert [c.after for c in changes(scene.pinned, scene)] == ["300 (1 added, 1 erased)"]


@pytest.mark.parametrize("settings", [{}, {"scale_x": 0.9, "scale_y": 3}])
def test_the_printed_areas_give_the_printed_change(settings):
    """The leftmost point sets the corner from which the staircase is measured."""
    pinned = GAUSSIAN.with_pin()
    scene = edits.erase(pinned, pinned.points[pinned.points.argmin(axis=0)])
    words = show("what_if", edits.add(scene, [(3, 3)]), **settings).words
    number = r"([\d.]+)(?: ± [\d.]+)?"
    found = re.findall(rf"{number} was {number}; \w+ ([+−]){number}%", words)
    assert len(found) == len(scene["overlays"])
    for now, before, sign, change in found:
        stated = float(change) if sign == "+" else -float(change)
        assert 100 * (float(now) / float(before) - 1) == pytest.approx(stated, abs=1.5)


def test_the_way_back_restores_the_calibrated_regions_settings():
    scene = GAUSSIAN.with_pin().with_settings({"whiten": True, "calibrated.shape": "box"})
    assert len(changes(scene.pinned, scene)) == 2
    assert not changes(scene.pinned, back_to_pin(scene))
