"""Making the difference between a true tail and the beta formula's visible."""

from typing import Any

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import COMPARATOR, VIOLATION

# A gap that is thinner than this share of the tail gets no entry in the legend.
_VISIBLE = 0.02
_WIDEST_RATIO = 100
_TICKS = (1.25, 1.5, 2, 4, 10, 30, 100)


def gap_traces(x: Floats, truth: Floats, formula: Floats, floor: float = 0.0) -> list[layout.Trace]:
    """Always both, even if empty, so that a preview can move them without a redraw."""
    truth, formula = np.maximum(truth, floor), np.maximum(formula, floor)
    traces = []
    for name, edge, style in [
        ("Beta unsafe", np.maximum(truth, formula), VIOLATION),
        ("Beta wasteful", np.minimum(truth, formula), COMPARATOR),
    ]:
        is_visible = (np.abs(edge - formula) > _VISIBLE * np.maximum(formula, 0.1)).any()
        shade = {"fillcolor": style.wash(0.35), "showlegend": bool(is_visible), "legendrank": 2000}
        traces.append(layout.band(name, x, formula, edge, style) | shade)
    return traces


def floor_note(floor: float, percent: bool = True) -> dict[str, Any]:
    """For a log axis that cannot go as low as usual."""
    level = Quantity(floor, Basis.UPPER_BOUND).figure(percent, digits=1)
    note = layout.banner("") | {"text": f"The axis stops at {level},<br>near the law's error."}
    return note | {"x": 1, "xanchor": "right", "font": {"size": 12}, "borderpad": 3}


def ratio_axis(ratios: Floats) -> dict[str, Any]:
    """A log axis with 1 at its middle, so that twice as often and half as often look alike."""
    widest = np.exp(np.abs(np.log(np.clip(ratios, 1 / _WIDEST_RATIO, _WIDEST_RATIO))).max())
    ticks = _TICKS[: int(np.searchsorted(_TICKS, widest)) + 1]
    reach = 1.05 * float(np.log10(ticks[-1]))
    shown = [tick for tick in ticks if np.log10(tick) > reach / 4]
    return {
        "type": "log",
        "range": [-reach, reach],
        "tickvals": [1, *shown, *(1 / tick for tick in shown)],
        "ticktext": [
            "equal",
            *(f"× {tick:g}" for tick in shown),
            *(f"÷ {tick:g}" for tick in shown),
        ],
        "hoverformat": ".3~r",
    }
