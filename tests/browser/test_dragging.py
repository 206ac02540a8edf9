"""What follows the hand, before Streamlit has heard of the drag."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from explorer.scene.model import Scene
from tests.browser.driver import Server

CORNER = Scene().points[Scene().points.sum(axis=1).argmax()]
WITH_TABLE = "?v=2&explore.table=true"


def test_a_drag_that_ends_where_it_began_leaves_no_previewed_number(tab):
    tab.open(WITH_TABLE).drag(CORNER, (0.9, 0.9))
    facts, marks = tab.page.locator(".facts"), tab.page.locator(".chart .scatterlayer .js-line")
    before = facts.inner_text(), marks.nth(-2).get_attribute("d")
    tab.drag((0.9, 0.9), (1.1, 1.1), release=False)
    expect(facts).to_contain_text("K = 1")
    # Previews are the only text that the page sends. The last one is of the far position.
    tab.page.evaluate(
        """() => { const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { data.charAt || send.call(this, data); }; }"""
    )
    tab.page.mouse.move(*tab.pixel(0.9, 0.9))
    tab.page.mouse.up()
    tab.settle()
    assert (facts.inner_text(), marks.nth(-2).get_attribute("d")) == before


def hold(tab, name, share):
    box = tab.control(name).bounding_box()
    tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    return tab


def test_the_page_follows_a_held_thumb_and_one_undo_takes_it_back(tab):
    before = tab.open().page.locator(".lead").inner_text()
    hold(tab, "size", 0.4).page.mouse.move(150, 0, steps=5)
    size = tab.readings()["size"]
    expect(tab.board.locator("canvas")).to_have_accessible_name(re.compile(f"with {size} points"))
    expect(tab.page.locator(".lead")).to_contain_text(size)
    assert len(tab.scene().points) == 20
    tab.page.mouse.up()
    tab.expect_points(int(size)).click("Undo").expect_points(20)
    assert tab.page.locator(".lead").inner_text() == before


def test_a_repeating_key_is_followed_and_is_one_step(tab):
    tab.open("what_if?size=199").control("epsilon").focus()
    for _ in range(5):
        tab.page.keyboard.down("ArrowRight")
    expect(tab.page.locator(".facts")).to_contain_text("k = 30")
    tab.page.keyboard.up("ArrowRight")
    assert tab.settle().scene()["epsilon"] == 0.15
    assert tab.click("Undo").scene()["epsilon"] == 0.1


def test_a_slow_chart_fades_and_catches_up_under_a_resting_thumb(tab):
    tab.open("inspector?size=3000&inspector.view=votes")
    tab.page.locator(".chart").evaluate(
        """chart => new MutationObserver(() => window.faded ||= chart.matches(".outdated"))
             .observe(chart, { attributeFilter: ["class"] })"""
    )
    needed = round(3001 * float(hold(tab, "epsilon", 0.5).readings()["epsilon"]) - 0.5)
    expect(tab.page.locator(".lead")).to_contain_text(f"and {needed:,} must")
    expect(tab.page.locator(".chart")).to_have_css("opacity", "1")
    assert tab.page.evaluate("faded") and tab.scene()["epsilon"] == 0.1


def test_a_lessons_numbers_fade_until_the_release(tab):
    hold(tab.open("lessons?lesson=one-score&step=3"), "risk_laws.n", 0.8)
    expect(tab.page.locator(".st-key-step")).to_have_css("opacity", "0.45")
    tab.page.mouse.up()
    expect(tab.page.locator(".st-key-step")).to_have_css("opacity", "1")


def test_a_page_with_no_previews_follows_a_held_thumb_too(tab):
    hold(tab.open("calibration"), "calibration.horizon", 0.1)
    expect(tab.page.locator(".lead")).to_contain_text("After 30 rounds")


def test_a_drag_is_kept_where_a_proxy_drops_its_previews(tab):
    tab.page.route_web_socket("**/preview/*", lambda socket: socket.close())
    tab.open(WITH_TABLE).drag(CORNER, (1.1, 1.1))
    expect(tab.page.locator(".facts")).to_contain_text("K = 1")


def test_previews_follow_a_drag_under_a_base_path(new_tab):
    with Server(base="/course") as server:
        tab = new_tab(server.url).open(WITH_TABLE).drag(CORNER, (1.1, 1.1), release=False)
        expect(tab.page.locator(".facts")).to_contain_text("K = 1")
        tab.page.close()


def test_an_unknown_visit_gets_no_socket(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/preview/{'0' * 32}", proxy=None)


def test_the_view_stands_still_under_a_spray_that_moves_the_pocket(tab):
    tab.open("inspector?inspector.zoom=true").click("Spray")
    before = tab.view()
    tab.page.mouse.move(*tab.pixel(*np.mean(before, axis=1)))
    tab.page.mouse.down()
    expect(tab.board.locator("canvas")).to_have_accessible_name(re.compile(r"with [3-9]\d points"))
    assert tab.view() == before


def test_undo_waits_for_the_release(tab):
    tab.open().drag(CORNER, (0.9, 0.9), release=False).page.keyboard.press("Control+Z")
    tab.page.mouse.move(*tab.pixel(1.1, 1.1))
    tab.page.mouse.up()
    assert tab.settle().scene().points.max(axis=0) == pytest.approx((1.1, 1.1), abs=0.005)


def test_quick_hold_out_clicks_are_all_kept(tab):
    tab.open("rules?rules.view=axioms").click("Put all back")
    for pixel in [tab.pixel(*point) for point in Scene().points[:8]]:
        tab.page.mouse.click(*pixel)
    assert tab.settle().scene()["rules.held_out"] == "1 2 3 4 5 6 7 8"


def test_a_board_may_first_be_painted_under_a_held_thumb(tab):
    delayed = []
    tab.page.route("**/plotly*.js", lambda route: delayed.append(route))
    tab.page.goto(f"{tab.url}/rules")
    tab.page.wait_for_function("document.querySelector('.board canvas')?.ariaLabel")
    hold(tab, "size", 0.4)
    delayed[0].continue_()
    expect(tab.board).to_have_attribute("data-painted", re.compile(r"\d"))
