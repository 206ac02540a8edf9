"""A rule's decisions as layers, for the board or for a plain picture of a sample."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.core.checks import MAX_COORDINATE
from explorer.core.rules import Boundary
from explorer.core.rules.axioms import Split
from explorer.core.rules.cascade import Stage
from explorer.core.types import Floats, Ints
from explorer.figures import layout
from explorer.figures.cloud import scatter_figure
from explorer.figures.framing import BEYOND, box_around
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH, VIOLATION, Style

_MOST_MARKED = 500
_MOST_VERTICES = 5_000


def boundary_layers(boundary: Boundary, points: Floats, box: Floats) -> list[layout.Trace]:
    inside = boundary.contains(points[boundary.indices[:_MOST_MARKED]])
    marked = boundary.indices[: 0 if boundary.shortfall else _MOST_MARKED]
    return _listed(
        _region("Accepted", boundary, box, RESULT),
        _rings("Boundary points", points, marked, RESULT, "square-open"),
        _rings("Rejected", points, marked[~inside[: len(marked)]], VIOLATION, "x-thin-open", 12),
    )


def split_layers(split: Split, points: Floats, box: Floats) -> list[layout.Trace]:
    accepted = np.setdiff1d(split.held_out, split.rejected)
    return _listed(
        _region("From all points", split.whole, box, COMPARATOR, 0),
        _region("From kept points", split.part, box, RESULT),
        _rings("Full boundary", points, split.whole.indices, COMPARATOR, "diamond-open", 24),
        _rings("Kept boundary", points, split.part_indices, RESULT, "square-open"),
        _rings("Held out, accepted", points, accepted, SIMULATED, "circle", 16),
        _rings("Held out, rejected", points, split.rejected, VIOLATION, "x", 17),
    )


def cascade_layers(stages: Sequence[Stage], points: Floats, box: Floats) -> list[layout.Trace]:
    *earlier, last = stages
    faint = replace(COMPARATOR, dash="dot")
    layers = [_region("Earlier stages", stage.final, box, faint, 0, 1.5) for stage in earlier]
    for position, layer in enumerate(layers):
        layer.update(legendgroup="earlier", showlegend=position == 0)
    return _listed(
        _region("Certified set", last.certified, box, BOUND, 0.14, 0),
        *layers,
        _region("Final decision", last.final, box, RESULT, 0),
        _rings("Support", points, last.support, RESULT, "square-open"),
        _rings("Removed", points, last.removed, VIOLATION, "x-thin-open", 12),
    )


def pivot_layer(x: float, box: Floats) -> layout.Trace:
    """The upright on which the roof line's height is measured."""
    return layout.line("Pivot", [x, x], _beyond(box)[:, 1], TRUTH, 1, showlegend=False)


def sample_figure(points: Floats, boundary: Boundary | None, view: Floats) -> layout.Figure:
    """One generated sample, in a frame that stays still from one to the next where it can."""
    box = box_around(np.vstack([points, view]))
    layers = [] if boundary is None else boundary_layers(boundary, points, box)
    figure = scatter_figure(points, layers, box)
    figure["layout"]["showlegend"] = False
    return figure


def _beyond(box: Floats) -> Floats:
    far = box + BEYOND * np.outer((-1, 1), box[1] - box[0])
    return np.clip(far, -MAX_COORDINATE, MAX_COORDINATE)


def _region(
    name: str, boundary: Boundary, box: Floats, style: Style, fill: float = 0.1, width: float = 2.5
) -> layout.Trace:
    ring = boundary.outline(_beyond(box))
    if len(ring) > _MOST_VERTICES:
        # The ends stay, as they may be the far corners of an unbounded set.
        ring = np.vstack([ring[:3], ring[3 : -3 : len(ring) // _MOST_VERTICES], ring[-3:]])
    return layout.region(name, ring, style, fill, width=width)


def _rings(
    name: str, points: Floats, rows: Ints, style: Style, symbol: str, size: float = 14
) -> layout.Trace:
    marker = {"symbol": symbol, "line": {"width": 2 * symbol.endswith("open")}}
    return layout.marks(name, points[rows[:_MOST_MARKED]], style, size, marker=marker)


def _listed(*layers: layout.Trace) -> list[layout.Trace]:
    """Empty layers keep their place in the legend, or the board would shift under the hand."""
    return [layer if len(layer["x"]) else layer | {"x": [None], "y": [None]} for layer in layers]
