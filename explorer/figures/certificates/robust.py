"""A simulated profile, and the worst tail that its band allows."""

from dataclasses import replace

import numpy as np

from explorer.core.quantity import percent
from explorer.core.risk.bands import ProfileBand
from explorer.core.risk.laws import Law
from explorer.core.risk.statement import Certificate
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.palette import BOUND, RESULT, SIMULATED, TRUTH


def profile_figure(band: ProfileBand, exact: Floats | None = None) -> layout.Figure:
    """`exact` is the true profile at the band's sizes, where it is known."""
    estimates = np.column_stack([band.sizes, band.estimate])
    traces = [
        layout.band(
            f"{percent(1 - band.failure)} band", band.sizes, band.low, band.high, SIMULATED
        ),
        layout.marks("Simulated", estimates, SIMULATED),
    ]
    if exact is not None:
        traces.insert(1, layout.line("Exact", band.sizes, exact, RESULT, 1.5))
    return layout.figure(
        traces,
        "Points n in a simulated sample",
        f"Profile: chance that K = {band.k}",
        y={**layout.PERCENT, "rangemode": "tozero"},
    )


def worst_tail_figure(
    risks: Floats, tails: Floats, certificate: Certificate, law: Law | None = None
) -> layout.Figure:
    traces = [layout.line("Worst case in the band", risks, tails, replace(BOUND, dash="solid"), 3)]
    if law is not None:
        levels = np.linspace(0, risks[-1], 120)
        traces.append(layout.line("Exact law", levels, law.sf(levels), RESULT, 3))
    if certificate.quantity is not None and certificate.confidence is not None:
        failure, name = 1 - certificate.confidence, f"{percent(certificate.confidence)} confidence"
        promise = [certificate.quantity.value, failure]
        traces += [
            layout.line(name, [0, risks[-1]], [failure] * 2, TRUTH, 1),
            layout.marks("Robust limit", promise, BOUND, 14, showlegend=False, cliponaxis=False),
        ]
    return layout.figure(
        traces,
        "Risk level e",
        "Chance of a higher risk, P(V > e | K)",
        x=layout.PERCENT,
        y={**layout.PERCENT, "range": [0, 1.02]},
    )
