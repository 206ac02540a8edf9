"""A forecaster's reliability, its state and its error."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.figures import layout
from explorer.figures.labs.curves import segments, solid
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, TRUTH, VIOLATION
from explorer.labs.calibration.game import calibration_bound
from explorer.labs.calibration.tournament import Tournament

STYLES = {
    "calibrated": solid(RESULT),
    "frequency": replace(COMPARATOR, symbol="circle"),
    "misprinted": replace(VIOLATION, dash="dot", symbol="circle"),
}
_BACKDROP: dict[str, Any] = {"hoverinfo": "skip", "showlegend": False}
_UNIT = {**layout.PERCENT, "range": [-0.07, 1.07], "dtick": 0.2, "constrain": "domain"}


def reliability_figure(game: Tournament, forecaster: str) -> layout.Figure:
    """How often it rained against what was forecast. A mark's area is its share of the rounds."""
    record, grid = game.records[forecaster], np.arange(game.m + 1) / game.m
    traces = [layout.line("Perfect calibration", [0, 1], [0, 1], TRUTH, 1.5, **_BACKDROP)]
    for name, (weight, rain), style, opacity in (
        ("Expected", record.expected_totals, STYLES[forecaster], 0.55),
        ("Sampled", record.sampled_totals, SIMULATED, 1),
    ):
        used, rim = weight > 1e-9, {"width": 2 if style is SIMULATED else 0}
        share = weight[used] / max(game.rounds, 1)
        traces.append(
            layout.marks(
                name,
                np.column_stack([grid[used], rain[used] / weight[used]]),
                style,
                marker={"size": 4 + 56 * np.sqrt(share), "opacity": opacity, "line": rim},
                customdata=weight[used],
                hovertemplate="Forecast %{x} in %{customdata:,.1~f} rounds; rain in %{y}",
                cliponaxis=False,
            )
        )
    titles = "Forecast chance of rain", "How often it rained"
    figure = layout.figure(traces, *titles, _UNIT, _UNIT, equal_axes=True)
    figure["layout"]["legend"]["itemsizing"] = "constant"
    return figure


def theta_figure(game: Tournament, forecaster: str) -> layout.Figure:
    """The learner's point, and the next forecast that the oracle reads off its change of sign."""
    record, grid = game.records[forecaster], np.arange(game.m + 1) / game.m
    theta = np.zeros(game.m + 1) if record.theta is None else record.theta
    low, share = record.forecast
    chances = np.array([1 - share, share])
    chosen = np.column_stack([grid[low : low + 2], np.zeros(2)])[chances > 0]
    bases = np.column_stack([grid, np.zeros_like(grid)])
    tips, style = np.column_stack([grid, theta]), solid(STYLES[forecaster])
    reach = 1.25 * (np.abs(theta).max() or 1)
    traces = [
        segments("Stems of θ", bases, tips, style, showlegend=False),
        layout.marks("θ: excess rain", tips, style, 8 if game.m <= 20 else 4),
        layout.marks(
            "Its next forecast (it has no θ)"
            if record.theta is None
            else "The oracle's next choice",
            chosen,
            replace(TRUTH, symbol="diamond-open"),
            marker={"size": 8 + 12 * np.sqrt(chances[chances > 0]), "line": {"width": 2}},
            customdata=chances[chances > 0],
            hovertemplate="Announce %{x} with probability %{customdata:.2f}",
        ),
    ]
    y = {"range": [-reach, reach], "zeroline": True, "zerolinecolor": COMPARATOR.colour}
    return layout.figure(traces[2 if record.theta is None else 0 :], "", "θ", _UNIT, y)


def error_figure(game: Tournament, forecaster: str) -> layout.Figure:
    """Every forecaster's expected error, and the sampled error of the one that randomises."""
    rounds = np.linspace(1, game.horizon, 400)
    bound = np.minimum(calibration_bound(game.m, game.horizon, rounds), 10)
    mode = {"mode": "lines+markers", "marker": {"size": 5}} if game.rounds < 10 else {}
    traces = [
        layout.line("Bound", rounds, bound, BOUND),
        layout.marks("Bound at T", (game.horizon, game.bound), BOUND, 12, showlegend=False),
        *(
            layout.line(
                name.capitalize(),
                game.stops,
                record.expected_errors,
                STYLES[name],
                3.5 if name == forecaster else 2,
                **mode,
            )
            for name, record in game.records.items()
        ),
    ]
    if forecaster == "calibrated":
        sampled = game.records[forecaster].sampled_errors
        traces.append(layout.line("Sampled", game.stops, sampled, SIMULATED, 1.5))
    finals = (record.expected_errors[-1] for record in game.records.values())
    top = 0.6 if game.rounds == game.horizon and max(game.bound, *finals) < 0.57 else 1.04
    y = {"range": [-0.04 * top, top], "hoverformat": ".3f"}
    x = {"range": [0, 1.02 * game.horizon], "tickformat": ",d"}
    return layout.figure(traces, "Round", "Calibration error", x, y)
