"""What the browser sends is input like any other."""

from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.ui import board, controls, inbox, state
from tests.scene.test_saving import junk

OPERATIONS = ["add", "move", "erase", "clear", "undo", "redo", "set"]
SETTINGS = ["power", "overlays", "axes", "present", "show", "rules.seed"]
NAMES = ["handle-probe", "pick", *SETTINGS]


def deliver(visit, *edits):
    probe = board.Handle("probe", (0, 0), lambda x, y: {"epsilon": x})
    picker = board.Picker("pick", lambda row: {"power": row})
    with state.using(visit), patch("explorer.ui.components.mount"):
        board.board("board", [], handles=[probe], picker=picker)
        for name in SETTINGS:
            controls.setting(name)
        inbox.receive({"visit": visit.id, "edits": list(edits)})


def test_a_repeated_edit_counts_once_and_a_bad_one_blocks_nothing():
    visit = state.Visit()
    first = {"number": 1, "op": "add", "points": [[0, 0]]}
    deliver(visit, first)
    deliver(visit, first, {"number": 2, "op": "add", "points": [[None, 0]]})
    assert (len(visit.scene.points), visit.acknowledged) == (21, 2)
    assert "Row 0" in visit.problem


positions = junk | st.lists(st.floats(), min_size=2, max_size=2)
messy_edits = st.fixed_dictionaries(
    {"op": st.sampled_from(OPERATIONS) | junk, "number": st.integers(1, 9) | junk},
    optional={
        "points": junk | st.lists(positions, max_size=3),
        "from": positions,
        "to": positions,
        "gesture": junk,
        "name": st.sampled_from(NAMES) | junk,
        "value": positions,
        "workspace": junk,
    },
)


@settings(max_examples=200)
@given(st.lists(messy_edits | junk, max_size=4))
def test_malformed_edits_leave_a_valid_scene(edits):
    visit = state.Visit()
    with suppress(InputError):
        deliver(visit, *edits)
    assert np.isfinite(visit.scene.points).all()


def test_an_action_that_crashes_blocks_no_later_edit():
    visit = state.Visit(actions={"broken": state.Action(lambda _: 1 / 0, False, True)})
    edits = {"number": 1, "op": "set", "name": "broken"}, {"number": 2, "op": "clear"}
    with pytest.raises(ZeroDivisionError):
        deliver(visit, *edits)
    deliver(visit, *edits)
    assert not len(visit.scene.points)
