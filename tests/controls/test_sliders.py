"""A held slider is followed, and what is slow catches up without passing for current."""

import time
from dataclasses import replace

import numpy as np
import pytest

from explorer.io.packing import pack_floats
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene
from explorer.ui import state, text, work
from explorer.ui.preview import LIVE_POINTS, Preview
from tests.scene.test_previews import answer, shown
from tests.visiting import Page, setting

CLOUD = Recipe("gaussian", 30).cloud()
SLIDES = {"epsilon": 0.3, "power": 2.5, "confidence": 0.8, "size": 50, "cloud.correlation": 0.6}
SLIDES |= {"risk_laws.n": 30, "risk_laws.k": 4}
VIEWS = [
    ("explore.view", {}),
    *(("data.what_if", {"what_if.view": view}) for view in ("compare", "test", "matter")),
    *(("fullcp.inspector", {"inspector.view": view}) for view in ("votes", "certificate")),
    *(("risk_laws.view", {"risk_laws.view": view}) for view in ("law", "sizes", "profile")),
]


def held(name, value):
    return setting(name, value, number=1, gesture="slide")


@pytest.mark.parametrize(("module", "settings"), VIEWS)
def test_a_held_slider_shows_what_its_release_will(module, settings):
    scene = Scene(CLOUD, settings)
    visit, offered = shown(module, scene), Page(module, scene).controls
    for name in SLIDES.keys() & offered:
        previewed = answer(visit, held(name, SLIDES[name]))
        released = Page(module, scene).set(name, SLIDES[name])
        assert previewed["slots"]["lead-0"] == released.visit.slots["lead-0"]
        pictures = {slot for slot in released.visit.slots if slot.startswith(("chart", "board"))}
        assert pictures and pictures <= set(previewed["slots"])
        points = released.scene.points
        redrawn = None if np.array_equal(points, scene.points) else pack_floats(points)
        assert previewed.get("points") == redrawn
    assert visit.scene is scene


def curve(epsilon, progress):
    start = time.thread_time()
    while time.thread_time() - start < 0.06:
        progress(0.5)
    return f"Slow at {epsilon}"


def part():
    text.lead(f"Quick at {state.scene()['epsilon']}")
    text.paragraph(work.with_progress("Tracing", curve, state.scene()["epsilon"]))


def test_slow_work_is_left_out_while_the_hand_moves_and_done_when_it_rests():
    visit = shown("explore.view", Scene())
    visit.preview = Preview(replace(visit, live_part=part), part)
    for resting, moved in (False, None), (False, lambda: True), (True, lambda: False):
        found = answer(visit, held("epsilon", 0.3), moved=moved)
        assert "Quick at 0.3" in found["slots"]["lead-0"]
        assert ("words-0" in found["slots"]) == resting != found["unfinished"]
    assert "Slow at 0.3" in answer(visit, held("epsilon", 0.3), moved=None)["slots"]["words-0"]


def test_the_inspector_moves_the_region_and_its_handle_ahead_of_a_large_clouds_votes():
    scene = Scene(Recipe(size=3_000).cloud(), {"inspector.view": "votes"})
    visit = shown("fullcp.inspector", scene)
    moving = answer(visit, held("epsilon", 0.3), moved=None)
    assert moving["unfinished"] and "900 of 3,000 votes" in moving["slots"]["lead-0"]
    assert moving["slots"]["board-inspector"]["handles"] and "chart-margins" not in moving["slots"]
    assert "chart-margins" in answer(visit, held("epsilon", 0.3))["slots"]


@pytest.mark.parametrize("module", ["explore.view", "data.what_if"])
def test_a_slow_exact_law_never_holds_back_the_board(module):
    moving = answer(shown(module, Scene(CLOUD)), held("cloud.correlation", 0.37), moved=None)
    assert moving["unfinished"] and moving["points"]
    assert any(slot.startswith("board-") for slot in moving["slots"])


def test_past_the_limit_nothing_passes_for_current():
    found = answer(shown("explore.view", Scene()), held("size", LIVE_POINTS + 1))
    assert found["slots"] == {} and "points" not in found


def test_a_preview_presses_no_button():
    page = Page("explore.view")
    visit = shown("explore.view", Scene())
    assert "slots" not in answer(visit, held(page.buttons["+100"]["name"], None))
