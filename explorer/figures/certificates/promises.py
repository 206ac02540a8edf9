"""Certificates side by side, and against the sample size."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.core.quantity import percent
from explorer.core.risk.plan import Plan
from explorer.core.risk.statement import Certificate
from explorer.figures import layout
from explorer.figures.palette import BOUND, COMPARATOR, INK, RESULT, SIMULATED, TRUTH, Style

_STYLES = {
    "overall": RESULT,
    "exact": replace(RESULT, dash="dash"),
    "beta": RESULT,
    "growing": replace(SIMULATED, dash="solid"),
    "bounded": replace(BOUND, dash="solid"),
    "discarding": replace(BOUND, dash="dash"),
    "compression": replace(COMPARATOR, dash="dot"),
}


def style_of(key: str) -> Style:
    """The style of a certificate or a plan, by its key."""
    return _STYLES.get(key, BOUND)


def comparison_figure(certificates: Sequence[Certificate]) -> layout.Figure:
    """A bar for each certificate that says something, over the risks that it leaves possible."""
    highs = {
        each: each.quantity.value for each in certificates if each.quantity and not each.vacuous
    }
    # Stable compression can be fifty times the rest, which would flatten them all.
    others = [high for each, high in highs.items() if each.key != "compression"]
    end, traces = 1.45 * max(others or highs.values(), default=1), []
    for certificate, high in highs.items():
        low, is_cut = certificate.low.value if certificate.low else 0.0, high > end
        bar = layout.bars(
            certificate.name,
            [min(high, end) - low],
            ["<br>".join(textwrap.wrap(certificate.name, 17, break_on_hyphens=False))],
            style_of(certificate.key),
            base=[low],
            orientation="h",
            text=[f"{certificate.figure}, off the scale →" if is_cut else certificate.figure],
            textposition="inside" if is_cut else "outside",
            textfont={"size": 16, "color": INK},
            cliponaxis=False,
            constraintext="none",
            hoverinfo="y+text",
        )
        traces.append(bar)
    return layout.figure(
        traces,
        "Risk V (share of points rejected)",
        "",
        x={**layout.PERCENT, "range": [0, end]},
        y={"autorange": "reversed", "showgrid": False, "ticksuffix": " "},
        showlegend=False,
        barmode="overlay",
        bargap=0.3,
    )


def plan_label(plan: Plan) -> str:
    return plan.name if plan.allows_for_growth else f"{plan.name}, if K = {plan.assumed_k:,}"


def plan_figure(plans: Sequence[Plan], target: float) -> layout.Figure:
    span = [min(plan.sizes[0] for plan in plans), max(plan.sizes[-1] for plan in plans)]
    traces = [layout.line(f"Target, {percent(target)}", span, [target] * 2, TRUTH, 1.5)]
    for plan in plans:
        style, name = style_of(plan.key), plan_label(plan)
        traces.append(layout.line(name, plan.sizes, plan.risks, style, 3, legendgroup=plan.key))
        if plan.needed is not None:
            traces.append(
                layout.marks(
                    f"{name}: samples needed",
                    [plan.needed, target],
                    replace(style, symbol="circle"),
                    12,
                    showlegend=False,
                    legendgroup=plan.key,
                )
            )
    ticks = np.outer(10.0 ** np.arange(-7, 1), [1, 2, 5] if target >= 0.01 else [1]).ravel()
    return layout.figure(
        traces,
        "Points N",
        "Promised risk",
        x={"type": "log", "tickformat": ",d", "dtick": 1},
        y={**layout.PERCENT, "type": "log", "range": [np.log10(target / 2), 0], "tickvals": ticks},
    )
