"""How a search's front has grown, and how it should go on."""

import numpy as np

from explorer.core.search.outlook import Outlook
from explorer.figures import layout
from explorer.figures.palette import COMPARATOR, RESULT, SIMULATED
from explorer.scene.outlook import Search

_FORECAST_STEPS = 40


def growth_figure(search: Search) -> layout.Figure:
    """Hypervolume as a share of today's, so that a gain can be read off the axis."""
    growth, unit = search.whole.growth, search.whole.hypervolume or 1.0
    steps = {"line": {"shape": "hv"}}
    shares = growth.hypervolume / unit
    traces = [
        layout.line("Hypervolume", growth.trials, shares, RESULT, 3, **steps),
        layout.line(
            "Trials on the front",
            growth.trials,
            growth.corners,
            COMPARATOR,
            1.3,
            yaxis="y2",
            **steps,
        ),
    ]
    top = 1.0
    if not search.outlook.withheld:
        trials, (low, middle, high) = _forecast(search.outlook)
        traces += [
            layout.line("Forecast", trials, middle / unit, SIMULATED, line={"dash": "dot"}),
            layout.band("8 searches in 10", trials, low / unit, high / unit, SIMULATED),
        ]
        top = max(top, high.max() / unit)
    # The first few trials gain so much that they would flatten the rest.
    bottom = shares[growth.trials >= min(search.outlook.trials, growth.trials[-1] / 10)][0]
    margin = max(top - bottom, 0.01) / 8
    counts = {"overlaying": "y", "side": "right", "showgrid": False, "rangemode": "tozero"}
    return layout.figure(
        traces,
        "Trials, in the table's order",
        "Hypervolume, against today's",
        y={**layout.PERCENT, "range": [max(bottom - margin, 0), top + margin]},
        yaxis2=layout.axis("Trials on the front", tickmode="auto", **counts),
    )


def _forecast(outlook: Outlook) -> tuple[np.ndarray, np.ndarray]:
    more = np.unique(np.linspace(1, outlook.more, _FORECAST_STEPS).astype(int))
    gains = np.array([(0, 0, 0), *map(outlook.forecast, more.tolist())])
    return outlook.trials + np.append(0, more), outlook.hypervolume + gains.T
