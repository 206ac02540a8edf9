"""The certificate on the board, and how its width falls with the rays."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.fullcp.enclosure import Enclosure
from explorer.core.fullcp.envelopes import Ladder, LipschitzEnvelope
from explorer.core.fullcp.study import PAPER, RAYS
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.fullcp.marks import path
from explorer.figures.palette import BOUND, COMPARATOR

CERTIFIED = replace(BOUND, dash="solid")
_MOST_SPOKES = 64


def enclosure_layers(even: Enclosure, center: Floats) -> list[layout.Trace]:
    layers = [
        layout.region("Outer polygon", even.outer_ring, BOUND, 0, width=2),
        layout.region("Inner polygon", even.inner_ring, CERTIFIED, 0, width=2),
    ]
    if even.rays <= _MOST_SPOKES:
        spokes = layout.with_breaks([np.array([center, end]) for end in even.outer_ring])
        layers.append(path("Rays", spokes, CERTIFIED, 0.6, opacity=0.5, hoverinfo="skip"))
    return layers


def envelope_layers(envelope: LipschitzEnvelope) -> list[layout.Trace]:
    band = layout.with_breaks([envelope.outer_ring, envelope.inner_ring[::-1]])
    closed = band[np.isfinite(band[:, 0])]
    return [layout.region("Lipschitz envelope", closed, COMPARATOR, 0.2, width=0)]


def ladder_figure(ladder: Ladder, rays: int, width: float) -> layout.Figure:
    dotted: dict[str, Any] = {"mode": "lines+markers", "marker": {"size": 5}}
    traces = [
        path("Even rays", ladder.even, CERTIFIED, **dotted),
        layout.marks("Adaptive rays", ladder.adaptive, BOUND, 10),
        layout.marks(
            "On the board",
            [rays, width],
            replace(BOUND, symbol="circle-open"),
            18,
            showlegend=False,
        ),
        layout.marks(
            f"Paper: {PAPER.share_under_target:.2%} of cases",
            [RAYS, PAPER.width_target],
            replace(COMPARATOR, symbol="star"),
            13,
        ),
    ]
    if len(ladder.lipschitz):
        traces.insert(2, path("Lipschitz, our constant", ladder.lipschitz, COMPARATOR, **dotted))
    ticks = {"type": "log", "tickvals": [4, 16, 64, 256, 1024]}
    y = {**layout.LOG, "dtick": 2}
    return layout.figure(traces, "Rays", "Certified width ÷ r", x=ticks, y=y)
