"""A figure of scores, redrawn so that its logarithmic axes read in the cloud's own units."""

from typing import Any

import numpy as np

from explorer.figures import layout
from explorer.scene.model import Scene, power_of_ten


def with_log_axes(figure: layout.Figure, scene: Scene) -> layout.Figure:
    """Plotly joins vertices by straight lines on the screen, so every shape keeps its look."""
    for axis, name in enumerate("xy"):
        if scene.log[axis]:
            figure = _logarithmic(figure, name, scene.scales[axis], scene.folded_columns[axis])
    return figure


def _logarithmic(figure: layout.Figure, name: str, scale: float, title: str) -> layout.Figure:
    def unscored(item: dict[str, Any], *keys: str) -> dict[str, Any]:
        found = [key for key in keys if key in item]
        return item | {key: power_of_ten(np.asarray(item[key], float) * scale) for key in found}

    def with_traces(part: dict[str, Any]) -> dict[str, Any]:
        return part | {"data": [unscored(trace, name) for trace in part["data"]]}

    frame = dict(figure["layout"])
    axis = frame[f"{name}axis"] | layout.LOG | {"tickformat": ",~g"}
    axis["title"] = axis["title"] | {"text": f"{layout.literal(title)} (log scale)"}
    # Plotly takes the range and the places of notes as exponents.
    if "range" in axis:
        axis["range"] = [end * scale for end in axis["range"]]
    if "annotations" in frame:
        frame["annotations"] = [
            note | {key: note[key] * scale for key in (name, f"a{name}") if _is_on(note, key, name)}
            for note in frame["annotations"]
        ]
    result = with_traces(figure) | {"layout": frame | {f"{name}axis": axis}}
    if "frames" in figure:
        result["frames"] = [with_traces(part) for part in figure["frames"]]
    return result


def _is_on(note: dict[str, Any], key: str, axis: str) -> bool:
    """A note's tip is on its axis by default, and its tail is in pixels."""
    return key in note and note.get(f"{key}ref", key) == axis
