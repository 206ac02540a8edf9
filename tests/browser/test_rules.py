from playwright.sync_api import expect

from explorer.core.front import pareto
from explorer.scene.model import Scene


def lead(tab):
    return tab.page.locator(".lead")


def test_trials_grow_and_every_question_has_its_picture(tab):
    expect(lead(tab.open("risk_laws"))).to_contain_text("delivers 93.6%")
    tab.click("Trials").click("Start again").click("One more").click("100 more")
    expect(lead(tab)).to_contain_text("102 of")
    assert {"Exact law", "95% band", "Beta(3, 18)"} <= set(tab.traces("trials"))
    for question, words, chart, layer in [
        ("The profile", "0.98312", "profile", "Ratio"),
        ("Moments", "agree", "moments", "From simulated risks"),
        ("Correlation", "5% is allowed", "dependence", "Distribution-free bound"),
    ]:
        expect(lead(tab.click(question))).to_contain_text(words)
        assert layer in tab.traces(chart)
    tab.page.get_by_text("From the paper").click()
    tab.click("Figure 1: the envelope's tail")
    assert {"Exact law", "Beta(1, 20)", "Beta(2, 19)"} <= set(tab.traces("law"))


def test_holding_out_a_corner_shows_both_sides_and_the_board_stays_still(tab):
    tab.open("rules?rules.view=axioms&rules.rule=pareto").click("Put all back")
    frame = tab.board.locator("canvas").bounding_box()
    tab.page.mouse.click(*tab.pixel(*pareto(Scene().points).corners[0]))
    expect(lead(tab)).to_contain_text("Holding out 1 point takes away part of the boundary")
    expect(tab.page.get_by_role("row").filter(has_text="accepted?")).to_contain_text("1 of 1")
    assert tab.settle().board.locator("canvas").bounding_box() == frame
    tab.page.get_by_text("Search for a counterexample").click()
    expect(lead(tab)).to_contain_text("no proof")
    tab.settle().click("Keep 10 points").expect_points(10)
    expect(lead(tab)).to_contain_text("1,024 in all")


def test_discards_and_the_no_go_constructions(tab):
    tab.open("rules?rules.view=cascade").drag((0.5, 0.5), (0, 0.5))
    expect(lead(tab)).to_contain_text("left of the pivot has run out")
    for question, words, chart, layer in [
        ("Generic discards", "breaks the 95% limit", "generic", "Generic discarding bound"),
        ("No-go: largest gap", "73.6%", "gap", "Rejected"),
        ("No-go: K alone", "every time", "trap", "Accepted"),
    ]:
        expect(lead(tab.click(question))).to_contain_text(words)
        assert layer in tab.traces(chart)
