"""The marks and the frame that every figure is built from. Extra keywords go to Plotly."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.types import Floats
from explorer.figures.palette import GRID, INK, PAPER, Style

Trace = dict[str, Any]
Figure = dict[str, Any]

FONT = '"Source Sans", "Source Sans Pro", Helvetica, Arial, sans-serif'
# Without the first entry, Plotly offers to upload the chart to its makers' cloud.
CONFIG = {"showSendToCloud": False, "displaylogo": False}
PERCENT = {"tickformat": ".3~%", "hoverformat": ".4~%"}
LOG = {"type": "log", "exponentformat": "power"}


def literal(text: str) -> str:
    """A user's text, which Plotly must not read as HTML or TeX."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def line(
    name: str, x: ArrayLike, y: ArrayLike, style: Style, width: float = 2.5, **extra: Any
) -> Trace:
    stroke = {"color": style.colour, "dash": style.dash, "width": width, **extra.pop("line", {})}
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": x,
        "y": y,
        "line": stroke,
        **extra,
    }


def marks(name: str, points: ArrayLike, style: Style, size: float = 9, **extra: Any) -> Trace:
    x, y = np.reshape(points, (-1, 2)).T
    marker = {"color": style.colour, "symbol": style.symbol, "size": size}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": x,
        "y": y,
        "marker": marker | extra.pop("marker", {}),
        **extra,
    }


def region(name: str, ring: ArrayLike, style: Style, opacity: float = 0.1, **extra: Any) -> Trace:
    """A closed, lightly filled outline through the vertices (v, 2)."""
    vertices = np.reshape(ring, (-1, 2))
    x, y = np.vstack([vertices, vertices[:1]]).T
    fill = {"fill": "toself", "fillcolor": style.wash(opacity)} if opacity else {}
    return line(name, x, y, style, **{**fill, "hoverinfo": "skip", **extra})


def with_breaks(rings: Floats | list[Floats]) -> Floats:
    """Rings, each closed, as the vertices of one trace."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([part for ring in rings for part in (ring, ring[:1], gap)])


def band(
    name: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style, **extra: Any
) -> Trace:
    """The area between two curves."""
    ring = np.vstack([np.column_stack([x, low]), np.column_stack([x, high])[::-1]])
    return region(name, ring, style, 0.2, width=0, **extra)


def bars(name: str, x: ArrayLike, y: ArrayLike, style: Style, **extra: Any) -> Trace:
    marker = {"color": style.wash(0.55), **extra.pop("marker", {})}
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": marker, **extra}


def banner(words: str) -> dict[str, Any]:
    """An annotation across the top of a picture."""
    return {
        "text": "<br>".join(textwrap.wrap(words, 46)),
        "xref": "paper",
        "yref": "paper",
        "x": 0.5,
        "y": 0.98,
        "showarrow": False,
        "bgcolor": PAPER,
        "bordercolor": GRID,
        "borderpad": 6,
    }


def axis(title: str, **extra: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 8, "font": {"size": 14}},
        "gridcolor": GRID,
        "linecolor": GRID,
        "zeroline": False,
        "automargin": True,
        "exponentformat": "power",
        **extra,
    }


def figure(
    traces: Iterable[Trace],
    x_title: str,
    y_title: str,
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
    equal_axes: bool = False,
    **layout: Any,
) -> Figure:
    """`x` and `y` hold further axis options, such as PERCENT or LOG."""
    anchor = {"scaleanchor": "x"} if equal_axes else {}
    return {
        # Plotly packs groups along a legend's rows, but gives lone entries the widest one's room.
        "data": [{"legendgroup": str(place), **trace} for place, trace in enumerate(traces)],
        "layout": {
            "xaxis": axis(x_title, **(x or {})),
            "yaxis": axis(y_title, **anchor, **(y or {})),
            "font": {"family": FONT, "size": 14, "color": INK},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "margin": {"l": 56, "r": 14, "t": 10, "b": 44},
            "showlegend": True,
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1.01,
                "yanchor": "bottom",
                "tracegroupgap": 0,
                "font": {"size": 13},
            },
            "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}, "namelength": -1},
            **layout,
        },
    }
