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
    expect(tab.main).to_contain_text("conformal prediction")
    assert {"Pareto staircase", "What it misses", "Convex hull", "FullCP region"} <= {*tab.traces()}
    assert "Hull of FullCP" not in tab.traces()
    assert {"Exact law", "Beta(3, 18)", "This cloud's true risk"} <= {*tab.traces("tails")}
    for label in "Throw new points", "New samples":
        expect(tab.page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
    tab.click("Start the first lesson")
    expect(tab.main).to_contain_text("Step 1 of")


def test_thrown_points_and_new_samples_arrive_bit_by_bit_and_none_is_lost(tab):
    words = tab.open().page.locator("[data-slot=demonstration-thrown]")
    words.evaluate(
        """(node) => new MutationObserver(() => (window.seen ??= new Set()).add(node.textContent))
          .observe(node, { subtree: true, characterData: true, childList: true })"""
    )
    tab.page.get_by_role("button", name="Throw new points").click()
    expect(words).to_contain_text("of 200 missed")
    assert tab.page.evaluate("seen.size") > 2
    assert "New, missed" in tab.settle().traces()
    tab.page.get_by_role("button", name="New samples").dblclick()
    expect(tab.main).to_contain_text("60 samples with 3 corners")
    assert "New samples" in tab.settle().traces("tails")


def test_a_term_explains_itself_on_a_tap(new_tab):
    tab = new_tab(width=390, height=800, has_touch=True).open()
    tab.page.locator(".lead .term", has_text="exact").tap()
    tip = tab.page.locator(".term-tip")
    expect(tip).to_contain_text("for i.i.d. points with independent coordinates")
    expect(tip).to_be_in_viewport(ratio=1)
    tab.page.locator('.control[data-name="explore.table"] .help').click()
    expect(tip).to_contain_text("Sizes, areas")


def test_the_whole_plane_is_named_on_the_board_with_a_way_out(tab):
    expect(tab.open("?v=2&size=8").board).to_contain_text("FullCP region is the whole plane")
    tab.click("Show the FullCP region with ε = 0.12")
    expect(tab.board).not_to_contain_text("whole plane")
    assert tab.scene()["epsilon"] == 0.12


def test_former_pages_open_their_view(tab):
    expect(tab.open("play?play.length=10&seed=6").page.get_by_test_id("player")).to_be_visible()
    assert tab.scene().cloud.recipe.seed == 6
    expect(tab.open("export?size=30").page.locator(".st-key-sharing")).to_be_visible()
    tab.expect_points(30)


def test_the_first_edit_revokes_exact(tab):
    tab.open().page.mouse.click(*tab.pixel(-0.1, 0.1))
    tab.expect_points(21)
    expect(tab.page.locator(".lead")).to_contain_text("if these were an i.i.d. sample")
    layers = tab.traces("tails")
    assert "Exact law" not in layers
    assert {"If unedited", "Distribution-free bound"} <= {*layers}
    assert "Exact law" in tab.click("Undo").traces("tails")


def test_generator_controls_keep_the_seed_and_the_points(tab):
    first = tab.open("?generator=gaussian&cloud.correlation=-0.9").scene()
    assert "Exact law" in tab.traces("tails")
    grown = tab.click("+1").click("+100").expect_points(121).scene()
    assert np.array_equal(grown.points[:20], first.points)
    assert tab.click("New seed").scene().cloud.recipe.seed == first.cloud.recipe.seed + 1
    assert tab.click("Hull").scene()["tail_of"] == "hull"


@pytest.mark.parametrize(
    "key", ["hull", pytest.param("fullcp_hull", marks=pytest.mark.slow), "fullcp"]
)
def test_the_tail_panel_switches_to_any_overlay(tab, key):
    tab.open(f"?generator=disc&tail_of={key}&tail_scale=log")
    assert "Simulated, with 95% band" in tab.traces("tails")


def test_small_and_degenerate_clouds(tab):
    for points, words in [
        ([(1, 2)], "certifies nothing yet"),
        ([(i, i * i) for i in range(8)], "needs 9 points"),
        ([(0, 2), (1, 1), (2, 0)], "none to spare"),
        ([(3, 3)] * 12, "Tied values"),
        ([(1, 3), (2, 2), (2, 2), (3, 1), (1, 1), (2, 1)], "6 points and 3 corners"),
        (np.random.default_rng(0).normal(size=(30, 2)) * (1, 1000), "Whiten FullCP"),
    ]:
        expect(tab.open(link_to(points)).expect_points(len(points)).main).to_contain_text(words)
        expect(tab.page.locator(".problem")).to_have_count(0)
    assert np.ptp(tab.view()[0]) < 20


def test_a_chart_outlives_the_clean_up_of_an_overtaken_update(tab):
    tab.open().page.locator(".chart").evaluate("root => root.parentElement.chart.dispose()")
    assert "Exact law" in tab.traces("tails")


def test_a_second_visit_does_not_fetch_plotly_again(new_tab):
    tab = new_tab()
    sent = """performance.getEntriesByType("resource")
      .filter(({ name }) => name.includes("/plotly-")).map(({ transferSize }) => transferSize)"""
    assert tab.open().page.evaluate(sent)[0] > 1e6
    assert tab.open().page.evaluate(sent) == [0]


def test_a_chart_that_has_left_the_page_paints_no_late_preview(tab):
    late = """async (root) => {
      const { chart } = root.parentElement;
      const [first, ...others] = chart.data.figure.data;
      const data = [{ ...first, x: [0, 1], y: [1, 0] }, ...others];
      const figure = { ...chart.data.figure, data };
      root.remove();
      chart.dispose();
      chart.data = { ...chart.data, figure, preview: true };
      await chart.paint();
      return root.querySelector("svg");
    }"""
    assert tab.open().page.get_by_test_id("chart").evaluate(late) is None
