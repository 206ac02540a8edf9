import numpy as np
import pytest
from playwright.sync_api import expect

from explorer import pareto_law
from tests.browser.test_board import link_to


def test_the_home_page_is_a_finished_picture_without_scrolling(tab):
    tab.open().expect_points(20)
    limit = np.ceil(1e4 * pareto_law(20, 3).ppf(0.95)) / 100
    expect(tab.page.locator(".lead")).to_contain_text(f"at most {limit}%")
    expect(tab.main).to_contain_text("overconfident")
    assert {"Pareto staircase", "Convex hull", "FullCP region", "Hull of FullCP"} <= {*tab.traces()}
    assert {"Exact law", "Beta(3, 18)", "This cloud's true risk"} <= {*tab.traces("tails")}
    table = tab.page.locator(".facts").bounding_box()
    assert table["y"] + table["height"] < 900


def test_the_first_edit_revokes_exact(tab):
    tab.open().page.mouse.click(*tab.pixel(-0.1, 0.1))
    tab.expect_points(21)
    expect(tab.page.locator(".lead")).to_contain_text("if these were an i.i.d. sample")
    layers = tab.traces("tails")
    assert "Exact law" not in layers
    assert {"If x, y were independent", "Distribution-free bound"} <= {*layers}
    assert "Exact law" in tab.click("Undo").traces("tails")


def test_generator_controls_keep_the_seed_and_the_points(tab):
    first = tab.open("?generator=gaussian&cloud.correlation=-0.9").scene()
    assert "Simulated, with 95% band" in tab.traces("tails")
    grown = tab.click("+1").click("+100").expect_points(121).scene()
    assert np.array_equal(grown.points[:20], first.points)
    assert tab.click("New seed").scene().cloud.recipe.seed == first.cloud.recipe.seed + 1
    assert "Convex hull" not in tab.click("Convex hull").traces()


@pytest.mark.parametrize("key", ["hull", "fullcp", "fullcp_hull"])
def test_the_tail_panel_switches_to_any_overlay(tab, key):
    tab.open(f"?tail_of={key}&tail_scale=log")
    assert "Simulated, with 95% band" in tab.traces("tails")


def test_small_and_degenerate_clouds(tab):
    for points, words in [
        ([(1, 2)], "certifies nothing yet"),
        ([(i, i * i) for i in range(8)], "needs 9 points"),
        ([(0, 2), (1, 1), (2, 0)], "K = 2"),
        ([(3, 3)] * 12, "Tied values"),
        ([(1, 3), (2, 2), (2, 2), (3, 1), (1, 1), (2, 1)], "K = 3"),
        (np.random.default_rng(0).normal(size=(30, 2)) * (1, 1000), "Rescale the axes"),
    ]:
        expect(tab.open(link_to(points)).expect_points(len(points)).main).to_contain_text(words)
        expect(tab.page.locator(".problem")).to_have_count(0)
    assert np.ptp(tab.view()[0]) < 20


def test_a_chart_outlives_the_clean_up_of_an_overtaken_update(tab):
    tab.open().page.locator(".chart").evaluate("root => root.parentElement.chart.dispose()")
    assert "Exact law" in tab.traces("tails")


def test_a_second_visit_does_not_fetch_plotly_again(tab):
    sent = """performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes("/plotly-")).map(({ transferSize }) => transferSize)"""
    assert tab.open().page.evaluate(sent)[0] > 1e6
    assert tab.open().page.evaluate(sent) == [0]
