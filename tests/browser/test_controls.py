"""The controls under a hand that does not wait."""

import time

from playwright.sync_api import expect

from explorer.scene.settings.labs import ALGORITHMS
from tests.browser.driver import Server
from tests.browser.test_keeping import draw, forgive_disconnection

# Holds back all that the page sends, until `letGo()`.
STALL = """() => {
  const [send, held] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (data) { held.push([this, data]); };
  window.letGo = () => {
    WebSocket.prototype.send = send;
    for (const [socket, data] of held) socket.send(data);
  };
}"""


def test_controls_show_the_scene_after_menu_moves_and_back(tab):
    wanted = {"size": "50", "epsilon": "0.25", "power": "2", "confidence": "95%"}
    tab.open("?size=50&epsilon=0.25&power=2")
    for move in (
        lambda: tab.go("What if"),
        lambda: tab.go("Explore"),
        tab.page.go_back,
    ):
        move()
        assert wanted.items() <= tab.settle().readings().items()
    tab.page.get_by_role("slider", name="miss rate").press("ArrowRight")
    assert tab.settle().scene()["epsilon"] == 0.26


def test_a_slider_shows_the_value_in_use_when_its_range_changes(tab):
    tab.open("lessons?lesson=one-score&step=3").set("risk_laws.k", "8").set("risk_laws.n", "5")
    assert tab.settle().readings()["risk_laws.k"] == "5"
    assert tab.set("risk_laws.n", "100").settle().readings()["risk_laws.k"] == "8"
    tab.open("algorithm_design?design.tuned=false&design.rho=0.7")
    assert (
        tab.set("design.family", ALGORITHMS["auction"].label).settle().readings()["design.rho"]
        == "0.7"
    )


def test_a_refused_number_gives_way_to_the_one_in_use(tab):
    before = tab.open("certificates").click("The paper's case").readings()["certificates.n"]
    tab.set("certificates.n", "ten")
    expect(tab.page.get_by_role("alert")).to_contain_text("'ten'")
    assert tab.settle().readings()["certificates.n"] == before


def test_clicks_that_overtake_a_slow_page_are_all_saved(tab):
    tab.open("inspector?inspector.view=map")
    for spot in (0.2, 0.2), (0.4, 0.4):
        draw(tab, spot)
        time.sleep(0.3)
    draw(tab.expect_points(22), (0.6, 0.6))
    assert len(tab.expect_points(23).scene().points) == 23


def test_quick_presses_on_a_large_cloud_all_count(tab):
    draw(tab.open("?size=20000"), (-0.1, 0.5))
    for _ in range(5):
        tab.page.get_by_role("button", name="+100").click()
        time.sleep(0.15)
    assert tab.expect_points(20_501).readings()["size"] == "20,501"


def test_late_edits_reach_their_own_workspace_and_a_page_with_no_board(tab):
    draw(tab.open("?v=2&lesson=risk-is-random"), (-0.1, 0.5))
    tab.expect_points(21).go("Lessons").page.evaluate(STALL)
    draw(tab, (0.5, 0.5))
    tab.board.get_by_role("button", name="Clear").click()
    tab.pick("Explore").page.evaluate("letGo()")
    tab.expect_points(21).page.evaluate(STALL)
    draw(tab, (-0.1, 0.2), (-0.1, 0.8))
    tab.pick("Glossary").page.evaluate("letGo()")
    assert len(tab.settle().scene().points) == 23


def test_the_game_goes_on_after_a_restart(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("calibration?calibration.nature=click")
        for label in "Rain", "Rain", "Dry":
            tab.page.get_by_role("button", name=label).click()
        tab.settle()
        server.stop()
        tab.page.get_by_role("button", name="Rain").click()
        server.start()
        expect(tab.main).to_contain_text("After 4 rounds")
        assert tab.click("Dry").scene()["calibration.clicks"] == "11010"
        tab.page.close()
    forgive_disconnection(tab)


def test_ctrl_z_works_from_a_slider(tab):
    draw(tab.open(), (-0.1, 0.5))
    tab.control("epsilon").press("ArrowRight")
    tab.page.keyboard.press("Control+Z")
    assert tab.expect_points(21).readings()["epsilon"] == "0.1"
    tab.page.keyboard.press("Control+Z")
    tab.expect_points(20)
