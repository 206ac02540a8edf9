"""The deepest pockets found, and how they compare with those of ordinary clouds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.fullcp.gallery import RESOLUTION, SIZES, Find, Trend
from explorer.core.hull import hull
from explorer.figures import layout
from explorer.figures.cloud import scatter_figure
from explorer.figures.framing import box_around
from explorer.figures.fullcp.marks import bare
from explorer.figures.palette import FULLCP, HULL, PAPER, RESULT, VIOLATION

_RANK_STYLES = (RESULT, replace(FULLCP, symbol="circle"), HULL)


def thumbnail(find: Find) -> layout.Figure:
    """The region alone, without axes. Its far points are out of the picture."""
    outline = find.region.outline
    assert outline is not None
    layers = [
        layout.region("Pockets", hull(outline).vertices, VIOLATION, 0.55, width=0),
        layout.region(
            "Under the region", outline, FULLCP, width=0, fillcolor=PAPER, showlegend=False
        ),
        layout.region("FullCP region", outline, FULLCP, 0.15, width=1.5),
    ]
    box = box_around(outline, padding=0.04)
    return bare(scatter_figure(find.points, layers, box, axes="equal"))


def trend_figure(trends: Mapping[str, Trend], power: float) -> layout.Figure:
    """A typical gap that is too small to detect is left out."""
    traces = []
    for (name, trend), style in zip(trends.items(), _RANK_STYLES, strict=True):
        typical = np.where(trend.typical >= RESOLUTION, trend.typical, np.nan)
        marked: dict[str, Any] = {"mode": "lines+markers", "legendgroup": name}
        traces += [
            layout.line(
                name,
                SIZES,
                trend.deepest,
                replace(style, dash="solid"),
                marker={"symbol": style.symbol, "size": 8},
                **marked,
            ),
            layout.line(
                f"{name}, typical",
                SIZES,
                typical,
                replace(style, dash="dot"),
                1.5,
                marker={"symbol": f"{style.symbol}-open", "size": 8},
                error_y={
                    "array": trend.error,
                    "thickness": 1,
                    "width": 2,
                    "color": style.wash(0.6),
                },
                showlegend=False,
                **marked,
            ),
        ]
    return layout.figure(
        traces,
        f"Points N, at power {power:g}",
        "Radial gap ÷ r",
        x={"type": "log", "tickvals": SIZES},
        y={"type": "log", "dtick": 1, "range": [np.log10(RESOLUTION), 0], **layout.PERCENT},
    )
