"""Marks that several labs share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.trials.estimates import standard_error
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import Style


def solid(style: Style) -> Style:
    return replace(style, dash="solid", symbol="circle")


def mean_curve(name: str, x: Sequence[int], runs: Floats, style: Style) -> list[layout.Trace]:
    """The mean of the rows, in a band of two standard errors."""
    mean, margin = runs.mean(axis=0), 2 * standard_error(runs)
    low, high = (
        np.maximum(mean - margin, runs.min(axis=0)),
        np.minimum(mean + margin, runs.max(axis=0)),
    )
    return [
        layout.band(f"{name}, ± 2 standard errors", x, low, high, style, showlegend=False),
        layout.line(name, x, mean, style, mode="lines+markers", marker={"size": 6}),
    ]


def segments(name: str, starts: Floats, ends: Floats, style: Style, **extra: Any) -> layout.Trace:
    """Separate strokes from each of `starts` (n, 2) to each of `ends`."""
    x, y = np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1).reshape(-1, 2).T
    return layout.line(name, x, y, style, **{"hoverinfo": "skip", **extra})


def count_axis(largest: int) -> dict[str, Any]:
    """A logarithmic axis for counts from 1, with plain numbers at its ticks."""
    steps = (1, 2, 5) if largest <= 1000 else (1,)
    ticks = [step * 10**power for power in range(7) for step in steps]
    span = np.log10(max(largest, 2))
    return {
        "type": "log",
        "tickvals": ticks,
        "ticktext": [f"{tick:,}" for tick in ticks],
        "range": [-0.02 * span, 1.04 * span],
    }
