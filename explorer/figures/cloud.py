"""A cloud with its overlays."""

from collections.abc import Collection

import numpy as np

from explorer.core.front import Front
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import BEYOND, box_around, has_equal_axes, home_box
from explorer.figures.palette import COMPARATOR, FULLCP, FULLCP_HULL, HULL, PARETO, TRUTH, Style
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary

_MOST_MARKED = 200
_MOST_DOTS = 5_000
_PIXELS = 360
_MOST_DRAWN = 4_000


def overlay_layers(summary: Summary, keys: Collection[str], box: Floats) -> list[layout.Trace]:
    """The overlays from back to front. The staircase runs far past `box`, as it is unbounded."""
    layers, source = [], summary.scene.distribution
    if source is not None and source.rim is not None:
        thin = {"line": {"dash": "solid"}, "width": 1, "showlegend": False}
        layers.append(layout.region("Where points can fall", source.rim, COMPARATOR, 0, **thin))
    if "pareto" in keys and summary.count:
        layers += staircase_layers(summary.front, box)
    if "fullcp" in keys and summary.region.outline is not None:
        center = summary.region.star_center
        layers += [
            layout.region(OVERLAYS["fullcp"], summary.region.outline, FULLCP, 0.09),
            _marks("FullCP centre", center, FULLCP, 13, symbol="cross"),
        ]
    if "fullcp_hull" in keys and summary.region_hull is not None:
        layers.append(layout.region(OVERLAYS["fullcp_hull"], summary.region_hull, FULLCP_HULL, 0))
    if "hull" in keys and summary.count:
        vertices = fewer_vertices(summary.shell.vertices)
        layers.append(layout.region(OVERLAYS["hull"], vertices, HULL, 0, width=2))
    return layers


def staircase_layers(front: Front, box: Floats) -> list[layout.Trace]:
    far = box.mean(axis=0) - front.signs * BEYOND * (box[1] - box[0]).max()
    drawn = Front(front.indices, fewer_vertices(front.corners), front.sense)
    layers = [layout.region(OVERLAYS["pareto"], drawn.ring(far), PARETO, 0.08)]
    if front.size <= _MOST_MARKED:
        outline = {"symbol": "square-open", "line": {"width": 2}}
        layers.append(_marks("Staircase corners", front.corners, PARETO, 13, **outline))
    return layers


def cloud_figure(summary: Summary, keys: Collection[str] | None = None) -> layout.Figure:
    """What the board shows, as one plain figure."""
    scene = summary.scene
    shown = scene["overlays"] if keys is None else keys
    box = box_with_region(summary, shown, home_box(scene))
    layers = overlay_layers(summary, shown, box)
    return scatter_figure(scene.points, layers, box, scene.axis_titles, scene["axes"])


def box_with_region(summary: Summary, keys: Collection[str], box: Floats) -> Floats:
    """The box, grown to show a FullCP region whole, unless that would dwarf the cloud."""
    if not {"fullcp", "fullcp_hull"} & set(keys) or summary.region.outline is None:
        return box
    corners = np.vstack([box, summary.region.outline])
    spans = np.ptp(corners, axis=0)
    if (spans > 3 * (box[1] - box[0])).any():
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


def _marks(name: str, points: Floats, style: Style, size: float, **marker: object) -> layout.Trace:
    return layout.marks(name, points, style, size, marker=marker, showlegend=False)


def fewer_vertices(vertices: Floats) -> Floats:
    """Enough of a very long convex or monotone chain to look the same: one vertex a small step."""
    if len(vertices) <= _MOST_DRAWN:
        return vertices
    steps = np.abs(np.diff(vertices, axis=0, prepend=vertices[:1])) / np.ptp(vertices, axis=0)
    travelled = steps.sum(axis=1).cumsum()
    crossings = np.flatnonzero(np.diff(np.floor(travelled * _MOST_DRAWN / (2 * travelled[-1]))))
    return vertices[np.unique([0, *crossings, *(crossings + 1), len(vertices) - 1])]
