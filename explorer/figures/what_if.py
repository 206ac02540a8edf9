"""Ghosts of a pinned scene, new rows against the regions, and the points that matter."""

from collections.abc import Collection

import numpy as np

from explorer.core.influence import Influence
from explorer.core.quantity import percent
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import (
    box_with_regions,
    cloud_figure,
    named_dots,
    overlay_layers,
    scene_figure,
)
from explorer.figures.framing import box_around, home_box
from explorer.figures.palette import BOUND, OVERLAY_STYLES, SIMULATED, TRUTH, VIOLATION
from explorer.scene.holdout import HoldOut
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from explorer.scene.summary import Summary

MOST_RANKED = 8


def shared_box(pinned: Scene, scene: Scene) -> Floats:
    """A box that shows both clouds, unless their columns or kinds of axis differ."""
    box = home_box(scene)
    same_axes = (pinned.cloud.columns, pinned.log) == (scene.cloud.columns, scene.log)
    if not same_axes or not len(pinned.points):
        return box
    earlier = home_box(pinned) * pinned.scales / scene.scales
    return np.array([np.minimum(box, earlier)[0], np.maximum(box, earlier)[1]])


def ghost_layers(pinned: Summary, scene: Scene, box: Floats) -> list[layout.Trace]:
    """The pinned boundaries as pale, broad lines, in the units of the current scene."""
    if pinned.scene.log != scene.log:
        # An edge that is straight on one kind of axis is curved on the other.
        return []
    units = pinned.scene.scales / scene.scales
    return [
        {
            **layer,
            "name": f"Pinned: {layer['name']}",
            "x": layer["x"] * units[0],
            "y": layer["y"] * units[1],
            "line": {**layer["line"], "width": 7, "dash": "solid"},
            "fill": "none",
            "opacity": 0.25,
        }
        for layer in overlay_layers(pinned, scene["overlays"], box / units)
        if layer["mode"] == "lines"
    ]


def new_rows_figure(test: HoldOut, key: str) -> layout.Figure:
    """One region with the points that it was fitted to, and its answer to each new row."""
    scene, accepted = test.fitted.scene, test.results[key].accepted
    box = box_with_regions(test.fitted, [key], box_around(np.vstack([scene.points, test.points])))
    # The sentence names the region, which leaves the legend to the three kinds of point.
    layers = [layer | {"showlegend": False} for layer in overlay_layers(test.fitted, [], box, key)]
    layers.append(named_dots("Fitted", scene.points, scene.cloud.rows, TRUTH) | {"opacity": 0.3})
    for name, chosen, style in ("accepted", accepted, SIMULATED), ("missed", ~accepted, VIOLATION):
        rows = test.new.rows.take(chosen)
        layers.append(named_dots(f"New, {name}", test.points[chosen], rows, style))
    return scene_figure(scene, layers, box)


def miss_rate_figure(test: HoldOut, keys: Collection[str]) -> layout.Figure:
    """Each region's observed miss rate and its interval, beside what was promised."""
    results = [test.results[key] for key in keys]
    traces, promises, truths = [], [], []
    for place, result in enumerate(results):
        overlay, style = result.overlay, OVERLAY_STYLES[result.overlay.key]
        ends, quiet = [result.missed.low, result.missed.high], {"showlegend": False}
        stroke, dot = {"dash": "solid"}, {"symbol": "circle"}
        traces += [
            layout.line(
                f"{overlay.label}: interval", ends, [place] * 2, style, 4, line=stroke, **quiet
            ),
            layout.marks(
                f"{overlay.label}: observed",
                [result.missed.share.value, place],
                style,
                14,
                marker=dot,
                cliponaxis=False,
                **quiet,
            ),
        ]
        if overlay.guarantee.quantity is not None and not overlay.guarantee.vacuous:
            promises.append((overlay.guarantee.quantity.value, place - 0.16))
        if overlay.risk is not None:
            truths.append((overlay.risk.value, place + 0.16))
    traces.append(layout.marks("Guarantee", promises, BOUND, 14, cliponaxis=False))
    if truths:
        traces.append(
            layout.marks("True risk", truths, TRUTH, 11, marker={"symbol": "triangle-up"})
        )
    names = {
        "tickvals": list(range(len(results))),
        "ticktext": [each.overlay.label for each in results],
    }
    return layout.figure(
        traces,
        f"Miss rate, exact {percent(test.fitted.scene['confidence'])} interval",
        "",
        x={**layout.PERCENT, "rangemode": "tozero"},
        y={**names, "ticklabelstandoff": 10, "range": [len(results) - 0.5, -0.6]},
    )


def influence_figure(summary: Summary, key: str, influence: Influence) -> layout.Figure:
    """A region with its most influential points ringed and named."""
    scene, style = summary.scene, OVERLAY_STYLES[key]
    rows, shares = influence.rows[:MOST_RANKED], influence.shares[:MOST_RANKED]
    sizes = 14 + 26 * np.sqrt(shares / shares.max(initial=1e-300))
    rings = {"symbol": "circle", "size": sizes.tolist(), "color": style.wash(0.3)}
    tags = [layout.literal(scene.cloud.rows.tag(row)) for row in rows]
    # Away from the middle of the cloud, where the points are.
    outward = scene.points[rows] >= box_around(scene.points).mean(axis=0)
    sides = ["top center" if above else "bottom center" for _, above in outward]
    labels = {"mode": "markers+text", "textposition": sides, "text": tags, "cliponaxis": False}
    top = layout.marks("Matter most", scene.points[rows], style, 9, marker=rings, **labels)
    return cloud_figure(summary, key, [top])


def ranking_figure(key: str, influence: Influence, measure: str, rows: Rows) -> layout.Figure:
    shares = influence.shares[:MOST_RANKED]
    # By place, since two points may have one name.
    places = list(range(len(shares)))
    names = [layout.literal(rows.tag(row)) for row in influence.rows[:MOST_RANKED]]
    bars = layout.bars(measure, shares, places, OVERLAY_STYLES[key], orientation="h")
    ticks = {"tickvals": places, "ticktext": names, "showgrid": False}
    y = {**ticks, "range": [max(len(shares), 5) - 0.5, -0.5]}
    title = f"{measure} ({influence.basis})"
    return layout.figure([bars], title, "", x=layout.PERCENT, y=y, showlegend=False)
