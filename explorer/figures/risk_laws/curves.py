"""Laws and simulations of the risk, on one chart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.quantity import percent
from explorer.core.trials.curves import Curves
from explorer.core.trials.estimates import BAND_CONFIDENCE, Estimate
from explorer.figures import layout
from explorer.figures.gap import floor_note, gap_traces
from explorer.figures.palette import COMPARATOR, RESULT, TRUTH, Style

LOG_FLOOR = 1e-6
_TITLES = {
    "tail": "Chance of a higher risk, P(V > e{})",
    "cdf": "Chance of a lower risk, P(V ≤ e{})",
    "density": "Density of the risk V{}",
}


def curves_figure(
    curves: Curves,
    styles: Mapping[str, Style],
    given: int | None = None,
    log: bool = False,
    upright: tuple[str, float] | None = None,
    gap: tuple[str, str] | None = None,
) -> layout.Figure:
    """`styles` is keyed like the curves. A level line marks the confidence, where it has one.

    `gap` names a true tail and the beta formula's, to shade what lies between them.
    """
    floor = min(LOG_FLOOR, (1 - (curves.confidence or 0)) / 10) if log else 0.0
    notes = []
    if log and curves.least_tail:
        # A density is a tail's slope, so its error is larger by about the inverse of the range.
        floor = curves.least_tail * (10 / curves.levels[-1] if curves.kind == "density" else 1)
        notes.append(floor_note(floor, curves.kind != "density"))
    traces = []
    for name, estimate in curves.estimates.items():
        traces += _estimate_traces(name, estimate, styles[name], curves.kind, floor)
    for name, risks in curves.few.items():
        dots = np.column_stack([risks, np.zeros_like(risks)])
        traces.append(layout.marks("Trials", dots, styles[name], 13, cliponaxis=False))
    for name, values in curves.laws.items():
        width = 3.5 if styles[name] == RESULT else 2.5
        traces.append(layout.line(name, curves.levels, values, styles[name], width))
    if gap and curves.kind == "tail":
        traces += gap_traces(curves.levels, curves.laws[gap[0]], curves.laws[gap[1]], floor)
    heights = [*curves.laws.values(), *(estimate.y for estimate in curves.estimates.values())]
    top = 1.0 if curves.kind != "density" else 1.25 * max(values.max() for values in heights)
    if upright is not None:
        name, risk = upright
        traces.append(layout.line(name, [risk, risk], [floor, top], TRUTH, 2, hoverinfo="x+name"))
    if (confidence := curves.confidence) and curves.kind != "density" and 1 - confidence > floor:
        level = confidence if curves.kind == "cdf" else 1 - confidence
        ends, style = curves.levels[[0, -1]], replace(COMPARATOR, dash="solid")
        name = f"{percent(confidence)} confidence"
        traces.append(layout.line(name, ends, [level, level], style, 1, hoverinfo="skip"))
        dot = {"marker": {"symbol": "circle"}, "showlegend": False, "cliponaxis": False}
        for name, risk in curves.quantiles.items():
            traces.append(layout.marks(f"{name} quantile", [risk, level], styles[name], 11, **dot))
    vertical: dict[str, Any] = {
        **({} if curves.kind == "density" else layout.PERCENT),
        "range": [0, 1.02 * top],
    }
    if log:
        vertical = {**layout.LOG, "dtick": 1, "range": [np.log10(floor), np.log10(top) + 0.1]}
    return layout.figure(
        traces,
        "Risk level e (share of points rejected)",
        _TITLES[curves.kind].format("" if given is None else f" | K = {given:,}"),
        x={**layout.PERCENT, "range": [0, float(curves.levels[-1])]},
        y=vertical,
        bargap=0.06,
        annotations=notes,
    )


def _estimate_traces(
    name: str, estimate: Estimate, style: Style, kind: str, floor: float
) -> list[layout.Trace]:
    x, low, high = estimate.x, np.maximum(estimate.low, floor), np.maximum(estimate.high, floor)
    group = {"legendgroup": name}
    if kind == "density":
        curve = layout.bars(name, x, estimate.y, style)
        x, low, high = np.column_stack([x - x[0], x + x[0]]).ravel(), low.repeat(2), high.repeat(2)
    else:
        seen = estimate.y >= floor
        curve = layout.line(name, x[seen], estimate.y[seen], style, 2)
    band = layout.band(f"{percent(BAND_CONFIDENCE)} band", x, low, high, style, showlegend=False)
    return [band | group, curve | group]
