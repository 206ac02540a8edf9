"""A cloud with its overlays."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from explorer.core.fit import Fit
from explorer.core.types import Floats
from explorer.figures import layout, regions
from explorer.figures.framing import box_around, has_equal_axes, home_box
from explorer.figures.groups import groups_of
from explorer.figures.log_axes import with_log_axes
from explorer.figures.palette import (
    COMPARATOR,
    OVERLAY_STYLES,
    RESULT,
    TRUTH,
    Style,
)
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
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
        *regions.shading(fit, box, style),
        regions.outline(fit.rule.label, fit, box, style, width=3),
        *regions.marks(fit, style),
    ]


def cloud_figure(
    summary: Summary, focus: str | None = None, marks: Sequence[layout.Trace] = ()
) -> layout.Figure:
    """The scene's overlays as one plain figure, or else one region alone. `marks` go on top."""
    scene = summary.scene
    keys = scene["overlays"] if focus is None else [focus]
    box = box_with_regions(summary, keys, home_box(scene))
    layers = overlay_layers(summary, keys, box, focus)
    return scene_figure(scene, [*layers, *sample_layers(scene), *marks], box)


def scene_figure(scene: Scene, layers: list[layout.Trace], box: Floats) -> layout.Figure:
    """Layers of scores on the scene's own axes."""
    return with_log_axes(_framed(layers, box, scene.axis_titles, scene["axes"]), scene)


def sample_layers(scene: Scene) -> list[layout.Trace]:
    """The cloud, group by group."""
    rows = scene.cloud.rows
    if not rows.group:
        return [named_dots("Sample", scene.points, rows, TRUTH)]
    groups = groups_of(rows)
    members = (groups.codes == code for code in range(len(groups.names)))
    return [
        named_dots(layout.literal(name), scene.points[chosen], rows.take(chosen), style, len(rows))
        for name, style, chosen in zip(groups.names, groups.styles, members, strict=False)
    ]


def named_dots(name: str, points: Floats, rows: Rows, style: Style, crowd: int = 0) -> layout.Trace:
    """Dots that give their names to a pointer."""
    trace = dots(name, points, style, crowd)
    if trace["type"] == "scatter":
        trace["hovertext"] = [layout.literal(rows.name(row)) for row in range(len(rows))]
    return trace


def box_with_regions(summary: Summary, keys: Collection[str], box: Floats) -> Floats:
    for key in keys:
        box = box_with_fit(summary.overlay(key).fit, box)
    return box


def box_with_fit(fit: Fit, box: Floats, dwarfing: bool = False) -> Floats:
    """The box, grown to show a bounded region whole. Only if `dwarfing`, to many times its size."""
    corners = np.vstack([box, fit.extent])
    spans = np.ptp(corners, axis=0)
    dwarfs = (spans > 3 * (box[1] - box[0])).any()
    if (dwarfs and not dwarfing) or (spans == box[1] - box[0]).all():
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
    return _framed([*layers, dots("Sample", points, TRUTH)], box, titles, axes)


def _framed(
    layers: list[layout.Trace], box: Floats, titles: tuple[str, str], axes: str
) -> layout.Figure:
    return layout.figure(
        layers,
        layout.literal(titles[0]),
        layout.literal(titles[1]),
        x={"range": box[:, 0].tolist()},
        y={"range": box[:, 1].tolist()},
        equal_axes=has_equal_axes(axes, box),
    )


def dots(name: str, points: Floats, style: Style, crowd: int = 0) -> layout.Trace:
    """A cloud of any size. One too large for SVG becomes a bitmap under all other layers.

    `crowd` is the size of a whole cloud that these points are part of.
    """
    crowd = max(crowd, len(points), 1)
    if crowd <= _MOST_DOTS:
        size = float(np.clip(24 / crowd**0.27, 2, 8))
        return layout.marks(name, points, style, size, opacity=0.8)
    counts, x, y = np.histogram2d(points[:, 0], points[:, 1], _PIXELS, box_around(points).T)
    # Ink cannot follow the theme inside a colour scale.
    shade = COMPARATOR if style is TRUTH else style
    scale = [(0, shade.wash(0)), (0.01, shade.wash(0.7)), (1, shade.colour)]
    # A byte a pixel, as a held slider sends the bitmap again with every step.
    shades = np.minimum(counts.T, 100).astype(np.uint8)
    bitmap = {"x": x, "y": y, "z": shades, "zmin": 0, "zmax": 100}
    look = {"colorscale": scale, "showscale": False, "showlegend": True, "hoverinfo": "skip"}
    return {"type": "heatmap", "name": name, **bitmap, **look}
