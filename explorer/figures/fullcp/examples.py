"""Pictures of the paper's worked examples."""

from dataclasses import replace

import numpy as np

from explorer.core.fullcp import Region
from explorer.core.fullcp.anatomy import comparison_sets
from explorer.core.fullcp.examples import Worked
from explorer.core.hull import hull
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import scatter_figure
from explorer.figures.framing import box_around
from explorer.figures.fullcp.labels import with_clear_labels
from explorer.figures.fullcp.marks import AGAINST, WINNER, labelled, path, region_layers
from explorer.figures.palette import COMPARATOR, FULLCP, FULLCP_HULL, TRUTH, VIOLATION


def example_figure(worked: Worked) -> layout.Figure:
    if worked.region is not None and worked.points.shape[1] == 2:
        return _in_the_plane(worked, worked.region)
    return _on_the_line(worked)


def _marks(worked: Worked, places: dict[str, Floats]) -> list[layout.Trace]:
    accepted = {name for name, at in worked.marked.items() if worked.p_value(at) > worked.epsilon}
    groups = ("Accepted", accepted, FULLCP), ("Rejected", set(places) - accepted, VIOLATION)
    return [
        labelled(title, {name: places[name] for name in sorted(names)}, style)
        | {"showlegend": True}
        for title, names, style in groups
        if names
    ]


def _in_the_plane(worked: Worked, region: Region) -> layout.Figure:
    sets = comparison_sets(region, np.arange(len(region.points)))
    layers = [
        path("Comparison sets", layout.with_breaks(sets), AGAINST, 1, hoverinfo="skip"),
        *region_layers(region),
    ]
    if region.outline is not None and region.area:
        layers.append(layout.region("Its hull", hull(region.outline).vertices, FULLCP_HULL, 0))
    box = box_around(sets.reshape(-1, 2))
    layers = with_clear_labels([*layers, *_marks(worked, worked.marked)], box, region.points)
    return scatter_figure(region.points, layers, box, axes="equal")


def _on_the_line(worked: Worked) -> layout.Figure:
    """The p-value of every candidate, shaded where it exceeds epsilon."""
    known = np.concatenate([worked.points[:, 0], *worked.marked.values()])
    room = 0.35 * np.ptp(known)
    x = np.union1d(np.linspace(known.min() - room, known.max() + room, 1500), known)
    p_values, level = worked.p_value(x), worked.epsilon
    places = {name: np.append(at, worked.p_value(at)) for name, at in worked.marked.items()}
    traces = [
        layout.band("Region", x, 0 * x, np.where(p_values > level, p_values, 0), FULLCP),
        layout.line("p-value", x, p_values, replace(TRUTH, dash="solid"), 2),
        layout.line(f"ε = {level:g}", x[[0, -1]], [level] * 2, COMPARATOR, 1.5),
        layout.marks("Sample", np.column_stack([worked.points, 0 * worked.points]), TRUTH, 11),
        *_marks(worked, places),
    ]
    if worked.median:
        traces.append(layout.line("Median set", worked.median, [1, 1], WINNER, 7))
    heights = [-0.05, 1.12]
    traces = with_clear_labels(traces, np.column_stack([x[[0, -1]], heights]))
    return layout.figure(traces, "Candidate", "p-value", y={"range": heights})
