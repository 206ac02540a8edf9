import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.io import links
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene

THREE = [(0.1, 0.8), (0.5, 0.5), (0.9, 0.1)]


def link_to(points, **settings):
    return "?" + links.encode(Scene(Cloud(points), settings)).query


def facts(tab):
    return tab.page.locator(".facts")


def test_a_click_adds_one_point_there_and_quick_clicks_are_all_kept(tab):
    tab.open().click("Clear").expect_points(0)
    expect(tab.main).to_contain_text("The board is empty")
    tab.page.mouse.click(*tab.pixel(0.3, 0.7))
    tab.expect_points(1)
    assert tab.scene().points == pytest.approx(np.array([(0.3, 0.7)]), abs=0.005)
    spots = [(x, y) for x in np.linspace(0, 1, 5) for y in (0, 0.2, 0.4, 1)]
    for pixel in [tab.pixel(*spot) for spot in spots]:
        tab.page.mouse.click(*pixel)
    tab.expect_points(21)
    assert tab.scene().points[1:] == pytest.approx(np.array(spots), abs=0.005)


def test_numbers_follow_a_drag_and_undo_takes_it_back_whole(tab):
    tab.open(link_to(THREE, **{"explore.table": True}))
    expect(facts(tab)).to_contain_text("K = 3")
    tab.drag((0.5, 0.5), (0.95, 0.85), release=False)
    expect(facts(tab).locator("tr").nth(1)).to_contain_text("K = 1")
    corner = tab.board.locator(":is(.point, .stand-in):visible")
    box = corner.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert middle == pytest.approx(tab.pixel(0.95, 0.85), abs=2)
    tab.page.mouse.up()
    expect(tab.board.locator(".stand-in")).to_have_count(0)
    assert tab.settle().scene().points[1] == pytest.approx((0.95, 0.85), abs=0.005)
    assert np.array_equal(tab.click("Undo").scene().points, THREE)
    tab.page.keyboard.press("Control+Shift+Z")
    assert tab.settle().scene().points[1, 0] > 0.9


def test_spray_and_erase(tab):
    tab.open(link_to(THREE)).click("Spray").drag((0.2, 0.2), (0.3, 0.3))
    sprayed = tab.scene().points[3:]
    assert len(sprayed) >= 1 and (np.abs(sprayed - 0.25) < 0.15).all()
    tab.click("Undo").expect_points(3)
    tab.click("Erase").drag((0.1, 0.8), (0.5, 0.5)).expect_points(1)
    assert np.array_equal(tab.scene().points, THREE[2:])


def test_the_view_and_the_scene_survive_edits_settings_and_a_page_switch(tab):
    tab.open()
    home = tab.view()
    tab.page.mouse.move(*tab.pixel(0.5, 0.5))
    tab.page.mouse.wheel(0, -300)
    tab.settle().click("Inspect").drag((0.5, 0.5), (0.55, 0.5)).click("Draw")
    zoomed = tab.view()
    assert np.ptp(zoomed[0]) < 0.7 * np.ptp(home[0])
    tab.page.mouse.click(*tab.pixel(0.31, 0.71))
    tab.expect_points(21)
    tab.page.get_by_role("slider", name="Allowed miss rate").press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("epsilon=0.11"))
    assert tab.settle().view() == zoomed
    tab.go("Glossary").go("Explore").expect_points(21)
    assert tab.view() == zoomed and tab.scene()["epsilon"] == 0.11
    assert np.allclose(tab.click("Fit").view(), home, atol=0.05)


def test_touch_adds_drags_and_pinches(new_tab):
    tab = new_tab(has_touch=True).open(link_to(THREE))
    tab.page.touchscreen.tap(*tab.pixel(0.2, 0.2))
    tab.expect_points(4)
    devtools = tab.context.new_cdp_session(tab.page)

    def stroke(*steps):
        fingers = [[tab.pixel(*spot) for spot in step] for step in steps]
        for kind, step in zip(["touchStart", "touchMove", "touchEnd"], [*fingers, []], strict=True):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(step)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        tab.settle()

    stroke([(0.5, 0.5)], [(0.7, 0.6)])
    assert tab.scene().points[1] == pytest.approx((0.7, 0.6), abs=0.005)
    width = np.ptp(tab.view()[0])
    stroke([(0.4, 0.35), (0.6, 0.35)], [(0.3, 0.35), (0.7, 0.35)])
    assert np.ptp(tab.view()[0]) == pytest.approx(width / 2, rel=0.05)
    tab.expect_points(4)


def test_the_table_edits_points_from_the_keyboard(tab):
    tab.open(link_to(THREE))
    tab.page.get_by_text("Edit the points in a table").click()
    grid = tab.page.get_by_test_id("stDataFrame")
    grid.scroll_into_view_if_needed()
    tab.settle()
    grid.click(position={"x": 200, "y": 52})
    for value in "1e-3", "0,5":
        tab.page.keyboard.press("Enter")
        tab.page.locator("#portal textarea").fill(value)
        tab.page.keyboard.press("Enter")
        tab.settle()
    assert tab.scene().points[:, 0].tolist() == [0.001, 0.5, 0.9]


@pytest.mark.parametrize("format", ["SVG", "PNG"])
def test_a_saved_board_has_every_layer(tab, format):
    tab.open()
    with tab.page.expect_download() as download:
        tab.board.get_by_role("button", name=format).click()
    content = download.value.path().read_bytes()
    if format == "PNG":
        assert content.startswith(b"\x89PNG") and len(content) > 20_000
    else:
        for layer in "Sample", "Pareto staircase", "Convex hull", "FullCP region", "What it misses":
            assert f">{layer}<".encode() in content
        assert content.count(b'class="point"') >= 20


def test_a_board_that_leaves_the_page_under_the_hand_sprays_nowhere_else(tab):
    tab.open(link_to(THREE)).click("Spray")
    x, y = tab.pixel(0.3, 0.3)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.board.evaluate("board => board.remove()")
    tab.page.mouse.move(x + 3, y, steps=3)
    tab.page.wait_for_timeout(150)
    tab.page.mouse.up()
    assert np.abs(tab.settle().scene().points[3:] - 0.3).max() < 0.15


def test_a_drag_whose_board_leaves_the_page_is_no_click(tab):
    x, y = tab.open(link_to(THREE)).pixel(0.3, 0.3)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    put_back = tab.board.evaluate_handle(
        "board => { const at = board.parentNode; board.remove(); return () => at.append(board) }"
    )
    tab.page.mouse.move(x + 60, y, steps=3)
    tab.page.mouse.up()
    put_back.evaluate("putBack => putBack()")
    tab.settle().page.mouse.click(*tab.pixel(0.7, 0.7))
    assert tab.settle().scene().points[3:].round(1).tolist() == [[0.7, 0.7]]


def test_zooming_a_board_that_is_not_framed_yet_does_nothing(tab):
    zoomed = """async () => {
      const address = new URL("component/explorer.ui.components.scripts/view.js", document.baseURI);
      const view = new (await import(address)).View();
      view.zoom(1.5);
      return view.moved;
    }"""
    assert tab.open().page.evaluate(zoomed) is False
