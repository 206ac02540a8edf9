import sys
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

import explorer
from tests.browser.driver import Server
from tests.io.files import workbook

POINTS = np.random.default_rng(3).normal(size=(40, 2)).round(2)
ROWS = "".join(f"{x} ;{y};{x * y:.2f}\r\n" for x, y in POINTS).replace(".", ",")
MESSY = f"Größen, Mai\r\n\r\n<b>x</b>; $a$ ;=1+1\r\nNA;1;2\r\n\r\n{ROWS}".encode("utf-16")


def upload(tab, name, data, then):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    tab.page.locator("input[type=file]").last.set_input_files(file)
    expect(tab.page.locator("body")).to_contain_text(then)
    return tab.settle()


def choose(tab, label, option):
    tab.set(f"table-{label}", option)
    return tab.settle()


def download(tab, label, folder):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=label).click()
    path = Path(folder, started.value.suggested_filename)
    started.value.save_as(path)
    return path


def numbers(tab):
    return tab.page.locator(".facts").last.inner_text()


def axis_titles(root):
    return [root.locator(f".{axis}title").first.text_content() for axis in "xy"]


def test_a_messy_file_is_saved_and_shared_with_the_same_numbers(new_tab, tmp_path):
    tab = upload(new_tab().open("data"), "messy.csv", MESSY, "1 row dropped")
    expect(tab.page.locator(".lead")).to_contain_text("40 points from <b>x</b> and $a$")
    assert axis_titles(tab.main) == ["<b>x</b>", "$a$"]
    tab.page.get_by_role("slider", name="Allowed miss rate").press("PageUp")
    expect(tab.main).to_contain_text("k = 8")
    seen = numbers(tab.settle())
    assert f"K = {explorer.pareto(POINTS).size}" in seen
    assert numbers(upload(tab, "bad.csv", b"a,b\n1,2\n3,4 kg\n5,6", "Line 3")) == seen

    tab.share()
    assert "data=" not in tab.page.url + tab.main.inner_text()
    tab.page.get_by_text("Put my uploaded data in the link").click()
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    assert "data=" not in tab.settle().page.url
    scene, report = (download(tab, label, tmp_path) for label in ("Save the scene", "Report"))
    assert np.array_equal(
        explorer.read_points(download(tab, "Points", tmp_path), (1, 2)).points, POINTS
    )

    assert numbers(new_tab().open(link)) == seen
    other = new_tab().open()
    other.share()
    upload(other, "messy.csv", MESSY, "not a scene file")
    expect(other.page.locator(".st-key-sharing .problem")).to_be_visible()
    upload(other, scene.name, scene.read_bytes(), "replaced your scene")
    other.page.keyboard.press("Escape")
    assert numbers(other.go("Your data")) == seen

    other.context.set_offline(True)
    other.page.goto(report.as_uri())
    assert axis_titles(other.page.locator("#cloud")) == ["<b>x</b>", "$a$"]
    expect(other.page.locator("#tails .legend")).to_contain_text("Beta")
    expect(other.page.locator("#regions")).to_contain_text("k = 8")
    expect(other.page.locator("body")).to_contain_text("Dropped for a missing value: line 4")


def test_sheets_columns_pasted_rows_and_examples(tab):
    book = workbook(A=[["u", "v"], [1, 2]], B=[["p", "q", "=1+1"], [5, 2, 3], [4, 5, 6], [9, 1, 1]])
    upload(tab.open("data"), "book.xlsx", book, "1 point from")
    choose(tab, "Sheet", "B")
    choose(tab, "y column", "q")
    choose(tab, "x column", "q")
    assert axis_titles(tab.main) == ["q", "p"]
    tab.page.reload()
    choose(tab, "y column", "column C")
    assert axis_titles(tab.main) == ["q", "column C"]
    tab.page.get_by_role("tab", name="Paste").click()
    tab.page.locator("textarea").fill("=1+1\tb\n1,234\t5\n2,500\t6")
    tab.click("Read the rows")
    expect(tab.page.locator(".problem")).to_contain_text("could mean 1234 or 1.234")
    tab.click("It is 1.234")
    expect(tab.page.locator(".lead")).to_contain_text("2 points from =1+1 and b")
    tab.click("Wealth and health")
    expect(tab.main).not_to_contain_text("Unequal axes")
    assert tab.scene()["whiten"]


def test_what_if(tab):
    tab.open("what_if?what_if.view=matter&what_if.rows=file")
    tab.page.get_by_role("button", name="were gone?").click()
    tab.expect_points(19)
    assert "Pinned: Convex hull" in tab.traces()
    expect(tab.main).to_contain_text("Largest change in area")
    tab.click("Back to the pin").expect_points(20)
    tab.click("Test on new rows")
    upload(tab, "new.csv", b"Y,X\n0.3,0.5\n9,0.5\n0.4,0.6", "misses 1 of 3 new rows")
    tab.page.get_by_text("Which regions accept each new row").click()
    expect(tab.page.get_by_test_id("stDataFrame")).to_be_visible()
    tab.share()
    expect(tab.page.locator("body")).to_contain_text("new.csv (the second file)")
    tab.page.keyboard.press("Escape")
    tab.click("Remove the second file")
    assert tab.scene().fresh is None


def test_the_command_opens_a_file(new_tab, tmp_path):
    path = tmp_path / "messy.csv"
    path.write_bytes(MESSY)
    words = [str(path), "--columns", "0", "=1+1", "--no-browser", "--port"]
    with Server([sys.executable, "-m", "explorer", *words]) as server:
        tab = new_tab(server.url).open().expect_points(40)
        assert axis_titles(tab.board) == ["<b>x</b>", "=1+1"]
        choose(tab.go("Your data"), "y column", "$a$")
        assert axis_titles(tab.board) == ["<b>x</b>", "$a$"]
        tab.page.close()
