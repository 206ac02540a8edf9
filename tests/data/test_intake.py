"""Your data's intake, through the edits that its controls send."""

import pytest

from explorer.io import scenes
from tests.visiting import Page, setting

WIDE = b"name,a,b,c,d,kind\nash,1,20,3,4,p\nbay,2.5,10,6,5 kg,q\nelm,4,30,9,6,p\n"


def upload(page, data, name="runs.csv"):
    page.app.file_uploader(key="table-file").set_value((name, data, "text/csv"))
    return page.run()


def said(page):
    return " ".join(page.html)


@pytest.fixture
def page():
    return upload(Page("data.your_data"), WIDE)


def test_a_question_shows_its_rows_and_one_click_answers_it(page):
    before = page.scene
    upload(page, b"k,x,y\n" + b"".join(b"r%d,%d.5,7\n" % (i, i) for i in range(20)) + b"mean,1,2")
    assert page.scene is before
    assert all(words in said(page) for words in ("Line 22", "In doubt", "r0, 0.5, 7", "r19"))
    assert "r10" not in said(page)
    page.press("Leave it out")
    assert len(page.scene.points) == 20
    assert "In doubt" not in said(page)
    assert scenes.loads(scenes.dumps(page.scene)).cloud.notes == "Left out by choice: line 22."


def test_a_table_whose_every_row_is_in_doubt_is_shown_too(page):
    upload(page, b"x,y\n1,5,2,5\n3,5,4,5")
    assert "4 cells, not 2" in said(page) and "In doubt" in said(page)


def test_a_good_upload_after_a_refused_one_shows_no_stale_problem(page):
    upload(page, b"a,b\n1,2\n3,4 kg\n5,6", "bad.csv")
    assert "Line 3" in said(page)
    upload(page, b"u,v\n1,2\n3,4\n", "good.csv")
    assert page.scene.cloud.columns == (page.value("table-x column"), "v") == ("u", "v")
    assert 'class="problem"' not in said(page)
    assert not page.visit.problem


def test_changing_one_column_keeps_the_other_axis(page):
    page.set("log_x", True).set("better-sense_x", "min").set("absolute_y", True)
    scene = page.set("table-y column", "c").scene
    assert scene.cloud.columns == ("a", "c")
    assert (scene["log_x"], scene["sense_x"], scene["absolute_y"]) == (True, "min", False)


@pytest.mark.parametrize("refused", [b"", b"x\n1\n2", b"a,b\n1,2\n3,4 kg\n5,6"])
def test_columns_can_be_changed_after_a_refused_file(page, refused):
    upload(page, refused, "bad.csv").press("Cancel")
    assert page.set("table-y column", "c").scene.cloud.columns == ("a", "c")


def test_a_column_with_a_flaw_is_asked_about_or_given_up(page):
    page.set("table-y column", "d")
    assert page.scene.cloud.columns == ("a", "b")
    assert "5 kg" in said(page)
    assert page.set("table-y column", "c").scene.cloud.columns == ("a", "c")


def test_quick_changes_build_on_each_other_and_the_pickers_follow_an_undo(page):
    assert page.value("table-Name points by") == "name"
    page.send(setting("table-x column", "c"), setting("table-Group by", "kind"))
    cloud = page.scene.cloud
    assert (cloud.columns, cloud.rows.texts(cloud.rows.group)) == (("c", "b"), ["p", "q", "p"])
    page.send({"op": "undo"}, {"op": "undo"})
    assert (page.value("table-x column"), page.value("table-Group by")) == ("a", "")
