"""A link gives the sender's view."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.test_keeping import draw

# Counts the changes of address, and refuses them on request as Safari does.
LIMITED_HISTORY = """
const replaceState = history.replaceState.bind(history);
window.changes = 0;
history.replaceState = (...parts) => {
  if (window.refusing) throw new DOMException("Too many", "SecurityError");
  window.changes++;
  replaceState(...parts);
};"""


def test_the_address_and_the_copied_link_carry_the_zoom(tab, new_tab):
    tab.page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    view = tab.open("?v=2&size=50").click("Zoom in").click("Zoom in").view()
    expect(tab.page).to_have_url(re.compile("#zoom="))
    address = tab.page.url
    assert np.allclose(new_tab().open(address).view(), view, atol=1e-3)
    tab.share().get_by_role("button", name="Copy").click()
    tab.page.evaluate(
        "document.body.append(window.pad = document.createElement('input')); pad.focus()"
    )
    tab.page.keyboard.press("ControlOrMeta+V")
    assert tab.page.evaluate("pad.value") == address
    tab.page.keyboard.press("Escape")
    assert "#" not in tab.go("Glossary").page.url
    expect(tab.go("Explore").click("Fit").page).not_to_have_url(re.compile("#"))


def test_a_foreign_key_is_mentioned_and_the_scene_opens(tab):
    tab.open("?size=50&ref=moodle#zoom=1,nonsense").expect_points(50)
    expect(tab.page.locator(".st-key-remark")).to_contain_text("'ref'")


def test_the_sender_is_told_when_the_address_leaves_the_points_out(tab):
    warning = tab.open("?size=5000&present=true").page.get_by_text("link leaves out your points")
    expect(warning).to_have_count(0)
    draw(tab, (-0.1, 0.5))
    expect(warning).to_be_visible()


def test_the_address_changes_only_with_the_scene_and_may_be_refused(tab):
    tab.page.add_init_script(LIMITED_HISTORY)
    before = tab.open("?v=2&size=50").page.evaluate("changes")
    assert tab.click("Fit").click("Present").page.evaluate("changes") == before
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("refusing = true")
    assert "size=50" in tab.click("+1").expect_points(51).page.url
    tab.page.reload()
    assert "size=51" in tab.expect_points(51).page.url
    tab.page.evaluate("refusing = true")
    tab.click("+1").expect_points(52).page.evaluate("refusing = false")
    expect(tab.page).to_have_url(re.compile("size=52"))


def test_a_reload_just_after_back_keeps_the_drawing(tab):
    draw(tab.open(), (-0.1, 0.5))
    tab.expect_points(21)
    # What Back leaves in the address until Python has answered.
    tab.page.evaluate("history.replaceState(null, '', '/'); location.reload()")
    expect(tab.page).to_have_url(re.compile("data="))
    tab.expect_points(21)


def test_back_across_a_reload_keeps_the_scene_and_back_to_another_link_opens_that(tab):
    tab.open("?v=2&size=30").open("?v=2&size=50").go("What if").page.reload()
    draw(tab.expect_points(50), (-0.1, 0.5))
    tab.expect_points(51).page.go_back()
    expect(tab.page).to_have_url(re.compile(r"/\?.*data="))
    tab.expect_points(51).page.go_back()
    tab.expect_points(30)


def test_the_address_keeps_the_scene_after_a_page_that_was_never_drawn(tab):
    tab.open("?v=2&size=33")
    # As Streamlit does on each change of page, also where the next one overtakes it.
    tab.page.evaluate("history.pushState({}, '', '/')")
    tab.page.get_by_text("Edit the points in a table").click()
    expect(tab.page).to_have_url(re.compile("size=33"))
