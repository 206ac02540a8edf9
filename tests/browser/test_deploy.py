import pandas as pd
import pytest
from playwright.sync_api import expect

import explorer
from explorer.paths import ASSETS
from tests.browser.walk.relay import relay

FORECASTS = ASSETS / "examples" / "forecasts.csv"


def test_from_an_upload_to_a_saved_region(tab, tmp_path):
    tab.open("data").click("A region to deploy")
    tab.page.locator("input[type=file]").set_input_files(FORECASTS)
    lead = tab.page.locator(".lead")
    expect(lead).to_contain_text("misses at most 10% of new rows with 95% confidence")
    expect(tab.main).to_contain_text("load_true − load_pred")
    assert tab.settle().traces("deployed")[:2] == ["300 calibrate it", "200 shape it"]

    tab.set("coverage-by", "temperature")
    expect(tab.main).to_contain_text("where temperature is")
    tab.set("table-x noise scale", "load_sd").set("table-y noise scale", "price_sd")
    tab.set("epsilon", "20%")
    expect(lead).to_contain_text("at most 20%")
    expect(tab.main).to_contain_text("(price_true − price_pred) ÷ price_sd")
    expect(tab.settle().main).to_contain_text("where temperature is")

    expect(tab.main).to_contain_text("The file holds 200 rows of your data")
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Save the region").click()
    started.value.save_as(tmp_path / "region.json")
    saved, rows = explorer.read_region(tmp_path / "region.json"), pd.read_csv(FORECASTS)
    truth, guess, noise = (rows[[f"load_{end}", f"price_{end}"]] for end in ("true", "pred", "sd"))
    own = explorer.calibrate(truth, risk=0.2, prediction=guess, scale=noise)
    assert (saved.outputs, saved.area) == (own.outputs, pytest.approx(own.area))
    expect(lead).to_contain_text(own.level.area.text())


def test_a_save_straight_after_a_change_holds_that_change(new_tab, server):
    with relay(server.port, 0.3) as url:
        tab = new_tab(url).open("data?v=2&size=200&data.view=deploy")
        save = tab.page.get_by_role("button", name="Save the region").element_handle()
        with tab.page.expect_download() as started:
            tab.set("epsilon", "30%")
            save.dispatch_event("click")
        assert explorer.read_region(started.value.path()).rule.target.risk == 0.3
        tab.page.close()
