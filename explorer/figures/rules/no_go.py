"""The two constructions for which a boundary size says nothing about the risk."""

import numpy as np

from explorer.core.fit import Fit
from explorer.core.rules.trap import TrapRun
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import RESULT, TRUTH, VIOLATION

_HIDDEN = {"visible": False, "range": [-1.15, 1.15]}


def gap_figure(points: Floats, fit: Fit) -> layout.Figure:
    """Points, moved out from the origin to the unit circle, and the arc that the rule rejects."""
    sample = points / np.hypot(*points.T)[:, None]
    angles = np.linspace(0, 2 * np.pi, 1_441)
    x, y = np.cos(angles), np.sin(angles)
    accepted = fit.contains(np.column_stack([x, y]))
    arcs = [
        layout.line(name, np.where(part, x, np.nan), y, style, 7, hoverinfo="skip")
        for name, part, style in [
            ("Accepted", accepted, RESULT),
            ("Rejected", ~accepted, VIOLATION),
        ]
    ]
    ends = {"symbol": "square-open", "line": {"width": 2}}
    traces = [
        *arcs,
        layout.marks("Sample", sample, TRUTH, 11),
        layout.marks("Nominal boundary", sample[fit.indices], RESULT, 22, marker=ends),
    ]
    return layout.figure(traces, "", "", x=_HIDDEN, y=_HIDDEN, equal_axes=True)


def trap_figure(run: TrapRun) -> layout.Figure:
    """An ordinary sample above one that springs the trap, each on its acceptance set."""
    trap, samples = run.trap, [run.sprung, run.ordinary]
    accepted = [
        ([(low, row - 0.2), (high, row - 0.2), (high, row + 0.2), (low, row + 0.2)])
        for row, sample in enumerate(samples)
        for low, high in trap.accepted(sample)
    ]
    whole = [(0, -0.2), (1, -0.2), (1, 0.2), (0, 0.2)]
    traces = [layout.region("Rejected", whole, VIOLATION, 0.2, width=0)]
    for position, ring in enumerate(accepted):
        legend = {"legendgroup": "accepted", "showlegend": position == 0}
        traces.append(layout.region("Accepted", ring, RESULT, 0.55, width=1.5, **legend))
    points = [(x, row) for row, sample in enumerate(samples) for x in sample]
    traces += [
        layout.line("The trap's edge", [trap.edge] * 2, [-0.4, 1.4], TRUTH, 1.5),
        layout.marks("Sample", points, TRUTH, 12),
    ]
    rows = {"tickvals": [0, 1], "ticktext": [f"K = {trap.k}", "K = 0"], "showgrid": False}
    return layout.figure(
        traces, "Points are uniform on [0, 1]", "", x={"range": [-0.01, 1.01]}, y=rows
    )
