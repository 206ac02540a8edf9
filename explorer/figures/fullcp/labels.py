"""Labels that keep clear of a figure's lines."""

from collections.abc import Iterable

import numpy as np
import shapely

from explorer.core.plane import unit_circle
from explorer.core.types import Floats
from explorer.figures import layout

# Anticlockwise from the right.
_SIDES = np.array(
    [
        *("middle right", "top right", "top center", "top left"),
        *("middle left", "bottom left", "bottom center", "bottom right"),
    ]
)
# How far a label may reach from its point, as shares of the picture.
_DISTANCES = np.array([0.03, 0.06, 0.09])
_MOST_DOTS = 200


def with_clear_labels(
    traces: Iterable[layout.Trace], box: Floats, dots: Floats | None = None
) -> list[layout.Trace]:
    """Each label goes to the side of its point with the most room, in a picture of this box.

    `dots` are further points to keep clear of, while they are few.
    """
    layers, obstacles = list(traces), []
    if dots is not None and len(dots) <= _MOST_DOTS:
        obstacles += _shapes((dots - box[0]) / (box[1] - box[0]), joined=False)
    spots = _DISTANCES[:, None, None] * unit_circle(len(_SIDES))

    def points(trace: layout.Trace) -> Floats:
        return (np.column_stack([trace["x"], trace["y"]]) - box[0]) / (box[1] - box[0])

    for trace in layers:
        obstacles += _shapes(points(trace), joined="lines" in trace["mode"])
    for place, trace in enumerate(layers):
        if "text" not in trace["mode"]:
            continue
        sides = []
        for point in points(trace):
            tried = shapely.points(point + spots)
            room = shapely.distance(tried, shapely.GeometryCollection(obstacles))
            best = int((room / _DISTANCES[:, None]).min(axis=0).argmax())
            sides.append(str(_SIDES[best]))
            obstacles.append(shapely.LineString(point + spots[:, best]))
        layers[place] = trace | {"textposition": sides}
    return layers


def _shapes(points: Floats, joined: bool) -> list[shapely.Geometry]:
    """A line is broken at each NaN."""
    pieces = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))
    whole = (piece[~np.isnan(piece[:, 0])] for piece in pieces)
    return [
        shapely.LineString(piece) if joined and len(piece) > 1 else shapely.MultiPoint(piece)
        for piece in whole
        if len(piece)
    ]
