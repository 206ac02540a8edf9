"""Every page and every lesson step, as a visitor meets them."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.io.lessons import all_lessons
from explorer.ui.navigation import HOME, PAGES
from tests.browser.driver import Server
from tests.browser.test_board import THREE, link_to

NAMES = [name for group in PAGES.values() for name in group]
LESSONS = list(all_lessons().values())


def expect_finished(tab):
    expect(tab.page.locator(".problem")).to_have_count(0)
    expect(tab.page.locator(".lead")).to_have_count(1)


# Each page has browser tests of its own, on a warm server.
_QUICK = (HOME, "lessons", "data", "inspector")


@pytest.mark.parametrize(
    "name",
    [name if name in _QUICK else pytest.param(name, marks=pytest.mark.slow) for name in NAMES],
)
def test_a_deep_link_opens_on_a_cold_server(name, new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(f"{'' if name == HOME else name}?epsilon=0.2")
        expect_finished(tab)
        expect(tab.page.get_by_test_id("stHeader")).to_contain_text("Labs")
        assert tab.page.locator(".plot svg").count() or name == "glossary"
        assert tab.scene()["epsilon"] == 0.2
        tab.page.close()


# Without a browser, tests/learn/test_walk.py draws them all.
@pytest.mark.parametrize(
    "start", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, len(LESSONS), 4))]
)
def test_the_arrow_key_walks_every_step(start, tab):
    tab.open(f"lessons?lesson={LESSONS[start].name}")
    for lesson in LESSONS[start : start + 4]:
        for number, step in enumerate(lesson.steps, 1):
            heading = tab.page.locator(".st-key-claim")
            expect(heading).to_contain_text(lesson.claim)
            expect(heading).to_contain_text(f"Step {number} of")
            expect_finished(tab.settle())
            assert tab.page.locator(".plot svg").count()
            controls = tab.page.locator(":is(.st-key-lesson-page, [data-testid=stSidebar])")
            shown = controls.locator(".control, .button:not(.st-key-contents *)")
            assert shown.count() or not step.scene()["show"], (lesson.name, number)
            tab.page.keyboard.press("ArrowRight")


def test_a_lesson_costs_nobody_their_drawing_and_opens_in_the_full_page(tab):
    tab.open(f"lessons{link_to(THREE)}&lesson=risk-is-random").expect_points(20)
    words = tab.page.locator(".st-key-step").inner_text()
    tab.page.mouse.click(*tab.pixel(0.95, 0.95))
    assert tab.expect_points(21).page.locator(".st-key-step").inner_text() != words
    assert len(tab.scene().points) == 3
    tab.page.get_by_role("button", name="Open this scene in Explore").click()
    expect(tab.page.locator(".facts")).to_be_visible()
    tab.expect_points(21).click("Undo").expect_points(3)


def test_resetting_a_step_resets_the_zoom_of_a_board_that_is_about_square(tab):
    home = tab.open("lessons?v=2&lesson=risk-is-random").view()
    assert np.ptp(home[0]) < 1.25 * np.ptp(home[1])
    assert tab.click("Zoom in").view() != home
    assert tab.click("Reset this step").view() == home
    expect(tab.page).not_to_have_url(re.compile("zoom"))


def test_the_errors_slide_into_their_ranks(tab):
    tab.open("lessons?v=2&lesson=prediction&step=2")
    bars = tab.page.locator('.chart[data-name="errors"]')
    bars.evaluate(
        """(node) => new MutationObserver(() => (window.seen ??= new Set())
          .add(node.querySelector(".js-line")?.getAttribute("d")))
          .observe(node, { subtree: true, attributeFilter: ["d"] })"""
    )
    tab.page.get_by_role("button", name="Sort the errors").click()
    expect(bars).to_contain_text("Rank, from the smallest error")
    assert tab.page.evaluate("seen.size") > 2


def test_presenter_mode_keeps_only_the_chosen_controls(tab):
    tab.open().page.get_by_role("button", name="Present").click()
    tab.settle().click("Allowed miss rate ε").click("Start presenting")
    assert (tab.scene()["present"], tab.scene()["show"]) == (True, "epsilon")
    tab.open(tab.page.url)
    expect(tab.page.get_by_role("slider")).to_have_count(1)
    assert tab.board.locator(".plot").evaluate("plot => plot.layout.font.size") > 18
    expect(tab.click("Stop presenting").page.get_by_role("slider")).to_have_count(4)


def test_play_runs_in_the_browser(tab):
    player = tab.open("play?play.length=20").page.get_by_test_id("player")
    expect(player).to_have_attribute("data-frame", "19")
    tab.click("Step")
    expect(player).to_contain_text("1 point, 1 corner")
    player.get_by_role("button", name="Play").click()
    expect(player).to_contain_text("20 points, 3 corners")
    expect(player.get_by_role("button", name="Play")).to_be_visible()
    expect(tab.click("Step back").page.get_by_test_id("player")).to_contain_text("19 points")
