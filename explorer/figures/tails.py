"""The tail of the risk beside the beta formula."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.core.quantity import Basis, percent
from explorer.core.risk.laws import Law, beta_name
from explorer.core.trials.curves import round_end
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import BOUND, COMPARATOR, OVERLAY_STYLES, SIMULATED, TRUTH, Style
from explorer.scene.tails import Tails

_LEVELS = 120


def tail_figure(tails: Tails, log: bool = False) -> layout.Figure:
    case, guarantee = tails.case, tails.case.guarantee
    failure = 1 - case.confidence
    floor = min(1e-6, failure / 100) if log else 0.0
    end = _widest_risk(tails, floor or 2e-3)
    traces, limits = [], []
    if tails.simulated is not None and (curve := tails.simulated.curve) is not None:
        seen = curve.y > floor
        low, high = np.maximum(curve.low, floor), np.maximum(curve.high, floor)
        traces += [
            layout.band("Its band", curve.x, low, high, SIMULATED, showlegend=False),
            layout.line(_simulated_name(tails), curve.x[seen], curve.y[seen], SIMULATED),
        ]
        if tails.assessment and tails.assessment.limit:
            limits.append((tails.assessment.limit.value, SIMULATED))
    if tails.law is not None:
        style = replace(OVERLAY_STYLES[case.rule.name], dash="solid")
        name, width = (case.reference.name, 1.5) if case.reference else ("Exact law", 3.5)
        traces.append(layout.line(name, *_curve(tails.law, end), style, width))
        limits.append((_risk_at_tail(tails.law, failure), style))
    if case.beta is not None:
        traces.append(
            layout.line(beta_name(case.counted, case.k), *_curve(case.beta, end), COMPARATOR)
        )
        limits.append((_risk_at_tail(case.beta, failure), COMPARATOR))
    traces += [_limit_mark(limit, failure, style, case.confidence) for limit, style in limits]
    if guarantee.applies and not (case.law or guarantee.vacuous):
        name = guarantee.name if guarantee.confidence else "Bound on the mean"
        traces.append(_upright(name, guarantee.risk, floor, BOUND))
    if tails.risk is not None:
        traces.append(_upright("This cloud's true risk", tails.risk.value, floor, TRUTH))
    vertical = {**layout.LOG, "range": [np.log10(floor), 0.1]} if log else {"range": [0, 1.02]}
    return layout.figure(
        [*traces, _level_line(failure, end)],
        "Risk level",
        "Share of samples with a higher risk",
        x={**layout.PERCENT, "range": [0, end]},
        y=vertical if log else layout.PERCENT | vertical,
    )


def _simulated_name(tails: Tails) -> str:
    law = tails.simulated and tails.simulated.law
    name = "approximate" if law and law.basis is Basis.APPROXIMATE else "simulated, with 95% band"
    return f"If unedited: {name}" if tails.case.assumptions.edited else name.capitalize()


@lru_cache(maxsize=1024)
def _risk_at_tail(law: Law, tail: float) -> float:
    """Remembered, as a drag asks the same laws the same questions at every step."""
    return float(law.isf(tail))


@lru_cache(maxsize=256)
def _curve(law: Law, end: float) -> tuple[Floats, Floats]:
    levels = np.linspace(0, end, _LEVELS)
    return levels, law.sf(levels)


def _widest_risk(tails: Tails, smallest_tail: float) -> float:
    """Where the axis ends: a round number, so that it rarely moves during a drag."""
    laws = [law for law in (tails.law, tails.case.beta) if law is not None]
    ends = [_risk_at_tail(law, smallest_tail) for law in laws]
    ends += [1.05 * _risk_at_tail(law, 1 - tails.case.confidence) for law in laws]
    ends += [1.05 * risk.value for risk in (tails.risk, tails.case.guarantee.quantity) if risk]
    if tails.simulated is not None and tails.simulated.curve is not None:
        ends.append(float(tails.simulated.curve.x[-1]))
    return round_end(max(ends, default=0.0) or 1.0)


def _limit_mark(limit: float, failure: float, style: Style, confidence: float) -> layout.Trace:
    return layout.marks(
        f"{percent(confidence)} limit",
        [limit, failure],
        style,
        11,
        marker={"symbol": "circle"},
        showlegend=False,
        cliponaxis=False,
    )


def _upright(name: str, risk: float, floor: float, style: Style) -> layout.Trace:
    return layout.line(name, [risk, risk], [floor, 1], style, 2, hoverinfo="x+name")


def _level_line(failure: float, end: float) -> layout.Trace:
    """A trace, which a preview can move without a redraw, unlike a shape."""
    style = replace(COMPARATOR, dash="solid")
    hidden = {"showlegend": False, "hoverinfo": "skip", "opacity": 0.7}
    return layout.line("Confidence", [0, 2 * end], [failure, failure], style, 1, **hidden)
