"""A rule's decisions as layers, for the board or for a plain picture of a sample."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.core.fit import Fit
from explorer.core.rules.axioms import Split
from explorer.core.rules.cascade import Stage
from explorer.core.types import Floats, Ints
from explorer.figures import layout
from explorer.figures.cloud import box_with_fit, scatter_figure
from explorer.figures.framing import beyond, box_around
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH, VIOLATION, Style
from explorer.figures.regions import outline

_MOST_MARKED = 500


def boundary_layers(fit: Fit, box: Floats) -> list[layout.Trace]:
    points, has_marks = fit.points, fit.rule.has_boundary and not fit.note
    marked = fit.indices[:_MOST_MARKED] if has_marks else np.arange(0)
    return _listed(
        outline("Accepted", fit, box, RESULT, 0.1),
        _rings("Boundary points", points, marked, RESULT, "square-open"),
        _rings(
            "Rejected", points, marked[~fit.contains(points[marked])], VIOLATION, "x-thin-open", 12
        ),
    )


def split_layers(split: Split, points: Floats, box: Floats) -> list[layout.Trace]:
    accepted = np.setdiff1d(split.held_out, split.rejected)
    return _listed(
        outline("From all points", split.whole, box, COMPARATOR, 0),
        outline("From kept points", split.part, box, RESULT, 0.1),
        _rings("Full boundary", points, split.whole.indices, COMPARATOR, "diamond-open", 24),
        _rings("Kept boundary", points, split.part_indices, RESULT, "square-open"),
        _rings("Held out, accepted", points, accepted, SIMULATED, "circle", 16),
        _rings("Held out, rejected", points, split.rejected, VIOLATION, "x", 17),
    )


def cascade_layers(stages: Sequence[Stage], points: Floats, box: Floats) -> list[layout.Trace]:
    *earlier, last = stages
    faint = replace(COMPARATOR, dash="dot")
    layers = [outline("Earlier stages", stage.final, box, faint, 0, 1.5) for stage in earlier]
    for position, layer in enumerate(layers):
        layer.update(legendgroup="earlier", showlegend=position == 0)
    return _listed(
        outline("Certified set", last.certified, box, BOUND, 0.14, 0),
        *layers,
        outline("Final decision", last.final, box, RESULT, 0),
        _rings("Support", points, last.support, RESULT, "square-open"),
        _rings("Removed", points, last.removed, VIOLATION, "x-thin-open", 12),
    )


def pivot_layer(x: float, box: Floats) -> layout.Trace:
    """The upright on which the roof line's height is measured."""
    return layout.line("Pivot", [x, x], beyond(box)[:, 1], TRUTH, 1, showlegend=False)


def sample_figure(points: Floats, fit: Fit | None, view: Floats) -> layout.Figure:
    """One generated sample, in a frame that stays still from one to the next where it can."""
    box = box_around(np.vstack([points, view]))
    layers = []
    if fit is not None:
        box = box_with_fit(fit, box)
        layers = boundary_layers(fit, box)
    figure = scatter_figure(points, layers, box)
    figure["layout"]["showlegend"] = False
    return figure


def _rings(
    name: str, points: Floats, rows: Ints, style: Style, symbol: str, size: float = 14
) -> layout.Trace:
    marker = {"symbol": symbol, "line": {"width": 2 * symbol.endswith("open")}}
    return layout.marks(name, points[rows[:_MOST_MARKED]], style, size, marker=marker)


def _listed(*layers: layout.Trace) -> list[layout.Trace]:
    """Empty layers keep their place in the legend, or the board would shift under the hand."""
    return [layer if len(layer["x"]) else layer | {"x": [None], "y": [None]} for layer in layers]
