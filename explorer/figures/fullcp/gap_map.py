"""One cloud's gap to convexity over powers and vote counts."""

import numpy as np

from explorer.core.fullcp.gap_map import GapMap
from explorer.core.quantity import rounded
from explorer.figures import layout
from explorer.figures.palette import INK, TRUTH, VIOLATION


def gap_map_figure(gaps: GapMap, power: float, k: int) -> layout.Figure:
    """Cells sit at whole-number positions, which a click reports as x and y."""
    middle, found = 100 * (gaps.low + gaps.high) / 2, gaps.low > 0
    labels = [
        [rounded(gap, 2) if seen else "" for gap, seen in zip(*row, strict=True)]
        for row in zip(middle, found, strict=True)
    ]
    notes = [
        [_note(*cell) for cell in zip(*row, strict=True)]
        for row in zip(gaps.low, gaps.high, strict=True)
    ]
    cells = {
        "type": "heatmap",
        "name": "Gap",
        # The square root keeps shallow pockets visible beside one deep one.
        "z": np.sqrt(np.where(found, middle, 0)).tolist(),
        "zmin": 0,
        "zmax": float(np.sqrt(max(middle[found].max(initial=0), 0.1))),
        "colorscale": [[0, VIOLATION.wash(0.02)], [1, VIOLATION.wash(0.75)]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": labels,
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 13},
        "hovertext": notes,
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    traces = [cells]
    if power in gaps.powers and k in gaps.ranks:
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.48
        ring = corners + np.array([gaps.powers.index(power), gaps.ranks.index(k)])
        traces.append(layout.region("On the board", ring, TRUTH, 0, line={"dash": "solid"}))
    x, y = (
        {
            "tickvals": list(range(len(values))),
            "ticktext": [f"{value:,g}" for value in values],
            "range": [-0.55, len(values) - 0.45],
            "showgrid": False,
            "fixedrange": True,
        }
        for values in (gaps.powers, gaps.ranks)
    )
    return layout.figure(traces, "Power", "Votes needed, k", x=x, y=y, showlegend=False)


def _note(low: float, high: float) -> str:
    if low:
        return f"Nonconvex: a gap of about {rounded(50 * (low + high))}%"
    return f"Convex to within about {rounded(100 * high, 1)}%" if high else "Convex"
