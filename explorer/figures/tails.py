"""The tail of the risk beside the beta formula, or divided by it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.core.quantity import Basis, percent
from explorer.core.risk.laws import Law, beta_name
from explorer.core.trials.curves import resolved_tail, round_end
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.gap import floor_note, gap_traces, ratio_axis
from explorer.figures.palette import BOUND, COMPARATOR, OVERLAY_STYLES, SIMULATED, TRUTH, Style
from explorer.scene.tails import Tails

_LEVELS = 120
_RISK = "Risk level"
_THIN = replace(COMPARATOR, dash="solid")


def tail_figure(tails: Tails, log: bool = False) -> layout.Figure:
    case, guarantee = tails.case, tails.case.guarantee
    failure = 1 - case.confidence
    least = tails.law.least_tail if tails.law else 0.0
    floor = (least or min(1e-6, failure / 100)) if log else 0.0
    end = _widest_risk(tails, floor or 2e-3)
    traces, gaps, limits = [], [], []
    if tails.simulated is not None and (curve := tails.simulated.curve) is not None:
        seen = curve.y > floor
        low, high = np.maximum(curve.low, floor), np.maximum(curve.high, floor)
        if case.beta is not None:
            # Only what lies outside the band is a gap.
            formula = case.beta.sf(curve.x)
            gaps = gap_traces(curve.x, np.clip(formula, low, high), formula, floor)
        traces += [
            layout.band("Its band", curve.x, low, high, SIMULATED, showlegend=False),
            layout.line(_simulated_name(tails), curve.x[seen], curve.y[seen], SIMULATED),
        ]
        if tails.assessment and tails.assessment.limit:
            limits.append((tails.assessment.limit.value, SIMULATED))
    elif tails.law is not None and case.beta is not None and (case.law or case.assumptions.edited):
        gaps = gap_traces(*_curve(tails.law, end), _curve(case.beta, end)[1], floor)
    if tails.law is not None:
        levels, tail = _curve(tails.law, end)
        drawn = tail >= floor
        traces.append(_law_line(tails, levels[drawn], tail[drawn]))
        if failure >= least:
            limits.append((_risk_at_tail(tails.law, failure), _style(tails)))
    if case.beta is not None:
        name = beta_name(case.counted, case.k)
        traces.append(layout.line(name, *_curve(case.beta, end), COMPARATOR))
        limits.append((_risk_at_tail(case.beta, failure), COMPARATOR))
    traces += [
        _limit_mark(limit, failure, style, case.confidence)
        for limit, style in limits
        if failure >= floor
    ]
    if guarantee.applies and guarantee.key != "exact" and not guarantee.vacuous:
        name = guarantee.name if guarantee.confidence else "Bound on the mean"
        traces.append(_upright(name, guarantee.risk, [floor, 1], BOUND))
    if tails.risk is not None:
        traces.append(_upright("This cloud's true risk", tails.risk.value, [floor, 1], TRUTH))
    vertical = (
        {**layout.LOG, "dtick": 1 + int(floor < 1e-7), "range": [np.log10(floor), 0.1]}
        if log
        else {"range": [0, 1.02]}
    )
    return layout.figure(
        [*traces, *gaps, _level_line(failure, end)],
        _RISK,
        "Share of samples above",
        x={**layout.PERCENT, "range": [0, end]},
        y=vertical if log else layout.PERCENT | vertical,
        annotations=[floor_note(least)] if log and least else [],
    )


def ratio_figure(tails: Tails) -> layout.Figure:
    """Up to where the beta formula's tail is a tenth of the failures that are allowed."""
    if (beta := tails.case.beta) is None:
        return tail_figure(tails)
    failure = 1 - tails.case.confidence
    end = round_end(_risk_at_tail(beta, min(failure / 10, 1e-3)))
    levels, formula = _curve(beta, end)
    traces, ratios = [], []
    if tails.simulated is not None and (curve := tails.simulated.curve) is not None:
        seen = (curve.low > 0) & (curve.x <= end) & (beta.sf(curve.x) > 0)
        x = curve.x[seen]
        low, ratio, high = (part[seen] / beta.sf(x) for part in (curve.low, curve.y, curve.high))
        traces += [
            layout.band("Its band", x, low, high, SIMULATED, showlegend=False),
            layout.line(_simulated_name(tails), x, ratio, SIMULATED),
        ]
        ratios += [low, high]
    if tails.law is not None:
        # A ratio needs two right digits of the tail.
        tail = _curve(tails.law, end)[1]
        seen = (tail > 10 * tails.law.least_tail) & (formula > 0)
        x, ratio = levels[seen], tail[seen] / formula[seen]
        traces += [*gap_traces(x, ratio, np.ones_like(x)), _law_line(tails, x, ratio)]
        ratios.append(ratio)
    vertical = ratio_axis(np.concatenate([[1], *ratios]))
    limit, span = _risk_at_tail(beta, failure), (10 ** np.array(vertical["range"])).tolist()
    traces += [
        layout.line(beta_name(tails.case.counted, tails.case.k), [0, end], [1, 1], COMPARATOR),
        _upright(f"Its {percent(tails.case.confidence)} limit", limit, span, _THIN),
    ]
    return layout.figure(
        traces,
        _RISK,
        "True tail ÷ beta tail",
        x={**layout.PERCENT, "range": [0, end]},
        y=vertical,
        annotations=[],
    )


def _style(tails: Tails) -> Style:
    return replace(OVERLAY_STYLES[tails.case.rule.name], dash="solid")


def _law_line(tails: Tails, x: Floats, y: Floats) -> layout.Trace:
    if reference := tails.reference:
        return layout.line(reference.name, x, y, _style(tails), 1.5)
    basis = tails.law.basis if tails.law else Basis.EXACT
    return layout.line(f"{basis.capitalize()} law", x, y, _style(tails), 3.5)


def _simulated_name(tails: Tails) -> str:
    law = tails.simulated and tails.simulated.law
    name = "approximate" if law and law.basis is Basis.APPROXIMATE else "simulated, with 95% band"
    return f"If unedited: {name}" if tails.case.assumptions.edited else name.capitalize()


@lru_cache(maxsize=1024)
def _risk_at_tail(law: Law, tail: float) -> float:
    """Remembered, as a drag asks the same laws the same questions at every step."""
    return float(law.isf(max(tail, law.least_tail)))


@lru_cache(maxsize=256)
def _curve(law: Law, end: float) -> tuple[Floats, Floats]:
    """What drowns in the law's error counts as 0."""
    levels = np.linspace(0, end, _LEVELS)
    return levels, np.nan_to_num(resolved_tail(law, levels))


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


def _upright(name: str, risk: float, span: list[float], style: Style) -> layout.Trace:
    return layout.line(name, [risk, risk], span, style, 2, hoverinfo="x+name")


def _level_line(failure: float, end: float) -> layout.Trace:
    """A trace, which a preview can move without a redraw, unlike a shape."""
    hidden = {"showlegend": False, "hoverinfo": "skip", "opacity": 0.7}
    return layout.line("Confidence", [0, 2 * end], [failure, failure], _THIN, 1, **hidden)
