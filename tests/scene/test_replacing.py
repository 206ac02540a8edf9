"""Whatever replaces a user's work says so, and one Undo brings it back."""

from dataclasses import replace

import pytest

from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.history import History
from explorer.scene.model import Scene
from tests.visiting import Page, deliver, setting

DRAWN = edits.add(Scene(), [(2, 2)])
PINNED = Scene().with_pin()
FRESH = replace(Scene(), fresh=Cloud([(1, 2)]))


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (DRAWN, DRAWN.with_cloud(Recipe().cloud()), "Replaced your 21 points."),
        (DRAWN, DRAWN.with_cloud(Cloud([(1, 2)], source="a.csv")), "Replaced your 21 points."),
        (DRAWN, edits.clear(DRAWN), "Cleared your 21 points."),
        (PINNED, PINNED.with_pin(), "Replaced the pinned scene."),
        (PINNED, replace(PINNED, pinned=None), "Removed the pinned scene."),
        (FRESH, replace(FRESH, fresh=Cloud([(3, 4)])), "Replaced the second file."),
        (DRAWN, edits.erase(DRAWN, [(2, 2)]), None),
        (DRAWN, DRAWN.with_cloud(DRAWN.cloud.grown(100)), None),
        (PINNED, PINNED.with_cloud(Recipe(seed=1).cloud()), None),
    ],
)
def test_only_a_loss_is_announced(before, after, said):
    history = History()
    history.record(before, after)
    step = history.announced(after)
    assert (step and step.said) == said
    back = history.undo(after)
    assert (back.cloud, back.pinned, back.fresh) == (before.cloud, before.pinned, before.fresh)


def test_a_slider_that_regenerates_a_drawing_is_announced_until_new_work_starts():
    page = Page("data.what_if", DRAWN)
    page.send(*(setting("size", size, gesture="one") for size in (30, 50)))
    history = page.visit.own.history
    assert history.announced(page.scene).said == "Replaced your 21 points."
    deliver(page.visit, {"op": "add", "points": [[3, 3]]})
    assert history.announced(page.scene) is None
    assert history.undo_through(history.replacements[-1], page.scene).cloud is DRAWN.cloud


def test_what_if_a_point_were_gone_removes_one_and_can_give_the_pin_back():
    start = PINNED.with_settings({"what_if.view": "matter", "epsilon": 0.3})
    page = Page("data.what_if", start)
    (label,) = [label for label in page.buttons if "were gone" in label]
    assert len(page.press(label, label).scene.points) == 19
    history = page.visit.own.history
    assert "pinned scene" in history.announced(page.scene).said
    back = history.undo(page.scene)
    assert (back.cloud, back.pinned) == (start.cloud, start.pinned)


def test_going_back_to_the_pin_can_be_undone():
    page = Page("data.what_if", PINNED.with_settings({"epsilon": 0.3})).press("Back to the pin")
    assert page.scene["epsilon"] == 0.1 and page.visit.own.history.announced(page.scene)
    assert page.visit.own.history.undo(page.scene)["epsilon"] == 0.3


def test_a_change_on_a_page_that_a_restarted_server_never_drew_is_made_or_mentioned():
    page = Page("learn.glossary").send(setting("certificates.n", "40"))
    assert page.scene["certificates.n"] == 40 and not page.visit.remark
    assert "missed a change" in page.send(setting("button-seed-New seed", None)).visit.remark
