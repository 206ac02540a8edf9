"""A small projector and a phone."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844, "has_touch": True}
PROJECTOR = {"width": 1024, "height": 768}


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_no_tab_or_table_column_is_out_of_sight(new_tab, screen):
    tab = new_tab(**screen).open("inspector")
    expect(tab.page.get_by_role("radio", name="The paper's examples")).to_be_in_viewport(ratio=0.9)
    assert tab.page.locator(".facts").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_phone_shows_controls_pages_and_the_board_together(new_tab):
    tab = new_tab(**PHONE).open()
    tab.page.get_by_test_id("stExpandSidebarButton").click()
    expect(tab.page.get_by_role("link", name="Lessons")).to_be_in_viewport()
    expect(tab.page.get_by_role("button", name="+1", exact=True)).to_be_in_viewport()
    tab.click("+1").expect_points(21)
    sheet = tab.page.get_by_test_id("stSidebar").bounding_box()
    assert sheet["y"] > tab.board.bounding_box()["y"] + 100
