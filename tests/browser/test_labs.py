from playwright.sync_api import expect


def test_no_quick_click_is_lost_when_playing_nature(tab):
    tab.open("calibration?calibration.nature=click")
    for label in ["Rain", "Rain", "Dry"] * 4 + ["Undo"]:
        tab.page.get_by_role("button", name=label).dispatch_event("click")
    expect(tab.main).to_contain_text("After 11 rounds against you")
    assert tab.settle().scene()["calibration.clicks"] == "11011011011"
    assert "The oracle's next choice" in tab.traces("theta")


def test_bad_outcomes_are_named_and_kept(tab):
    tab.open("calibration?calibration.nature=paste&calibration.pasted=10x1")
    expect(tab.main).to_contain_text("Character 3 of the outcomes is 'x'")
    expect(tab.page.get_by_role("textbox", name="Outcomes")).to_have_value("10x1")


def test_the_proof_unfolds(tab):
    tab.open("dantzig")
    assert {"Truth", "Dantzig estimate", "Least-squares refit"} <= set(tab.traces("stems"))
    tab.main.get_by_text("Check the proof on this run").click()
    expect(tab.main.get_by_role("row", name="Cone (3.2)")).to_contain_text("holds")


def test_the_index_follows_the_board(tab):
    tab.open("vc_entropy?vc.view=cloud&vc.family=intervals").click("Load a 4 × 4 grid")
    expect(tab.main).to_contain_text("11 subsets")
    tab.drag((1, 1), (1.5, 1.5), release=False)
    expect(tab.main).to_contain_text("16 subsets")
