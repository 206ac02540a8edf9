"""Where the beta formula is unsafe, as a map."""

import numpy as np

from explorer.core.quantity import percent
from explorer.core.trials.safety_map import SafetyMap
from explorer.figures import layout
from explorer.figures.palette import COMPARATOR, RESULT, VIOLATION

# The colours end where the limit fails 2 ** _OCTAVES times as often as promised, or as seldom.
_OCTAVES = 2
_MOST_LABELLED = 18


def safety_figure(found: SafetyMap, confidence: float) -> layout.Figure:
    sizes = [assessment.k for column in found.values() for _, assessment in column]
    rows = range(min(sizes), max(sizes) + 1)
    octaves: list[list[float | None]] = [[None] * len(found) for _ in rows]
    labels, notes = ([[""] * len(found) for _ in rows] for _ in range(2))
    for column, cells in enumerate(found.values()):
        for chance, assessment in cells:
            row, delivered = assessment.k - rows.start, assessment.delivered
            assert delivered is not None
            excess = max(1 - delivered.value, 1e-300) / (1 - confidence)
            octaves[row][column] = float(np.clip(np.log2(excess), -_OCTAVES, _OCTAVES))
            digits = 2 + max(round(-np.log10(1 - confidence)), 1)
            labels[row][column] = delivered.figure(percent=True, digits=digits)
            notes[row][column] = f"{chance:.0%} of samples have this K"
    colours = [RESULT.wash(0.7), COMPARATOR.wash(0.12), VIOLATION.wash(0.85)]
    heatmap = {
        "type": "heatmap",
        "name": "True confidence",
        "x": list(found),
        "y": list(rows),
        "z": octaves,
        "text": labels,
        "customdata": notes,
        "texttemplate": "%{text}" if len(rows) <= _MOST_LABELLED else "",
        "textfont": {"color": layout.INK},
        "hovertemplate": "Correlation %{x}, K = %{y}: %{text}<br>%{customdata}<extra></extra>",
        "hoverongaps": False,
        "xgap": 2,
        "ygap": 2,
        "zmin": -_OCTAVES,
        "zmax": _OCTAVES,
        "colorscale": [[place / 2, colour] for place, colour in enumerate(colours)],
        "colorbar": {
            "tickvals": [-_OCTAVES, 0, _OCTAVES],
            "ticktext": [
                f"Wasteful:<br>fails ÷ {2**_OCTAVES}",
                f"{percent(confidence)}, as<br>promised",
                f"Unsafe:<br>fails × {2**_OCTAVES}",
            ],
            "thickness": 12,
            # Plotly drops a label that would pass the top of the figure.
            "len": 0.9,
            "outlinewidth": 0,
        },
    }
    return layout.figure(
        [heatmap],
        "Correlation of x and y",
        "Boundary size k",
        x={"tickvals": list(found), "showgrid": False},
        y={"dtick": 1 + len(rows) // 25, "showgrid": False},
        showlegend=False,
    )
