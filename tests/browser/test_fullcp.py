import csv
import re
from xml.etree import ElementTree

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
    tab.go("Explore").page.reload()
    (left, right), (bottom, top) = tab.expect_points(2).view()
    assert left < -3 < 3 < right and bottom < -2 < 2 < top


def test_the_rays_handle_stays_on_a_zoomed_board(tab):
    tab.open("inspector?inspector.view=ray&inspector.angle=0").click("Zoom in").click("Zoom in")
    (_, right), _ = tab.view()
    center = fullcp(tab.scene().points).center
    x, y = tab.pixel(right, center[1])
    tab.page.mouse.move(x - 14, y)
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel(center[0], center[1] + 0.2), steps=4)
    tab.page.mouse.up()
    assert tab.expect_points(20).scene()["inspector.angle"] == pytest.approx(90, abs=3)


def test_the_pocket_deepens_until_stopped_and_is_undone_in_one_step(tab):
    tab.open("inspector").page.get_by_role("button", name="Deepen the pocket").click()
    expect(lead(tab)).to_contain_text(re.compile(r"by 1\d\.\d"))
    stopped = tab.click("Stop").scene()
    assert np.array_equal(tab.settle().scene().points, stopped.points)
    assert "Pockets" in tab.traces()
    undone = tab.click("Undo").scene()
    assert (undone.cloud.edited, undone["power"]) == (False, 1.5)


def test_a_figure_is_saved_at_a_chosen_size(tab):
    tab.open("inspector").board.get_by_role("button", name="Size…").click()
    tab.page.get_by_label("Width, mm").fill("127")
    tab.page.get_by_label("Type, pt").fill("7.5")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Save as SVG").click()
    drawing = download.value.path().read_text()
    assert float(ElementTree.fromstring(drawing).get("width")) == pytest.approx(5 * 96, abs=1)
    assert "font-size: 10px" in drawing


def test_a_simulated_tail_tightens_and_gives_way_to_another_page(tab):
    tab.page.goto(f"{tab.url}/?v=2&generator=disc&size=20000&seed=3&tail_of=hull")
    bar = tab.page.locator(".st-key-ongoing [role=progressbar]")
    expect(bar).not_to_have_attribute("aria-valuenow", bar.get_attribute("aria-valuenow"))
    assert "Simulated, with 95% band" in tab.traces("tails")
    assert "/inspector" in tab.go("Nonconvexity inspector").page.url


def test_the_study_gives_its_cases_as_csv(tab):
    expect(lead(tab.open("study?study.seed=7"))).to_contain_text("of 360 cases")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="cases as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["seed"]) == (360, "7")
    expect(lead(tab)).to_contain_text(f"{sum(row['nonconvex'] == 'true' for row in rows)} of")
