"""The drawing board: the scene's cloud on a canvas, over Plotly layers that Python computes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from explorer.core.checks import InputError, as_point, check_choice, check_integer, quoted
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import has_equal_axes, home_box
from explorer.figures.palette import TRUTH, Style
from explorer.scene import edits
from explorer.ui import components, preview, state

_OPERATIONS = ("add", "move", "erase", "clear", "undo", "redo", "handle", "pick")


@dataclass(frozen=True)
class Handle:
    """A labelled marker to drag. `settings` turns its new position into changes of settings."""

    label: str
    position: Sequence[float] | Floats
    settings: Callable[[float, float], Mapping[str, Any]]
    style: Style = TRUTH


@dataclass(frozen=True)
class Picker:
    """A tool for clicking on points. `settings` turns the row into changes of settings."""

    label: str
    settings: Callable[[int], Mapping[str, Any]]


def board(
    key: str,
    layers: Iterable[layout.Trace],
    *,
    height: int = 520,
    handles: Sequence[Handle] = (),
    picker: Picker | None = None,
    home: Floats | None = None,
    focus: Floats | None = None,
    **layout_options: Any,
) -> None:
    """Show the board. Call it inside a function marked `@page.live`, once a page.

    `home` is the box that Fit shows. The view moves to `focus` whenever that box appears, and back
    home when it goes. Layers do not affect the view, so unbounded ones may reach far outside it.
    """
    visit = state.visit()
    scene = visit.scene
    box = home_box(scene) if home is None else home
    x_title, y_title = map(layout.literal, scene.axis_titles)
    figure = layout.figure(layers, x_title, y_title, **layout_options)
    framing = scene.cloud.lineage, scene.scales.tolist(), scene.absolute, scene["axes"]
    data = {
        **components.painting(figure, height),
        "name": "lesson" if visit.lesson else key,
        "visit": visit.id,
        "count": len(scene.points),
        "canUndo": bool(visit.workspace.history.done),
        "canRedo": bool(visit.workspace.history.undone),
        "home": box.tolist(),
        "focus": None if focus is None else focus.tolist(),
        "equal": has_equal_axes(scene["axes"], box),
        "frame": repr((visit.workspace.name, *framing)),
        "recipe": str(scene.cloud.pristine_recipe or ""),
        "handles": [
            {"label": h.label, "position": list(map(float, h.position)), "colour": h.style.colour}
            for h in handles
        ],
        "picker": picker.label if picker else None,
    }
    take = partial(receive, handles, picker)
    preview.offer(take)
    components.mount("board", f"board-{key}", data, edits=take)


def receive(handles: Sequence[Handle], picker: Picker | None, message: object) -> None:
    """Apply the edits that are new. The browser repeats each one until it is acknowledged."""
    visit = state.visit()
    if not isinstance(message, dict) or not isinstance(message.get("edits"), list):
        raise InputError(f"The board sent {quoted(message)}, which is no list of edits.")
    if message.get("visit") != visit.id:
        return
    for edit in message["edits"]:
        if not isinstance(edit, dict):
            raise InputError(f"The board sent {quoted(edit)}, which is no edit.")
        number = check_integer(edit.get("number"), "An edit's number", 1, 2**53)
        if number > visit.acknowledged:
            with state.reporting():
                _apply(edit, handles, picker)
            visit.acknowledged = number


def _apply(edit: dict[str, Any], handles: Sequence[Handle], picker: Picker | None) -> None:
    workspace = state.visit().workspace
    scene, points, gesture = workspace.scene, edit.get("points", []), edit.get("gesture")
    match check_choice(edit.get("op"), "An edit", _OPERATIONS):
        case "add":
            state.commit(edits.add(scene, points), gesture)
        case "move":
            state.commit(edits.move(scene, edit.get("from", ()), edit.get("to", ())), gesture)
        case "erase":
            state.commit(edits.erase(scene, points), gesture)
        case "clear":
            state.commit(edits.clear(scene))
        case "undo":
            workspace.scene = workspace.history.undo(scene)
        case "redo":
            workspace.scene = workspace.history.redo(scene)
        case "handle":
            x, y = as_point(edit.get("to", ())).tolist()
            for handle in handles:
                if handle.label == edit.get("label"):
                    state.change(handle.settings(x, y))
        case "pick":
            row = edits.row_at(scene, edit.get("to", ()))
            if picker is not None and row is not None:
                state.change(picker.settings(row))
