"""A user finds out which row of their table a point is."""

import json
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from explorer.io import links
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from tests.browser.test_data import download

POINTS = [(10, 0.5), (100, 0.8), (10_000, 0.9), (1000, 0.6)]
COLUMNS = {"model": ["<b>tiny</b>", "$mid$", "=huge", "slow"], "family": ["<i>a", "b", "b", "<i>a"]}
ROWS = Rows.of_file([2, 3, 5, 6], COLUMNS, "model", "family")
TRIALS = Cloud(POINTS, ("latency", "accuracy"), "trials.csv", private=True, rows=ROWS)
SCENE = Scene(TRIALS, {"sense_x": "min", "log_x": True})
QUERY = links.encode(SCENE, include_uploaded=True, include_labels=True).query


def test_points_are_named_and_a_stray_click_adds_nothing(tab, tmp_path):
    tab.open(f"data?{QUERY}").expect_points(4)
    card, front = tab.board.locator(".card"), tab.page.locator("tr[data-point]")
    assert json.loads(tab.board.get_attribute("data-labels")) == COLUMNS["model"][:3]
    assert tab.board.locator(".groups span").all_inner_texts() == ["<i>a", "b"]
    assert {"10", "100", "1,000"} <= set(tab.board.locator(".xtick").all_text_contents())

    tab.page.mouse.move(*tab.pixel(3, 0.6))
    expect(card).to_have_text("slow (line 6)latency1000accuracy0.6family<i>a")
    tab.page.mouse.click(*tab.pixel(2, 0.55))
    expect(card).to_be_hidden()
    tab.settle().expect_points(4)

    front.first.click()
    expect(card).to_contain_text("<b>tiny</b> (line 2)")
    expect(front.first).to_have_attribute("aria-selected", "true")
    picture = set(ElementTree.parse(download(tab, "SVG", tmp_path)).getroot().itertext())
    assert {"<b>tiny</b>", "$mid$", "<i>a", "latency (log scale)"} <= picture

    tab.click("Draw").page.mouse.click(*tab.pixel(1.5, 0.9))
    tab.expect_points(5)
    expect(front.last).to_contain_text(re.compile(r"point 5 \(added by hand\)3[12]\."))
    expect(tab.page.locator(".lead")).to_contain_text("1 added by hand")


def test_a_tap_names_a_point_on_a_phone(new_tab):
    tab = new_tab(width=390, height=800, has_touch=True).open(f"?{QUERY}").expect_points(4)
    tab.page.touchscreen.tap(*tab.pixel(2, 0.8))
    expect(tab.board.locator(".card")).to_contain_text("$mid$ (line 3)")
    tab.settle().expect_points(4)
