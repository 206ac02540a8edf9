"""Receiving the browser's numbered edits, from the board and from the controls.

The browser repeats each edit until it is acknowledged. An edit names the workspace that was on the
screen, as it may arrive after the visitor has moved on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from explorer.core.checks import InputError, check_choice, check_integer, quoted
from explorer.scene import edits
from explorer.scene.settings import FIELDS
from explorer.ui import input_kinds, state

_OPERATIONS = ("set", "add", "move", "erase", "clear", "undo", "redo")
# Enough for this page and the last, whose controls can still be clicked on a slow connection.
_KEPT_ACTIONS = 100


def expect(
    name: str, apply: Callable[[Any], None], *, quick: bool = False, repeats: bool = True
) -> None:
    """Give `apply` the value of each "set" edit with this name. See `state.Action`."""
    if state.dragging():
        return
    actions = state.visit().actions
    actions.pop(name, None)
    actions[name] = state.Action(apply, quick, repeats)
    for old in list(actions)[:-_KEPT_ACTIONS]:
        del actions[old]


def address(name: str) -> dict[str, str]:
    """What the browser puts on the edits of a control that is being drawn."""
    return {"name": name, "workspace": state.visit().workspace.name}


def receive(message: object) -> bool:
    """Apply the edits that are new, in order. Says whether all of them could be."""
    if not isinstance(message, dict) or not isinstance(message.get("edits"), list):
        raise InputError(f"The browser sent {quoted(message)}, which is no list of edits.")
    # Streamlit stops a run where it reads its session, which must not be halfway through an edit.
    with state.using(state.visit()) as visit:
        if message.get("visit") != visit.id:
            return False
        for edit in message["edits"]:
            if not isinstance(edit, dict):
                raise InputError(f"The browser sent {quoted(edit)}, which is no edit.")
            number = check_integer(edit.get("number"), "An edit's number", 1, 2**53)
            if number <= visit.acknowledged:
                continue
            action = visit.actions.get(str(edit.get("name")))
            if edit.get("op") == "set" and _must_wait(visit, action):
                return False
            try:
                with state.reporting(), _working_on(visit, edit):
                    _apply(edit, action)
            except Exception:
                # Or the browser would repeat it, and every later run would fail too.
                visit.acknowledged = number
                raise
            visit.acknowledged, visit.last_action = number, action
    return True


def _must_wait(visit: state.Visit, action: state.Action | None) -> bool:
    """After a restart, a control is unknown until its page has been drawn.

    A preview leaves every slower action to Streamlit.
    """
    return not visit.drawn if action is None else visit.dragging and not action.quick


@contextmanager
def _working_on(visit: state.Visit, edit: dict[str, Any]) -> Iterator[None]:
    """An edit for a lesson's step that has ended goes to a workspace that nobody keeps."""
    name, lesson = str(edit.get("workspace", "")), visit.lesson
    elsewhere = name != visit.workspace.name
    if elsewhere:
        visit.lesson = state.Workspace(name=name) if name else None
    visit.gesture = edit.get("gesture")
    try:
        yield
    finally:
        visit.gesture = None
        if elsewhere:
            visit.lesson = lesson


def _apply(edit: dict[str, Any], action: state.Action | None) -> None:
    visit = state.visit()
    workspace, scene, points = visit.workspace, visit.scene, edit.get("points", [])
    match check_choice(edit.get("op"), "An edit", _OPERATIONS):
        case "set" if action and (action.repeats or action is not visit.last_action):
            action.apply(edit.get("value"))
        case "set" if action is None:
            _set_unseen(str(edit.get("name")), edit.get("value"))
        case "add":
            state.commit(edits.add(scene, points))
        case "move":
            state.commit(edits.move(scene, edit.get("from", ()), edit.get("to", ())))
        case "erase":
            state.commit(edits.erase(scene, points))
        case "clear":
            state.commit(edits.clear(scene))
        case "undo" if not edit.get("boardless") or workspace.history.has_step_on_this_page:
            workspace.scene = workspace.history.undo(scene)
        case "redo":
            workspace.scene = workspace.history.redo(scene)


def _set_unseen(name: str, value: object) -> None:
    """The control was on a page that the visitor left before a restarted server could draw it."""
    if name in FIELDS:
        state.change({name: input_kinds.entered(FIELDS[name], value)})
    else:
        state.visit().remark = "The server missed a change on the page you left. Make it again."
