"""The marks that the inspector's figures share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.fullcp import Region
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import COMPARATOR, FULLCP, RESULT, Style

AGAINST = replace(COMPARATOR, dash="solid")
WINNER = replace(RESULT, symbol="circle")


def path(name: str, points: Floats, style: Style, width: float = 2.5, **extra: Any) -> layout.Trace:
    return layout.line(name, points[:, 0], points[:, 1], style, width, **extra)


def region_layers(region: Region, outline: Floats | None = None) -> list[layout.Trace]:
    """The region and its centre. A finer outline may stand in for the region's own."""
    ring = region.outline if outline is None else outline
    if ring is None:
        return []
    center = replace(FULLCP, symbol="cross")
    return [
        layout.region("FullCP region", ring, FULLCP, 0.09),
        layout.marks("Centre", region.star_center, center, 13),
    ]


def bare(figure: layout.Figure) -> layout.Figure:
    """Without axes, legend or margins, so that a small picture is all shape."""
    frame = figure["layout"] | {"showlegend": False, "margin": dict.fromkeys("lrtb", 0)}
    for axis in "xaxis", "yaxis":
        frame[axis] = frame[axis] | {"visible": False, "fixedrange": True}
    return figure | {"layout": frame}


def labelled(
    name: str, points: Mapping[str, Floats], style: Style, size: float = 12
) -> layout.Trace:
    words = {"text": list(points), "textposition": "top center", "mode": "markers+text"}
    font = {"color": style.colour, "size": 15}
    coordinates = np.array(list(points.values()))
    extra = (
        {"showlegend": False, "cliponaxis": False}
        if size
        else {"showlegend": False, "mode": "text"}
    )
    return layout.marks(name, coordinates, style, size, **(words | extra), textfont=font)
