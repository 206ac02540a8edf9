"""A cloud with its overlays."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from explorer.core.fit import Fit
from explorer.core.types import Floats
from explorer.figures import layout, regions
from explorer.figures.framing import box_around, has_equal_axes, home_box
from explorer.figures.palette import (
    COMPARATOR,
    OVERLAY_STYLES,
    RESULT,
    TRUTH,
    Style,
)
from explorer.scene.summary import Summary

_MOST_DOTS = 5_000
_PIXELS = 360


def overlay_layers(
    summary: Summary, keys: Collection[str], box: Floats, focus: str | None = None
) -> list[layout.Trace]:
    """The overlays from back to front. With one in focus, the others are thin outlines."""
    layers, source = [], summary.scene.distribution
    if source is not None and source.rim is not None:
        thin = {"line": {"dash": "solid"}, "width": 1, "showlegend": False}
        layers.append(layout.region("Where points can fall", source.rim, COMPARATOR, 0, **thin))
    width = 2.2 if focus is None else 1.3
    for key in (key for key in keys if key != focus):
        fit, style = summary.overlay(key).fit, OVERLAY_STYLES[key]
        layers.append(regions.outline(fit.rule.label, fit, box, style, width=width))
    return layers if focus is None else layers + focus_layers(summary.overlay(focus).fit, box)


def focus_layers(fit: Fit, box: Floats) -> list[layout.Trace]:
    """One region in full colour, with what it misses shaded."""
    style = replace(OVERLAY_STYLES.get(fit.rule.name, RESULT), dash="solid")
    return [
        regions.missed(fit, box, style, 0.15),
        regions.outline(fit.rule.label, fit, box, style, width=3),
        *regions.marks(fit, style),
    ]


def cloud_figure(summary: Summary, focus: str | None = None) -> layout.Figure:
    """The scene's overlays as one plain figure, or else one region alone."""
    scene = summary.scene
    keys = scene["overlays"] if focus is None else [focus]
    box = box_with_regions(summary, keys, home_box(scene))
    layers = overlay_layers(summary, keys, box, focus)
    return scatter_figure(scene.points, layers, box, scene.axis_titles, scene["axes"])


def box_with_regions(summary: Summary, keys: Collection[str], box: Floats) -> Floats:
    for key in keys:
        box = box_with_fit(summary.overlay(key).fit, box)
    return box


def box_with_fit(fit: Fit, box: Floats) -> Floats:
    """The box, grown to show a bounded region whole, unless that would dwarf the cloud."""
    corners = np.vstack([box, fit.extent])
    spans = np.ptp(corners, axis=0)
    if (spans > 3 * (box[1] - box[0])).any() or (spans == box[1] - box[0]).all():
        return box
    return np.array([corners.min(axis=0) - spans / 50, corners.max(axis=0) + spans / 50])


def scatter_figure(
    points: Floats,
    layers: list[layout.Trace],
    box: Floats,
    titles: tuple[str, str] = ("x", "y"),
    axes: str = "auto",
) -> layout.Figure:
    """Points over layers, framed on a box."""
    return layout.figure(
        [*layers, dots("Sample", points, TRUTH)],
        layout.literal(titles[0]),
        layout.literal(titles[1]),
        x={"range": box[:, 0].tolist()},
        y={"range": box[:, 1].tolist()},
        equal_axes=has_equal_axes(axes, box),
    )


def dots(name: str, points: Floats, style: Style) -> layout.Trace:
    """A cloud of any size. One too large for SVG becomes a bitmap under all other layers."""
    if len(points) <= _MOST_DOTS:
        size = float(np.clip(24 / max(len(points), 1) ** 0.27, 2, 8))
        return layout.marks(name, points, style, size, opacity=0.8)
    counts, x, y = np.histogram2d(points[:, 0], points[:, 1], _PIXELS, box_around(points).T)
    # Ink cannot follow the theme inside a colour scale.
    shade = COMPARATOR if style is TRUTH else style
    scale = [(0, shade.wash(0)), (0.01, shade.wash(0.7)), (1, shade.colour)]
    bitmap = {"x": x, "y": y, "z": np.minimum(counts.T, 100), "zmin": 0, "zmax": 100}
    look = {"colorscale": scale, "showscale": False, "showlegend": True, "hoverinfo": "skip"}
    return {"type": "heatmap", "name": name, **bitmap, **look}
