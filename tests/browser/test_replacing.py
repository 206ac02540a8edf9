"""Whatever replaces a visitor's work says so, and can be undone where it happened."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.test_keeping import draw


def said(tab):
    return tab.page.locator(".st-key-replaced")


def test_a_lessons_scene_can_be_taken_back_after_a_reload(tab):
    draw(tab.open("?v=2&power=1.2"), (-0.1, 0.5))
    mine = tab.expect_points(21).scene()
    tab.go("Lessons").page.get_by_role("button", name="Open this scene in").click()
    expect(said(tab)).to_contain_text("The lesson's scene replaced yours.")
    tab.settle().page.reload()
    back = tab.click("Undo that").scene()
    assert np.array_equal(back.points, mine.points) and back["power"] == 1.2
    expect(said(tab)).to_have_count(0)


def test_new_seeds_over_a_drawing_are_undone_in_one_go(tab):
    tab.open().click("New seed")
    expect(said(tab)).to_have_count(0)
    draw(tab, (-0.1, 0.5))
    tab.expect_points(21).click("New seed").click("New seed").expect_points(20)
    expect(said(tab)).to_contain_text("Replaced your 21 points.")
    tab.click("Undo that").expect_points(21)


def test_a_drawing_outlives_a_second_replacement_and_a_reload(tab):
    draw(tab.open(), (-0.1, 0.5))
    draw(tab.expect_points(21).click("Clear"), (0.5, 0.5))
    tab.expect_points(1).click("Clear").click("OK").page.reload()
    expect(said(tab.expect_points(0))).to_have_count(0)
    tab.click("Undo").expect_points(1).click("Undo").expect_points(21)


def test_a_link_opened_over_points_that_only_the_tab_holds_keeps_them(tab):
    draw(tab.open("?size=5000"), (-0.1, 0.5))
    tab.expect_points(5001).open("?size=30").expect_points(30)
    tab.click("Undo that").expect_points(5001)


def test_presenting_keeps_the_films_position(tab):
    tab.open("play").page.get_by_role("slider", name="Frame").fill("7")
    tab.click("Present").click("Start presenting")
    expect(tab.page.get_by_test_id("player")).to_have_attribute("data-frame", "7")
