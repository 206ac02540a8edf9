"""The study's results, beside the figures that the paper reports."""

from dataclasses import replace

import numpy as np

from explorer.core.fullcp.study import PAPER, POWERS, RAYS, VOTE_LEVELS, Study
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.fullcp.certificate import CERTIFIED
from explorer.figures.palette import COMPARATOR, SIMULATED, Style

_OURS = replace(SIMULATED, symbol="circle")


def rates_figure(study: Study) -> layout.Figure:
    """Detection rates with their bootstrap intervals, grouped by power."""
    cells = len(POWERS) * len(VOTE_LEVELS)
    share, low, high = (
        part[:cells] for part in (study.rates.share, study.rates.low, study.rates.high)
    )
    places = np.arange(cells) + np.arange(cells) // len(VOTE_LEVELS)
    ends = [-1, places[-1] + 1]
    bars = {"array": high - share, "arrayminus": share - low, "color": _OURS.colour, "thickness": 2}
    lowest, highest = PAPER.detection_range
    traces = [
        layout.band(
            "Paper: range of its nine rates", ends, [lowest] * 2, [highest] * 2, COMPARATOR
        ),
        layout.marks(
            "Here, with 95% limits", np.column_stack([places, share]), _OURS, 12, error_y=bars
        ),
    ]
    titles = [
        {
            "text": f"Power {power:g}",
            "x": middle,
            "y": 0.97,
            "showarrow": False,
            "font": {"size": 15},
        }
        for power, middle in zip(POWERS, places.reshape(len(POWERS), -1).mean(axis=1), strict=True)
    ]
    ticks = {"tickvals": places, "ticktext": [f"{level:g}" for level in VOTE_LEVELS] * len(POWERS)}
    return layout.figure(
        traces,
        "Vote level: the share of points whose votes are needed",
        "Clouds with a witness",
        x={**ticks, "range": ends, "showgrid": False},
        y={**layout.PERCENT, "range": [0, 1.02]},
        annotations=titles,
    )


def gaps_figure(study: Study) -> layout.Figure:
    published = [(PAPER.gap_median, 0.5), (PAPER.gap_90th, 0.9), (PAPER.gap_largest, 1)]
    traces = [
        _cumulative("Here", study.gaps, _OURS),
        layout.marks(
            "Paper: median, 90th percentile, largest",
            published,
            replace(COMPARATOR, symbol="star"),
            15,
        ),
    ]
    return _on_log_axis(
        traces, "Gap to the convex hull ÷ r", "Nonconvex cases with at most this gap"
    )


def widths_figure(study: Study) -> layout.Figure:
    published = [PAPER.width_target, PAPER.share_under_target]
    traces = [
        _cumulative(f"Here, with at most {RAYS} rays", study.widths, CERTIFIED),
        layout.marks(f"Paper, with {RAYS} rays", published, replace(COMPARATOR, symbol="star"), 15),
    ]
    return _on_log_axis(traces, "Certified width ÷ r", "Cases with at most this width")


def _cumulative(name: str, values: Floats, style: Style) -> layout.Trace:
    shares = np.arange(1, len(values) + 1) / max(len(values), 1)
    return layout.line(name, np.sort(values), shares, style, 3, line={"shape": "hv"})


def _on_log_axis(traces: list[layout.Trace], x_title: str, y_title: str) -> layout.Figure:
    x = {"type": "log", "dtick": 1, **layout.PERCENT}
    return layout.figure(traces, x_title, y_title, x=x, y={**layout.PERCENT, "range": [0, 1.04]})
