"""New points on the board, and new samples under the tail."""

import numpy as np

from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import SIMULATED, VIOLATION
from explorer.scene.demonstration import Throws

# Older points are still counted, but would bury the cloud.
_MOST_SHOWN = 600
_NEWEST = 12
_MOST_BARS = 120


def throw_layers(throws: Throws) -> list[layout.Trace]:
    """The newest points are the largest, so that they seem to land."""
    points, missed = throws.points[-_MOST_SHOWN:], throws.missed[-_MOST_SHOWN:]
    landing = np.where(np.arange(len(points)) >= len(points) - _NEWEST, 1.6, 1.0)
    accepted = {"symbol": "circle", "size": (4.5 * landing[~missed]).tolist(), "opacity": 0.55}
    crosses = {"size": (8 * landing[missed]).tolist(), "opacity": 0.9, "line": {"width": 0}}
    return [
        layout.marks("New, accepted", points[~missed], SIMULATED, marker=accepted),
        layout.marks("New, missed", points[missed], VIOLATION, marker=crosses),
    ]


def with_samples(figure: layout.Figure, risks: Floats) -> layout.Figure:
    """Each risk is a bar, stacked with the longest at the bottom: their ends trace the tail."""
    if not (count := len(risks)):
        return figure
    order = np.argsort(-risks)
    heights = np.arange(count + 1) / count
    ends = np.column_stack([risks[order], heights[:-1] + 0.5 / count])
    stack = np.column_stack([np.repeat(risks[order], 2), np.repeat(heights, 2)[1:-1]])
    # A logarithmic axis has no zero.
    stack = np.maximum(np.vstack([(0, 0), stack, (0, 1)]), (0, 1e-300))
    newest = ends[order == count - 1][0]
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    traces = [
        layout.region("New samples", stack, SIMULATED, 0.22, width=0),
        layout.line("Newest sample", [0, newest[0]], [newest[1]] * 2, SIMULATED, 3, **quiet),
    ]
    if count <= _MOST_BARS:
        dots = {"symbol": "circle"}
        traces.append(layout.marks("Their risks", ends, SIMULATED, 6, marker=dots, **quiet))
    return {**figure, "data": [*traces, *figure["data"]]}
