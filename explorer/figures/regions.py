"""Any fit as layers of a picture."""

import numpy as np

from explorer.core.fit import Fit
from explorer.core.plane import as_one_ring, box_ring, signed_area
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import beyond
from explorer.figures.palette import COMPARATOR, Style

MOST_MARKED = 200
_MOST_DRAWN = 4_000
_SYMBOLS = {
    "FullCP centre": "cross",
    "Shaping points": "diamond-open",
    "Whitening points": "diamond-open",
}


def outline(
    name: str, fit: Fit, box: Floats, style: Style, opacity: float = 0, width: float = 2.5
) -> layout.Trace:
    """The edge of the accepted set. An unbounded one runs far past `box`."""
    rings = _drawn_rings(fit, box)
    path = layout.with_breaks(rings) if len(rings) > 1 else rings
    return layout.region(name, path, style, opacity, width=width)


def shading(fit: Fit, box: Floats, style: Style) -> list[layout.Trace]:
    """The accepted set in its colour, and all that it misses in grey."""
    rings, frame = _drawn_rings(fit, box), box_ring(*beyond(box))
    if rings and signed_area(rings[0]) > 0:
        frame = frame[::-1]
    # One path that returns to its start after each ring, as Plotly fills separate ones whole.
    inside = as_one_ring(rings, start=frame[0])
    return [
        layout.region("What it misses", np.vstack([frame, inside]), COMPARATOR, 0.2, width=0),
        layout.region("What it accepts", inside, style, 0.1, width=0, showlegend=False),
    ]


def marks(fit: Fit, style: Style) -> list[layout.Trace]:
    """The points that the fit singles out, unless they are too many to tell apart."""
    symbols = iter(("square-open", "diamond-open", "circle-open"))
    return [
        layout.marks(name, points, style, 13, marker=_marker(_SYMBOLS.get(name) or next(symbols)))
        for name, points in fit.marks.items()
        if len(points) <= MOST_MARKED
    ]


def _marker(symbol: str) -> dict[str, object]:
    return {"symbol": symbol, "line": {"width": 2 if symbol.endswith("open") else 0}}


def _drawn_rings(fit: Fit, box: Floats) -> list[Floats]:
    return [fewer_vertices(ring, box) for ring in fit.rings(beyond(box)) if len(ring)]


def fewer_vertices(ring: Floats, box: Floats) -> Floats:
    """Enough of a very long ring to look the same in the box: one vertex for each small step."""
    if len(ring) <= _MOST_DRAWN:
        return ring
    steps = np.abs(np.diff(ring, axis=0, prepend=ring[:1])) / (box[1] - box[0])
    # The far corners of an unbounded set are kept, without using up the vertices.
    travelled = np.minimum(steps.sum(axis=1), 0.1).cumsum()
    crossings = np.flatnonzero(np.diff(np.floor(travelled * _MOST_DRAWN / (2 * travelled[-1]))))
    return ring[np.unique([0, *crossings, *(crossings + 1), len(ring) - 1])]
