import json
import math

import numpy as np
import pytest
import shapely

import explorer
from explorer.core.fullcp.gallery import POWERS, RANKS, SIZES, finds, trends
from explorer.figures.fullcp.labels import with_clear_labels
from explorer.figures.fullcp.marks import labelled, path
from explorer.figures.palette import FULLCP
from explorer.io import links
from explorer.io.report import report_json
from explorer.io.report_html import report_html
from explorer.io.snippet import snippet
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.scene.tails import scene_tails
from explorer.ui import state
from explorer.ui.fullcp import deepening
from tests.fullcp.oracle import literal_votes
from tests.visiting import Page

TWO_DISCS = Scene(Cloud([(-1, 0), (1, 0)]), {"epsilon": 0.5})


def is_witnessed(region, witness):
    a, b, rejected = witness
    between = shapely.LineString([a, b]).distance(shapely.Point(rejected)) < 1e-9
    votes = literal_votes(region.points, witness, region.power)
    return between and (votes >= region.k).tolist() == [True, True, False]


def test_four_random_points_pass_14_percent_and_stay_in_view():
    gaps = []
    for seed in range(3):
        points = np.random.default_rng(seed).normal(size=(4, 2))
        regions = explorer.fullcp(points, k=3, power=1), explorer.deepen(points, 3, 1, seed, 150)
        before, after = (np.ptp(np.vstack([r.points, r.outline]), axis=0).max() for r in regions)
        assert after == pytest.approx(before, rel=0.01)
        assert regions[1].r_eq > 0.1 * after
        verdict = regions[1].convexity()
        assert is_witnessed(regions[1], verdict.witness)
        gaps.append(verdict.gap[0])
    assert np.median(gaps) > 0.14


def test_a_seed_fixes_the_moves():
    first, second = (explorer.deepen(np.eye(3, 2), 2, seed=4, steps=15).points for _ in range(2))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, np.eye(3, 2))


@pytest.mark.parametrize(
    ("points", "k", "power", "words"),
    [
        (np.eye(3, 2), 3, 1, "convex wherever"),
        (np.eye(3, 2), 0, 1, "convex wherever"),
        (np.eye(3, 2), 2, 0.5, "power of at least 1"),
        (np.ones((4, 2)), 2, 1, "one place"),
        (np.eye(201, 2), 2, 1, "2 to 200 points"),
    ],
)
def test_what_cannot_be_deepened_says_why(points, k, power, words):
    with pytest.raises(explorer.InputError, match=words):
        explorer.deepen(points, k, power)


def test_the_gallery_is_complete_and_each_pocket_passes_the_literal_vote():
    wanted = {(p, n, rank(n), "radial") for p in POWERS for n in SIZES for rank in RANKS.values()}
    assert wanted <= set(finds())
    for find in finds().values():
        assert is_witnessed(find.region, find.verdict.witness)


def test_the_gallery_beats_the_two_discs_in_both_gaps():
    discs = (math.sqrt(5) - 2) / math.sqrt(16 / 3 + 2 * math.sqrt(3) / math.pi)
    low, high = finds()[1, 2, 1, "radial"].verdict.hausdorff_gap
    assert low <= discs <= high < 1.02 * low
    widest = finds()[1, 10, 9, "hausdorff"]
    assert widest.verdict.hausdorff_gap[0] > 1.05 * discs
    outline = shapely.Polygon(explorer.fullcp(widest.points, k=9, power=1, tol=1e-5).outline)
    rim = shapely.get_coordinates(outline.convex_hull.segmentize(outline.length / 2_000))
    distance = shapely.distance(shapely.points(rim), outline).max() / widest.region.r_eq
    assert distance == pytest.approx(widest.verdict.hausdorff_gap[0], rel=0.01)
    assert finds()[1, 10, 5, "radial"].verdict.gap[0] > 0.23


def test_typical_gaps_fall_with_size_and_stay_under_the_deepest():
    for trend in trends(1.0).values():
        assert trend.typical[-1] < trend.typical[1] / 10
        assert (trend.typical <= 1.01 * trend.deepest).all()


def run_search(page, steps):
    with state.using(page.visit):
        for _ in range(steps):
            deepening._search().step()
    return page.run()


def test_the_search_can_be_stopped_and_is_one_step_to_undo():
    page = Page("fullcp.inspector")
    before = page.scene
    run_search(page.press("…from four random points"), 3)
    assert (len(page.scene.points), page.scene["power"]) == (4, 1)
    assert "not convex" in page.press("Stop").lead
    assert "Deepen the pocket" in page.buttons
    page.send({"op": "undo"})
    assert (page.scene.cloud, page.scene["power"]) == (before.cloud, before["power"])


def test_an_edit_ends_the_search():
    page = Page("fullcp.inspector").press("Deepen the pocket")
    assert ("Stop" in page.buttons, page.scene["power"]) == (True, 1)
    assert "Stop" not in page.send({"op": "add", "points": [[0.5, 0.5]]}).buttons


def test_the_power_half_example_lands_on_the_votes_and_the_tabs_still_answer():
    settings = {"inspector.view": "examples", "inspector.example": "half_power"}
    page = Page("fullcp.inspector", Scene(settings=settings)).press("Put it on the board")
    assert page.value("inspector.view") == "votes"
    assert "rejected" in page.lead
    assert "needs a star-shaped" in page.set("inspector.view", "ray").lead
    assert "The ray leaves" in page.press("Go back to power 1").lead


def test_an_old_link_below_power_1_still_opens_on_the_votes():
    assert links.decode("v=1&inspector.low_power=0.5")["inspector.view"] == "votes"
    assert links.decode("v=2&inspector.low_power=0.5")["inspector.view"] == "gap"


def test_reports_and_the_script_carry_the_gap_and_the_witness(capsys):
    summary = Summary(TWO_DISCS)
    found = json.loads(report_json(summary))["convexity"]
    assert found["radial_gap"][0] <= (2 - math.sqrt(3)) / found["r_eq"] <= found["radial_gap"][1]
    witness = [entry["point"] for entry in found["witness"].values()]
    assert is_witnessed(summary.region, np.array(witness))
    html = report_html(summary, scene_tails(summary))
    assert "is not convex" in html
    assert repr(witness[2][1]) in html
    exec(snippet(summary), names := {})
    assert "a rejected one between them" in capsys.readouterr().out
    assert names["pockets"].data[2].name == "Pockets"
    assert json.loads(report_json(Summary(Scene(Cloud([])))))["convexity"]["witness"] is None


def test_a_label_takes_the_side_away_from_a_line():
    line = path("Line", np.array([(0, 0.52), (1, 0.52)]), FULLCP)
    marks = labelled("Marks", {"under": (0.3, 0.5), "over": (0.7, 0.54)}, FULLCP)
    sides = with_clear_labels([line, marks], np.array([(0, 0), (1, 1)]))[1]["textposition"]
    assert [side.split()[0] for side in sides] == ["bottom", "top"]


@pytest.mark.slow
def test_a_find_goes_on_the_board_with_its_certified_gap():
    page = Page("fullcp.inspector", Scene(settings={"inspector.view": "gallery"}))
    assert "by 15.8" in page.press("Four points").lead
    assert np.array_equal(page.scene.points, finds()[1, 4, 3, "radial"].points)
