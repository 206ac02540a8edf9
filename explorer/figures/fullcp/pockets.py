"""Making a gap of a thousandth of the radius visible: highlighted, unrolled and magnified."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from explorer.core.fullcp.convexity import Witness
from explorer.core.fullcp.pockets import Pockets
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.fullcp.marks import joined, labelled, path
from explorer.figures.palette import FULLCP, FULLCP_HULL, VIOLATION

_DEGREES = {"range": [0, 360], "dtick": 90, "ticksuffix": "°"}


def pocket_layers(pockets: Pockets, zoomed: bool = False) -> list[layout.Trace]:
    """Certified pockets with a heavy line, since most are thinner than a pixel."""
    witness = pockets.verdict.witness
    if witness is None:
        return []
    rings = [shapely.get_coordinates(part) for part in shapely.get_parts(pockets.certain)]
    fill = {"fill": "toself", "fillcolor": VIOLATION.wash(0.3), "hoverinfo": "skip"}
    width = 3 if zoomed or pockets.verdict.gap[0] > 0.02 else 6
    layers = [path("Pockets", joined(rings), VIOLATION, width) | fill]
    if zoomed:
        return layers + _witness_marks(*witness)
    ring = replace(VIOLATION, symbol="circle-open")
    return [*layers, labelled("Deepest pocket", {"Deepest": witness.rejected}, ring, 30)]


def _witness_marks(a: Floats, b: Floats, rejected: Floats) -> list[layout.Trace]:
    beside = {"textposition": "top right"}
    return [
        labelled("Accepted", {"A": a, "B": b}, FULLCP, 11) | beside,
        labelled("Rejected", {"M": rejected}, VIOLATION, 11) | beside,
    ]


def witness_box(witness: Witness) -> Floats:
    middle, reach = (witness.a + witness.b) / 2, 0.7 * np.hypot(*(witness.b - witness.a))
    return np.array([middle - reach, middle + reach])


def unrolled_figure(pockets: Pockets) -> layout.Figure:
    """The radius above, and its gap to the hull below, over the angle."""
    degrees = np.degrees(pockets.angles)
    gap: dict[str, Any] = {"yaxis": "y2"}
    traces = [
        layout.line("Radius", degrees, pockets.radii, FULLCP),
        layout.band(
            "Gap: certified range",
            degrees,
            pockets.gap_low,
            pockets.gap_high,
            VIOLATION,
            **gap,
            showlegend=False,
        ),
        layout.line("Gap to the hull, at least", degrees, pockets.gap_low, VIOLATION, **gap),
    ]
    top = max(1.15 * pockets.gap_high.max(), 1e-4)
    return layout.figure(
        traces,
        "Angle about the centre",
        "Radius ÷ r",
        x={**_DEGREES, "anchor": "y2"},
        y={"domain": [0.6, 1], **layout.PERCENT},
        yaxis2=layout.axis("Gap ÷ r", domain=[0, 0.53], range=[-top / 30, top], **layout.PERCENT),
    )


def magnified_figure(pockets: Pockets, witness: Witness) -> layout.Figure:
    """The deepest pocket turned level, with its depth stretched."""
    a, b, rejected = pockets.along_chord(witness, np.array(witness))
    depth, length = pockets.verdict.gap[1], b[0]
    outline = pockets.along_chord(witness, pockets.outline)
    rim = pockets.along_chord(
        witness, shapely.get_coordinates(shapely.convex_hull(shapely.MultiPoint(pockets.outline)))
    )
    traces = [
        layout.region("FullCP region", outline, FULLCP, 0.15),
        layout.region("Its hull", rim, FULLCP_HULL, 0),
        layout.line(
            "Segment from A to B", [0, length], [0, 0], replace(VIOLATION, dash="dash"), 1.5
        ),
        *_witness_marks(a, b, rejected),
    ]
    return layout.figure(
        traces,
        "Along the segment ÷ r",
        "Height ÷ r (stretched)",
        x={"range": [-0.3 * length, 1.3 * length], **layout.PERCENT},
        y={"range": [-1.5 * depth, depth], **layout.PERCENT},
    )
