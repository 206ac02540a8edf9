"""An instance, its dual, the tuned parameter, the gap and a shattered set."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.framing import box_around
from explorer.figures.labs.curves import count_axis, mean_curve, segments, solid
from explorer.figures.palette import BOUND, COMPARATOR, PAPER, RESULT, SIMULATED, TRUTH, Style
from explorer.labs.algorithm_design.dimension import Shattered
from explorer.labs.algorithm_design.duals import Dual
from explorer.labs.algorithm_design.family import AlgorithmFamily
from explorer.labs.algorithm_design.knapsack import pack
from explorer.labs.algorithm_design.tuning import Gaps, Tuning

TRAINING = solid(RESULT)
FRESH = replace(SIMULATED, dash="dash", symbol="circle")
_MOST_PIECES = 1500


def _title(words: str) -> str:
    return words[0].upper() + words[1:]


def _path(dual: Dual) -> tuple[Floats, Floats]:
    if len(dual.utilities) <= _MOST_PIECES:
        return dual.ends.ravel(), dual.heights.ravel()
    rhos = np.linspace(0, dual.rho_max, _MOST_PIECES)
    return rhos, dual(rhos)


def _parameter_axis(family: AlgorithmFamily) -> dict[str, Any]:
    return {"range": [-0.01 * family.rho_max, 1.01 * family.rho_max], "hoverformat": ".3f"}


def _utility_figure(
    family: AlgorithmFamily, curves: list[tuple[str, Dual, Style]], rho: float, y_title: str
) -> layout.Figure:
    traces = [layout.line(name, *_path(dual), style) for name, dual, style in curves]
    traces += [
        layout.marks(f"{name} at ρ", (rho, float(dual(rho))), solid(style), 12, showlegend=False)
        for name, dual, style in curves
    ]
    stroke = {"color": TRUTH.colour, "dash": "dot", "width": 1.5}
    upright = {"type": "line", "x0": rho, "x1": rho, "yref": "paper", "y0": 0, "y1": 1}
    return layout.figure(
        traces,
        _title(family.parameter),
        y_title,
        _parameter_axis(family),
        {"hoverformat": ".3f"},
        shapes=[{**upright, "line": stroke}],
    )


def tuning_figure(tuning: Tuning, rho: float) -> layout.Figure:
    curves = [
        ("Mean on fresh instances", tuning.fresh, FRESH),
        ("Mean on training instances", tuning.training, TRAINING),
    ]
    family = tuning.source.family
    return _utility_figure(family, curves, rho, _title(family.utility))


def dual_figure(tuning: Tuning, row: int, rho: float) -> layout.Figure:
    curve = ("This instance at every ρ: its dual", tuning.duals[[row]].mean(), TRAINING)
    return _utility_figure(tuning.source.family, [curve], rho, "Utility")


def instance_figure(tuning: Tuning, row: int, rho: float) -> layout.Figure:
    draw = _knapsack_figure if tuning.source.name == "knapsack" else _auction_figure
    return draw(tuning.instances[row], rho)


def _knapsack_figure(items: Floats, rho: float) -> layout.Figure:
    """A line of slope rho sweeps down over the items, and meets them in greedy's order."""
    packed = pack(items[None, :, 1], items[None, :, 0], 1.0, np.array([rho]))[0]
    logs = np.log(items)
    box, heights = box_around(logs), logs[:, 1] - rho * logs[:, 0]
    starts, ends = (np.column_stack([np.full(len(logs), x), heights + rho * x]) for x in box[:, 0])
    turns = np.argsort(np.argsort(-heights)) + 1
    faint = {"line": {"color": RESULT.wash(0.35)}, "width": 1}
    traces = [segments("Slope ρ sets the order", starts, ends, TRAINING, **faint)]
    for name, chosen, style in (("Packed", packed, TRAINING), ("Left out", ~packed, COMPARATOR)):
        labels = {"text": turns[chosen].tolist(), "textposition": "top left", "cliponaxis": False}
        traces.append(layout.marks(name, logs[chosen], style, 11, mode="markers+text", **labels))
    x, y = ({"range": span.tolist(), "showgrid": False, "hoverformat": ".2f"} for span in box.T)
    return layout.figure(traces, "ln size", "ln value", x, y)


def _auction_figure(bids: Floats, rho: float) -> layout.Figure:
    ordered = np.sort(bids)[::-1]
    places, wins = np.arange(1, len(bids) + 1), int(ordered[0] >= rho)
    traces = [
        layout.bars("Winning bid", places[:wins], ordered[:wins], TRAINING, width=0.7),
        layout.bars("Losing bids", places[wins:], ordered[wins:], COMPARATOR, width=0.7),
        layout.line("Reserve ρ", [0.4, len(bids) + 0.6], [rho, rho], TRUTH, 1.5),
    ]
    x = {"showgrid": False, "dtick": 1 if len(bids) <= 10 else 2}
    y = {"range": [0, 1.02], "hoverformat": ".3f"}
    return layout.figure(traces, "Bidder", "Bid", x, y, barmode="overlay")


def gap_figure(gaps: Gaps) -> layout.Figure:
    traces = [
        *mean_curve("Largest gap over all ρ", gaps.counts, gaps.largest, FRESH),
        *mean_curve("Gap at the tuned ρ", gaps.counts, gaps.at_tuned, TRAINING),
    ]
    if gaps.bounds is not None:
        traces.append(
            layout.line("Bound from the pseudo-dimension", gaps.counts, gaps.bounds, BOUND)
        )
    return layout.figure(
        traces,
        "Training instances N",
        "Gap between training and fresh utility",
        count_axis(gaps.counts[-1]),
        {"type": "log", "dtick": "D2", "tickformat": "~g", "hoverformat": ".3g"},
    )


def shattered_figure(found: Shattered, family: AlgorithmFamily) -> layout.Figure:
    """One row an instance: its dual about its target. Each upright line is another pattern."""
    bottom, top = -0.55 - (found.size - 1), 0.55
    uprights = [
        np.column_stack([found.witnesses, np.full(2**found.size, y)]) for y in (bottom, top)
    ]
    hollow = {"color": PAPER, "line": {"color": TRUTH.colour, "width": 1.5}}
    guide = replace(COMPARATOR, dash="dot")
    traces = [segments("One ρ for each pattern", uprights[0], uprights[1], guide, width=1)]
    for row, (dual, target) in enumerate(zip(found.duals, found.targets, strict=True)):
        x, y = _path(dual)
        scale, first = 0.4 / np.abs(y - target).max(), {"showlegend": row == 0}
        dots = np.column_stack([found.witnesses, (dual(found.witnesses) - target) * scale - row])
        above = dots[:, 1] > -row
        traces += [
            layout.line("Target", [0, dual.rho_max], [-row] * 2, solid(BOUND), 1.5, **first),
            layout.line(
                "Utility", x, (y - target) * scale - row, TRAINING, hoverinfo="skip", **first
            ),
            layout.marks("Above", dots[above], solid(TRUTH), 11, hoverinfo="x", **first),
            layout.marks(
                "Below", dots[~above], solid(TRUTH), 10, marker=hollow, hoverinfo="x", **first
            ),
        ]
    names = [f"Instance {row + 1}" for row in range(found.size)]
    rows = {"tickvals": [-row for row in range(found.size)], "ticktext": names, "showgrid": False}
    x_axis = {**_parameter_axis(family), "showgrid": False}
    return layout.figure(
        traces, _title(family.parameter), "", x_axis, {**rows, "range": [bottom, top]}
    )
