import json

import pytest
from playwright.sync_api import expect

from explorer import search_outlook
from tests.browser.test_data import download, upload
from tests.search.test_view_and_command import EXAMPLE, TRIALS


def test_a_search_from_upload_to_export(tab, tmp_path):
    tab.open("data").click("More trials?")
    upload(tab, "trials.csv", EXAMPLE.read_bytes(), "After 100 trials")
    tab.page.get_by_text("Smaller is better").first.click()
    tab.set("outlook.reference_y", "0.8")
    outlook = search_outlook(TRIALS, ("min", "max"), reference=(TRIALS[:, 0].max(), 0.8))
    expect(tab.page.locator(".lead")).to_contain_text(f"about {outlook.gain_figures[0]}")
    assert "Forecast" in tab.settle().traces("growth")
    expect(tab.main).to_contain_text(f"trial {TRIALS[:, 1].argmax()} (line")

    saved = json.loads(download(tab, "Save the outlook", tmp_path).read_text())
    assert (saved["chance"], saved["gain"]) == pytest.approx((outlook.chance, outlook.gain))
    assert [trial["values"] for trial in saved["front"]] == sorted(outlook.front.corners.tolist())
