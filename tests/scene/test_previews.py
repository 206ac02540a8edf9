"""A preview of a drag says what the release will say, and changes nothing."""

import json
import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.delta_generator import DeltaGenerator

from explorer.figures.palette import PARETO
from explorer.scene import edits
from explorer.scene.model import Scene
from explorer.ui import markup, preview_socket, text
from explorer.ui.state import Visit, admit
from tests.scene.test_board_messages import messy_edits
from tests.scene.test_saving import junk
from tests.shown import plain
from tests.visiting import Page

START, END = Scene().points[0].tolist(), [1.2, 1.1]
MOVE = {"number": 1, "op": "move", "from": START, "to": END, "gesture": "drag"}


def shown(module, scene):
    visit = Page(module, scene).visit
    admit(visit)
    return visit


def answer(visit, *edits, after=0, moved=lambda: False):
    request = json.dumps({"visit": visit.id, "after": after, "edits": edits})
    outside = AssertionError("A preview called Streamlit.")
    with (
        mock.patch.object(DeltaGenerator, "_enqueue", side_effect=outside),
        mock.patch.object(DeltaGenerator, "_block", side_effect=outside),
    ):
        return json.loads(preview_socket.answer(visit.id, request, moved).text)


def ask(visit, *edits, after=0):
    return answer(visit, *edits, after=after).get("slots")


@pytest.mark.parametrize(
    ("module", "scene"),
    [
        ("explore.view", Scene()),
        ("explore.view", Scene(settings={"tail_of": "hull", "overlays": ["pareto"]})),
        ("data.what_if", Scene()),
        ("data.what_if", Scene(settings={"overlays": ["hull"]}).with_pin()),
        ("labs.vc_entropy", Scene(settings={"vc.view": "cloud"})),
        *(("rules.view", Scene(settings={"rules.view": v})) for v in ("rule", "axioms", "cascade")),
        *(
            ("fullcp.inspector", Scene(settings={"inspector.view": view}))
            for view in ("votes", "ray", "certificate")
        ),
    ],
)
def test_a_preview_reads_like_the_release_and_keeps_nothing(module, scene):
    visit = shown(module, scene)
    slots = ask(visit, MOVE)
    assert visit.scene is scene and not visit.acknowledged and not visit.own.history.done
    released = shown(module, edits.move(scene, START, END)).slots
    assert slots["lead-0"] == released["lead-0"]
    (board,) = (name for name in slots if name.startswith("board"))
    layers = [slot[board]["figure"]["data"] for slot in (slots, released, visit.slots)]
    assert [layer["name"] for layer in layers[0]] == [layer["name"] for layer in layers[1]]
    assert layers[0] != layers[2]


@pytest.mark.parametrize("view", ["gap", "map"])
def test_the_slow_views_still_move_the_region(view):
    visit = shown("fullcp.inspector", Scene(settings={"inspector.view": view}))
    before, after = (
        slots["board-inspector"]["figure"] for slots in (visit.slots, ask(visit, MOVE))
    )
    assert before["data"][0]["x"] != after["data"][0]["x"]


def test_a_table_that_appears_in_a_drag_takes_no_other_tables_place():
    visit = shown("data.what_if", Scene().with_pin())
    assert "Guarantee" in visit.slots["facts-0"] and "Guarantee" in ask(visit, MOVE)["facts-0"]


def test_a_preview_leaves_out_what_it_cannot_recompute():
    cascade = shown("rules.view", Scene(settings={"rules.view": "cascade"}))
    assert "chart-cascade" in ask(cascade, MOVE)
    assert "chart-cascade" not in ask(cascade, {"number": 1, "op": "add", "points": [END]})
    search = shown("rules.view", Scene(settings={"rules.view": "axioms", "rules.search": True}))
    slots = ask(search, MOVE)
    assert plain(slots["lead-0"]) == "Let go to search again." and "facts-0" not in slots


@pytest.fixture(scope="module")
def explorer():
    return shown("explore.view", Scene())


def test_no_preview_comes_from_an_older_board_or_for_a_stranger(explorer):
    assert ask(explorer, MOVE) is not None
    assert ask(explorer, MOVE | {"number": 2}, after=1) is None
    assert ask(Visit(), MOVE) is None
    assert "slots" not in preview_socket.answer(explorer.id, "[" * 100_000).text


@given(edits=st.lists(messy_edits | junk, max_size=3), after=st.just(0) | junk)
def test_malformed_edits_give_a_preview_or_none(explorer, edits, after):
    before = explorer.scene
    slots = ask(explorer, *edits, after=after)
    assert slots is None or "board-explore" in slots
    assert explorer.scene is before


@pytest.mark.parametrize(
    "name",
    ["<img src=x>", "a`b``c", "**x**", "[a](b) ![c](d)", text.tint("x", PARETO), "&amp; \\*"],
)
def test_a_users_text_stays_text_in_a_sentence(name):
    made = markup.as_html(f"In {text.literal(name)}, {text.tint('K < 3', PARETO)}.")
    assert plain(made) == f"In {name}, K < 3."
    assert re.findall(r"<(\w+)", made) == ["p", "code", "strong", "span"]
