import csv

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.core.fullcp import fullcp


def lead(tab):
    return tab.page.locator(".lead")


def test_from_a_convex_region_to_a_witness(tab):
    expect(lead(tab.open("inspector"))).to_contain_text("convex")
    tab.click("Power and k")
    cells = tab.page.locator('.chart[data-name="gap-map"] .nsewdrag').bounding_box()
    tab.page.mouse.click(cells["x"] + cells["width"] / 16, cells["y"] + cells["height"] / 4)
    tab.page.wait_for_url("**power=1*")
    scene = tab.settle().scene()
    assert (scene["power"], fullcp(scene.points, scene["epsilon"]).k) == (1, 12)

    expect(lead(tab.click("Is it convex?"))).to_contain_text("not convex")
    assert "Pockets" in tab.traces()
    (left, right), _ = tab.view()
    tab.page.get_by_text("Zoom to the deepest pocket").click()
    expect(tab.page.get_by_role("row").filter(has_text="rejected")).to_contain_text("11")
    (near, far), _ = tab.settle().view()
    assert far - near < (right - left) / 3


def test_the_probe_and_the_ray_follow_the_hand(tab):
    tab.open("inspector?inspector.view=votes&inspector.probe_placed=true")
    scene = tab.drag((0, 0), (0.3, 0.3)).scene()
    probe = scene["inspector.probe_x"], scene["inspector.probe_y"]
    assert probe == pytest.approx((0.3, 0.3), abs=0.02)
    expect(lead(tab)).to_contain_text(f"{fullcp(scene.points).votes(probe)} of 20 points")

    tab.click("One ray")
    ends = tab.board.locator(".plot").evaluate(
        "plot => plot._fullData.filter(t => t.name == 'Ray').map(t => [...t.x, ...t.y])[0]"
    )
    center = fullcp(scene.points).center
    tab.drag((ends[1], ends[3]), center + np.array([0, 0.4]))
    assert tab.scene()["inspector.angle"] == pytest.approx(90, abs=2)
    tab.expect_points(20)


def test_an_example_goes_on_the_board(tab):
    tab.open("inspector?inspector.view=examples")
    expect(tab.page.get_by_role("row").filter(has_text="16π")).to_contain_text("20.21926 ±")
    tab.click("Put it on the board").expect_points(2)
    expect(lead(tab)).to_contain_text("10.5")


def test_the_study_gives_its_cases_as_csv(tab):
    expect(lead(tab.open("study"))).to_contain_text("of 360 cases")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="cases as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == 360
    expect(lead(tab)).to_contain_text(f"{sum(row['nonconvex'] == 'true' for row in rows)} of")
