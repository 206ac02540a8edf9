"""A figure of scores, redrawn so that its logarithmic axes read in the cloud's own units."""

from typing import Any

import numpy as np

from explorer.figures import layout
from explorer.figures.framing import home_box
from explorer.scene.model import Scene, power_of_ten

_MINOR = {"showgrid": True, "gridcolor": "rgba(128,136,148,0.08)"}


def with_log_axes(figure: layout.Figure, scene: Scene) -> layout.Figure:
    """Plotly joins vertices by straight lines on the screen, so every shape keeps its look."""
    frame = figure["layout"]
    for axis in np.flatnonzero(scene.log):
        frame = _log_frame(frame, "xy"[axis], float(scene.scales[axis]), scene.folded_columns[axis])
    if scene.log[0]:
        # Plotly leaves room for single digits. This asks for one number a decade, or three in all.
        decades = np.ptp(home_box(scene)[:, 0]) * scene.scales[0]
        frame["xaxis"]["nticks"] = int(np.clip(np.ceil(1.1 * decades), 3, 7))
    return {"data": on_log_axes(figure["data"], scene), "layout": frame}


def on_log_axes(traces: list[layout.Trace], scene: Scene) -> list[layout.Trace]:
    scales = {"xy"[axis]: scene.scales[axis] for axis in np.flatnonzero(scene.log)}
    return [
        trace
        | {name: power_of_ten(np.asarray(trace[name], float) * scales[name]) for name in scales}
        for trace in traces
    ]


def _log_frame(frame: dict[str, Any], name: str, scale: float, title: str) -> dict[str, Any]:
    """Plotly takes the range and the places of notes as exponents."""
    axis = frame[f"{name}axis"] | {"type": "log", "tickformat": ",~g", "minor": _MINOR}
    axis["title"] = axis["title"] | {"text": f"{layout.literal(title)} (log scale)"}
    if "range" in axis:
        axis["range"] = [end * scale for end in axis["range"]]
    notes = [
        note | {key: note[key] * scale for key in (name, f"a{name}") if _is_on(note, key, name)}
        for note in frame.get("annotations", ())
    ]
    return frame | {f"{name}axis": axis, "annotations": notes}


def _is_on(note: dict[str, Any], key: str, axis: str) -> bool:
    """A note's tip is on its axis by default, and its tail is in pixels."""
    return key in note and note.get(f"{key}ref", key) == axis
