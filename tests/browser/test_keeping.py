"""No drawing is lost, and nobody sees another's."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import Server

EXPOSE_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.socket ??= this; send.call(this, data); };"""


def draw(tab, *spots):
    for spot in spots:
        tab.page.mouse.click(*tab.pixel(*spot))


def forgive_disconnection(tab):
    tab.forgive("ERR_CONN|WebSocket|disconnected|Client Error|not responding")


def test_a_reload_keeps_a_drawing_and_another_visitor_does_not_see_it(tab, new_tab):
    tab.open("?epsilon=0.2").click("Clear")
    draw(tab, (0.2, 0.3), (0.6, 0.8))
    before = tab.expect_points(2).scene()
    new_tab().open().expect_points(20)
    tab.page.reload()
    after = tab.expect_points(2).scene()
    assert np.array_equal(after.points, before.points) and after["epsilon"] == 0.2


def test_a_cloud_too_large_for_a_link_stays_in_its_tab(tab, new_tab):
    draw(tab.open("?size=5000"), (-0.1, 0.5))
    tab.expect_points(5001)
    expect(tab.page).to_have_url(re.compile("held=1"))
    tab.page.reload()
    tab.expect_points(5001)
    expect(new_tab().open(tab.page.url).main).to_contain_text("Ask its sender for the scene file")


def test_a_bad_link_is_explained_over_a_working_page(tab):
    tab.open("?epsilon=<b>2</b>").expect_points(20)
    expect(tab.page.get_by_role("alert")).to_contain_text("between 0 and 1, not '<b>2</b>'")


def test_a_restart_of_the_server_loses_nothing(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("?size=3000&power=1.2")
        draw(tab, (-0.1, 0.2))
        tab.expect_points(3001)
        server.stop()
        draw(tab, (-0.1, 0.4))
        server.start()
        tab.expect_points(3002)
        draw(tab, (-0.1, 0.6))
        tab.expect_points(3003)
        assert "power=1.2" in tab.page.url
        tab.page.close()
    forgive_disconnection(tab)


def test_a_change_of_page_just_as_the_server_returns_keeps_the_scene(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("dantzig?v=2&size=33")
        server.stop()
        tab.page.get_by_role("button", name="New truth and noise").click()
        server.start()
        tab.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        expect(tab.pick("Lessons").main).to_contain_text("Step 1 of")
        expect(tab.settle().page).to_have_url(re.compile("size=33"))
        tab.page.close()
    forgive_disconnection(tab)


def test_long_work_shows_progress_and_gives_way_to_the_next_click(tab):
    tab.page.goto(f"{tab.url}/study?study.size=full&study.seed=99")
    expect(tab.page.get_by_test_id("stProgress")).to_be_visible()
    bar = "header => getComputedStyle(header, '::after').opacity"
    assert tab.page.get_by_test_id("stHeader").evaluate(bar) == "1"
    expect(tab.click("The design").page.get_by_test_id("stProgress")).to_have_count(0)
    assert tab.scene()["study.view"] == "design"


def test_a_dropped_connection_loses_no_click(tab):
    tab.page.add_init_script(EXPOSE_SOCKET)
    tab.open().page.evaluate("socket.close()")
    draw(tab, (-0.1, 0.2), (-0.1, 0.4))
    assert len(tab.expect_points(22).scene().points) == 22
    forgive_disconnection(tab)


def test_clicks_followed_at_once_by_a_pan_reach_the_address_bar(tab):
    pixels = [tab.open().pixel(-0.1, 0.2), tab.pixel(-0.1, 0.4), tab.pixel(-0.1, 0.6)]
    for pixel in pixels:
        tab.page.mouse.click(*pixel)
    tab.page.mouse.move(pixels[0][0] - 40, pixels[0][1])
    tab.page.mouse.down()
    tab.page.mouse.move(pixels[0][0] - 20, pixels[0][1])
    tab.expect_points(23).page.mouse.up()
    assert len(tab.settle().scene().points) == 23


def test_a_click_on_a_board_that_is_not_painted_yet_adds_no_stray_point(tab):
    delayed = []
    tab.page.route("**/plotly*.js", lambda route: delayed.append(route))
    tab.page.goto(tab.url)
    tab.board.locator("canvas").click(position={"x": 100, "y": 20})
    delayed[0].continue_()
    assert len(tab.expect_points(20).scene().points) == 20


def test_every_script_is_fetched_before_a_lost_connection_could_fail_it(tab):
    tab.open("glossary").page.locator("link[href$='/player.js']").wait_for(state="attached")
    tab.page.wait_for_load_state("networkidle")
    tab.settle().page.route("**/component/**/*.js", lambda route: route.abort())
    tab.go("Explore").expect_points(20)


def test_a_widget_that_could_not_be_fetched_comes_back_with_the_connection(tab):
    tab.page.add_init_script(EXPOSE_SOCKET)
    tab.page.route("**/DownloadButton*.js", lambda route: route.abort(), times=1)
    draw(tab.open(), (-0.1, 0.2))
    tab.expect_points(21).page.get_by_role("button", name="Save and share").click()
    expect(tab.page.locator("body")).to_contain_text("Failed to fetch")
    with tab.page.expect_event("domcontentloaded"):
        tab.page.evaluate("socket.close()")
    expect(
        tab.expect_points(21).share().get_by_role("button", name="Save the scene")
    ).to_be_visible()
    forgive_disconnection(tab)
    tab.forgive("DownloadButton")
