import pytest
from playwright.sync_api import expect


def lead(tab):
    return tab.page.locator(".lead")


def test_withdrawing_independence_folds_away_the_exact_quantile(tab):
    expect(lead(tab.open("certificates"))).to_contain_text("at most 29.55%")
    tab.click("The paper's case").page.get_by_text("x and y are independent").click()
    expect(lead(tab)).to_contain_text("at most 43.6%")
    expect(tab.settle().page.get_by_text("needs independent coordinates")).to_be_hidden()
    tab.page.get_by_text("Certificates that do not apply here").click()
    row = tab.settle().page.get_by_role("row").filter(has_text="Exact quantile")
    expect(row).to_contain_text("needs independent coordinates")
    assert "Exact quantile" not in tab.traces("certificates")
    expect(lead(tab.click("My cloud"))).to_contain_text("at most 29.55%")


def test_every_question_has_its_picture_and_fits_the_screen(tab):
    tab.open("certificates")
    for question, words, chart, layer in [
        ("How many samples?", "225 points", "plan", "Exact law over all K"),
        ("From a simulator", "given K = 3", "worst_tail", "Worst case in the band"),
        ("Several regions", "6.363%", "regions", "Bonferroni"),
        ("Mixed moments", "ratio of profiles", "moments", "Theorem"),
        ("Several rules", "fail any of the rules", "joint", "Joint boundary"),
    ]:
        expect(lead(tab.click(question))).to_contain_text(words)
        assert layer in tab.traces(chart)
        table = tab.page.locator(".facts").bounding_box()
        assert table["y"] + table["height"] < 900


def test_a_rare_k_offers_a_common_one(tab):
    tab.open("certificates?certificates.view=robust&certificates.rule=hull&certificates.runs=5000")
    expect(lead(tab)).to_contain_text("too rare")
    tab.page.get_by_role("button", name="Try the commonest size").click()
    expect(lead(tab)).to_contain_text("with 95% confidence")


@pytest.mark.parametrize(
    "views", ["compare plan", pytest.param("robust reserves moments joint", marks=pytest.mark.slow)]
)
def test_no_table_is_cut_on_a_phone(new_tab, views):
    tab = new_tab(width=360, height=740)
    for view in views.split():
        tab.open(f"certificates?v=2&certificates.view={view}&certificates.runs=1000")
        hidden = tab.page.locator(".facts").evaluate_all(
            "tables => tables.map(table => table.scrollWidth - table.clientWidth)"
        )
        assert hidden and max(hidden) <= 1, view
