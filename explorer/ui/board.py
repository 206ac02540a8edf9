"""The drawing board: the scene's cloud on a canvas, over Plotly layers that Python computes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from explorer.core.checks import as_point
from explorer.core.front import Front
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import has_equal_axes, home_box
from explorer.figures.log_axes import with_log_axes
from explorer.figures.palette import TRUTH, Style
from explorer.scene import edits
from explorer.ui import components, inbox, naming, state


@dataclass(frozen=True)
class Handle:
    """A labelled marker to drag. `settings` turns its new position into changes of settings.

    One with a `pivot` stays in view, by sliding towards it.
    """

    label: str
    position: Sequence[float] | Floats
    settings: Callable[[float, float], Mapping[str, Any]]
    style: Style = TRUTH
    pivot: Floats | None = None

    @property
    def data(self) -> dict[str, Any]:
        places = {"position": list(map(float, self.position)), "pivot": self.pivot}
        return {"label": self.label, "colour": self.style.colour, **places}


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
    front: Front | None = None,
    subject: str = "",
    **layout_options: Any,
) -> None:
    """Show the board. Call it inside a function marked `@page.live`, once a page.

    `home` is the box that Fit shows. The view moves to `focus` whenever that box appears, and back
    home when it goes. Layers do not affect the view, so unbounded ones may reach far outside it.
    The corners of `front` are labelled where there is room. A new `subject` brings the view home,
    unless the visitor has moved it.
    """
    visit = state.visit()
    scene = visit.scene
    box = home_box(scene) if home is None else home
    x_title, y_title = map(layout.literal, scene.axis_titles)
    figure = with_log_axes(layout.figure(layers, x_title, y_title, **layout_options), scene)
    framing = scene.cloud.lineage, scene.scales.tolist(), scene.absolute, scene.log, scene["axes"]
    data = {
        **components.painting(figure, height),
        "name": "lesson" if visit.lesson else key,
        "visit": visit.id,
        "workspace": visit.workspace.name,
        "count": len(scene.points),
        "canUndo": bool(visit.workspace.history.done),
        "canRedo": bool(visit.workspace.history.undone),
        "home": box.tolist(),
        "focus": None if focus is None else focus.tolist(),
        "equal": has_equal_axes(scene["axes"], box),
        "frame": repr((visit.workspace.name, visit.workspace.opened, *framing)),
        "recipe": str(scene.cloud.pristine_recipe or ""),
        "subject": subject,
        "handles": [handle.data for handle in handles],
        "picker": picker.label if picker else None,
        "decades": [
            scale if log else None for scale, log in zip(scene.scales, scene.log, strict=True)
        ],
        **naming.board_data(scene, front),
    }
    for handle in handles:
        inbox.expect(f"handle-{handle.label}", partial(_place, handle), quick=True)
    if picker:
        inbox.expect("pick", partial(_pick, picker), quick=True)
    components.mount("board", f"board-{key}", data)


def _place(handle: Handle, position: Any) -> None:
    state.change(handle.settings(*as_point(position).tolist()))


def _pick(picker: Picker, position: Any) -> None:
    if (row := edits.row_at(state.scene(), position)) is not None:
        state.change(picker.settings(row))
