"""Charts of figures against k, n or M. A simulated figure carries two standard errors each way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.core.quantity import Basis, Quantity, percent
from explorer.core.trials.by_size import SizeRow
from explorer.core.trials.dependence import Failures
from explorer.core.trials.profile import Moments, ProfilePoint
from explorer.figures import layout
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH, Style


def sizes_figure(
    rows: Sequence[SizeRow], measure: str, confidence: float, counted: int, votes: bool = False
) -> layout.Figure:
    """`measure` is mean, limit or delivered. With `votes`, k is a rank and no boundary size."""
    sizes = [row.assessment.k for row in rows]
    truths = [getattr(row.assessment, measure) for row in rows]
    if measure == "delivered":
        title = f"True confidence of beta's {percent(confidence)} quantile"
        beta = layout.line("Confidence promised", sizes, [confidence] * len(rows), COMPARATOR)
    else:
        title = "Mean risk" if measure == "mean" else f"{percent(confidence)} quantile of the risk"
        formula = [getattr(row.assessment, f"beta_{measure}") for row in rows]
        beta = _series(f"Beta(k, {counted + 1:,} − k)", sizes, formula, COMPARATOR)
    return layout.figure(
        [_by_basis(sizes, truths), beta],
        "Votes needed k" if votes else "Boundary size k",
        title if votes else f"{title}, given K = k",
        x={"dtick": 1 + len(rows) // 25},
        y=layout.PERCENT,
    )


def profile_figure(points: Sequence[ProfilePoint], n: int, k: int) -> layout.Figure:
    """The profile above its ratio, on one axis of sample sizes."""
    sizes, ratios = [point.n for point in points], [point.ratio for point in points]
    here = points[sizes.index(n)]
    stable = "A stable profile, as the beta law needs"
    ends = [sizes[0], sizes[-1]]
    traces = [
        _by_basis(sizes, [point.chance for point in points]),
        _by_basis(sizes, ratios) | {"name": "Ratio", "yaxis": "y2", "showlegend": False},
        layout.line(stable, ends, [here.chance.value] * 2, COMPARATOR),
        layout.line("Ratio 1", ends, [1, 1], COMPARATOR, yaxis="y2", showlegend=False),
        layout.marks(f"N = {n:,}", [n, here.chance.value], TRUTH, 12),
    ]
    return layout.figure(
        traces,
        "Sample size n",
        f"pₙ({k:,}) = P(K = {k:,})",
        x={"anchor": "y2"},
        y={**layout.PERCENT, "domain": [0.46, 1], "rangemode": "tozero"},
        yaxis2=layout.axis(f"pₙ₊₁({k:,}) / pₙ({k:,})", domain=[0, 0.38]),
    )


def moments_figure(moments: Moments) -> layout.Figure:
    extras = moments.extras.tolist()
    risks = _series("From simulated risks", extras, moments.from_risks, SIMULATED)
    risks |= {"mode": "markers", "marker": risks["marker"] | {"size": 15, "line": {"width": 2.5}}}
    return layout.figure(
        [
            _series("From the profile (the theorem)", extras, moments.from_profile, RESULT),
            layout.line("From the beta law", extras, moments.from_beta, COMPARATOR),
            risks,
        ],
        "New points M",
        "Chance that all M are accepted, given k",
        y={**layout.PERCENT, "type": "log", "dtick": "D2"},
    )


def dependence_figure(law: Failures | None, bound: Failures, confidence: float) -> layout.Figure:
    places = ["Any", *map(str, bound.by_size)]
    traces = []
    for name, failures, style in [
        ("The law's quantile", law, RESULT),
        ("Distribution-free bound", bound, BOUND),
    ]:
        if failures is not None:
            shares = [failures.overall, *failures.by_size.values()]
            heights, errors = [share.value for share in shares], _error_bars(shares, style)
            traces.append(layout.bars(name, places, heights, style, **errors))
    allowed = [1 - confidence] * 2
    traces.append(layout.line("Failures allowed", [places[0], places[-1]], allowed, COMPARATOR))
    return layout.figure(
        traces,
        "Samples, by their boundary size K",
        "Share whose risk broke the limit",
        x={"type": "category"},
        y={**layout.PERCENT, "rangemode": "nonnegative"},
    )


def _by_basis(x: Sequence[int], values: Sequence[Quantity | None]) -> layout.Trace:
    bases = {value.basis for value in values if value}
    if Basis.SIMULATED not in bases:
        return _series("Approximate" if Basis.APPROXIMATE in bases else "Exact", x, values, RESULT)
    return _series("Simulated, ± 2 standard errors", x, values, replace(SIMULATED, symbol="circle"))


def _series(
    name: str, x: Sequence[int], values: Sequence[Quantity | None], style: Style
) -> layout.Trace:
    known = [value for value in values if value]
    places = [place for place, value in zip(x, values, strict=True) if value]
    trace = layout.line(name, places, [q.value for q in known], style, **_error_bars(known, style))
    marker = {"color": style.colour, "symbol": style.symbol, "size": 8}
    return trace | {"marker": marker, "mode": "lines+markers" if len(x) <= 40 else "lines"}


def _error_bars(values: Sequence[Quantity], style: Style) -> dict[str, Any]:
    errors = [2 * (q.error or 0) if q.basis is Basis.SIMULATED else 0 for q in values]
    bars = {"type": "data", "array": errors, "color": style.colour, "thickness": 1.5, "width": 3}
    return {"error_y": bars} if any(errors) else {}
