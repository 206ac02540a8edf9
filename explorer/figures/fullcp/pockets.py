"""Making a gap of a thousandth of the radius visible: highlighted, unrolled and magnified."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from explorer.core.fullcp import Region
from explorer.core.fullcp.convexity import Witness
from explorer.core.fullcp.pockets import Pockets
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import scatter_figure
from explorer.figures.framing import box_around
from explorer.figures.fullcp.labels import with_clear_labels
from explorer.figures.fullcp.marks import labelled, path, region_layers
from explorer.figures.palette import FULLCP, FULLCP_HULL, VIOLATION

# A shallower pocket cannot be seen in a picture of the whole region.
_VISIBLE_GAP = 0.02
# The share of a picture between A and B that leaves room for three labels.
_LABELS_NEED = 0.14
_DEGREES = {"range": [0, 360], "dtick": 90, "ticksuffix": "°"}


def pocket_layers(
    region: Region, pockets: Pockets, box: Floats, zoomed: bool = False
) -> list[layout.Trace]:
    """The region with its certified pockets, and the witness or a ring around the deepest.

    The labels are placed for a picture of the box.
    """
    layers, witness = region_layers(region, pockets.outline), pockets.verdict.witness
    if witness is None:
        return layers
    rings = [shapely.get_coordinates(part) for part in shapely.get_parts(pockets.certain)]
    fill = {"fill": "toself", "fillcolor": VIOLATION.wash(0.3), "hoverinfo": "skip"}
    visible = zoomed or pockets.verdict.gap[0] > _VISIBLE_GAP
    # Most pockets are thinner than a pixel, and need a heavy line.
    layers.append(
        path("Pockets", layout.with_breaks(rings), VIOLATION, 1.5 if visible else 6) | fill
    )
    if zoomed or (visible and not is_cramped(pockets, box)):
        layers += _witness_marks(*witness)
    elif not visible:
        ring = replace(VIOLATION, symbol="circle-open")
        layers.append(labelled("Deepest pocket", {"Deepest": witness.rejected}, ring, 30))
    return with_clear_labels(layers, box, region.points)


def is_cramped(pockets: Pockets, box: Floats) -> bool:
    """Whether a deep pocket is too small, in a picture of this box, to label its witness."""
    witness = pockets.verdict.witness
    if witness is None or pockets.verdict.gap[0] <= _VISIBLE_GAP:
        return False
    return bool(np.hypot(*(witness.b - witness.a)) < _LABELS_NEED * (box[1] - box[0]).max())


def region_figure(region: Region, pockets: Pockets) -> layout.Figure:
    """The region fills the picture, and far points are left out of it."""
    box = box_around(pockets.outline, padding=0.1)
    layers = pocket_layers(region, pockets, box, zoomed=pockets.verdict.gap[0] > _VISIBLE_GAP)
    return scatter_figure(region.points, layers, box, axes="equal")


def _witness_marks(a: Floats, b: Floats, rejected: Floats) -> list[layout.Trace]:
    return [
        labelled("Accepted", {"A": a, "B": b}, FULLCP, 9),
        labelled("Rejected", {"M": rejected}, VIOLATION, 9),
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
    depth, length = pockets.verdict.hausdorff_gap[1], b[0]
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
    box = np.array([[-0.3 * length, -1.5 * depth], [1.3 * length, depth]])
    return layout.figure(
        with_clear_labels(traces, box),
        "Along the segment ÷ r",
        "Height ÷ r (stretched)",
        x={"range": box[:, 0].tolist(), **layout.PERCENT},
        y={"range": box[:, 1].tolist(), **layout.PERCENT},
    )
