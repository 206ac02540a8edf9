"""A small projector and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server

PHONE = {"width": 390, "height": 844, "has_touch": True}
SMALL_PHONE = PHONE | {"width": 360}
PROJECTOR = {"width": 1024, "height": 768}


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_no_tab_or_table_column_is_out_of_sight(new_tab, screen):
    tab = new_tab(**screen).open("inspector")
    expect(tab.main.get_by_role("button", name="More…")).to_be_in_viewport(ratio=0.9)
    assert tab.page.locator(".facts").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_phone_shows_controls_pages_and_the_board_together(new_tab):
    tab = new_tab(**PHONE).open()
    tab.page.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.page.get_by_role("link", name="Lessons")).to_be_in_viewport()
    expect(tab.page.get_by_role("button", name="+1", exact=True)).to_be_in_viewport()
    tab.click("+1").expect_points(21)
    sheet = tab.page.get_by_test_id("stSidebar").bounding_box()
    assert sheet["y"] > tab.board.bounding_box()["y"] + 100
    # A press that closes the sheet still counts.
    tab.click("Hull")
    assert tab.scene()["tail_of"] == "hull"


@pytest.mark.parametrize("path", ["what_if", "calibration"])
def test_a_phone_shows_each_figure_of_a_wide_table(new_tab, path):
    tab = new_tab(**SMALL_PHONE).open(path)
    if path == "what_if":
        tab.click("What if ε were doubled?")
    for box in [tab.main, *tab.page.locator(".facts").all()]:
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_corner_leaves_room_for_stop_and_for_a_lost_connection(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("inspector?v=2&inspector.view=examples&study.size=full")
        status = tab.page.get_by_test_id("stStatusWidget")
        tab.main.get_by_role("button", name="More…").click()
        tab.page.get_by_role("radio", name="The study").click()
        for width in 1440, 1024, 360:
            tab.page.set_viewport_size({"width": width, "height": 768})
            # A trial click fails if anything lies on top.
            status.get_by_role("button").click(trial=True)
        status.get_by_role("button").click()
        expect(status).to_be_hidden()
        tab.click("The design")
    expect(status).to_contain_text("Connecting")
    expect(tab.page.get_by_role("button", name="Save and share")).to_be_hidden()
    # The browser logs each refused attempt to reconnect.
    tab.page.close()
    tab.faults.clear()


def test_a_legend_stays_above_its_plot_when_it_loses_a_row(new_tab):
    tab = new_tab(**PHONE).open("calibration")
    tab.page.set_viewport_size({"width": 1440, "height": 900})
    chart = tab.settle().page.locator('.chart[data-name="calibration-error"]')
    legend, plot = (chart.locator(part).bounding_box() for part in (".legend .bg", ".nsewdrag"))
    assert legend["y"] + legend["height"] <= plot["y"] + 1


def test_the_board_makes_room_for_the_region_in_focus(tab):
    _, top_before = tab.open().view()[1]
    _, top_after = tab.click("Calibrated region").view()[1]
    assert top_after > top_before + 0.05
