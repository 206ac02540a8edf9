"""Figures and frames for the browser to animate.

A film holds finished figures. A frame says which part of a named trace to show, as a slice of its
points, and which further layers go under the first figure.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.core.quantity import Basis, counted, percent
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import box_with_regions, overlay_layers, scatter_figure
from explorer.figures.framing import home_box
from explorer.figures.log_axes import on_log_axes, with_log_axes
from explorer.figures.palette import BOUND, FULLCP, OVERLAY_STYLES, TRUTH, VIOLATION
from explorer.scene.playback import Moment

_MOST_SHOWN = 1_000
_NEWEST, _MISSED = "Newest point", "Missed"


@dataclass(frozen=True)
class Film:
    figures: list[layout.Figure]
    frames: list[dict[str, Any]]


def arrival_film(moments: Sequence[Moment]) -> Film:
    last = moments[-1]
    points, style = last.summary.scene.points, OVERLAY_STYLES[last.overlay.key]
    box = box_with_regions(last.summary, [last.overlay.key], home_box(last.summary.scene))
    cloud = _cloud(last, points, box)
    ring = {"symbol": "circle-open", "line": {"width": 2}}
    cloud["data"] += [
        layout.marks(_NEWEST, points, TRUTH, 18, marker=ring, showlegend=False),
        layout.marks(_MISSED, points, VIOLATION, 22, showlegend=False),
    ]
    misses = np.cumsum([moment.missed for moment in moments])
    sizes = [moment.overlay.size for moment in moments]
    size_name = "Boundary size K" if last.overlay.rule.has_boundary else "Votes needed k"
    counts = [
        layout.line(size_name, _positions(moments), sizes, style, line={"shape": "hv"}),
        layout.line("Misses so far", _positions(moments), misses, VIOLATION, line={"shape": "hv"}),
    ]
    frames = []
    for count, moment in enumerate(moments, 1):
        frame = _frame(moment, count, box, counted(count, "point"), _event(moment))
        newest, nothing = [count - 1, count], [0, 0]
        shown = (nothing, newest) if moment.missed else (newest, nothing)
        frame["slices"] = {"Sample": [0, count], _NEWEST: shown[0], _MISSED: shown[1]}
        frames.append(frame | {"flash": moment.missed})
    title = "Points so far, n"
    return Film(
        [
            with_log_axes(cloud, last.summary.scene),
            _course(counts, title, "Count"),
            _risks(moments, title),
        ],
        frames,
    )


def sweep_film(moments: Sequence[Moment], symbol: str) -> Film:
    first = moments[0]
    points, box = first.summary.scene.points, home_box(first.summary.scene)
    keys = [first.overlay.key]
    boxes = np.array([box_with_regions(moment.summary, keys, box) for moment in moments])
    box = np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])
    shown = points[:: 1 + (len(points) - 1) // _MOST_SHOWN]
    cloud = _cloud(first, shown, box)
    if len(shown) < len(points):
        cloud["data"][-1]["name"] = f"{len(shown):,} of the {len(points):,} points"
        cloud["layout"]["showlegend"] = True
    areas = [moment.overlay.area.value for moment in moments]
    area = layout.line("Area (certified)", _positions(moments), areas, FULLCP)
    frames = []
    for count, moment in enumerate(moments, 1):
        note = moment.overlay.fit.note or f"Area {moment.overlay.area.text()}."
        frame = _frame(moment, count, box, f"{symbol} = {moment.position:.2f}", note)
        frames.append(frame | {"slices": {cloud["data"][-1]["name"]: [0, len(shown)]}})
    cloud = with_log_axes(cloud, first.summary.scene)
    return Film([cloud, _course([area], symbol, "Area"), _risks(moments, symbol)], frames)


def _cloud(moment: Moment, points: Floats, box: Floats) -> layout.Figure:
    scene = moment.summary.scene
    figure = scatter_figure(points, [], box, scene.axis_titles, scene["axes"])
    figure["layout"]["showlegend"] = False
    return figure


def _frame(moment: Moment, count: int, box: Floats, position: str, event: str) -> dict[str, Any]:
    overlay = moment.overlay
    risk = f", true risk {overlay.risk.text(percent=True)}" if overlay.risk else ""
    return {
        "count": count,
        "layers": on_log_axes(overlay_layers(moment.summary, [], box, overlay.key), overlay.scene),
        "caption": f"{position}, {counted(overlay.size, overlay.rule.size_unit)}{risk}. {event}",
    }


def _event(moment: Moment) -> str:
    if not moment.missed:
        return "The newest point was accepted."
    joined = ", so it joined the boundary" if moment.overlay.rule.covers_sample else ""
    return f"The newest point was missed{joined}."


def _positions(moments: Sequence[Moment]) -> list[float]:
    return [moment.position for moment in moments]


def _risks(moments: Sequence[Moment], x_title: str) -> layout.Figure:
    last, positions = moments[-1].overlay, _positions(moments)
    promises = [moment.guarantee.quantity for moment in moments]
    limits = [np.nan if promise is None else promise.value for promise in promises]
    basis = promises[-1].basis if promises[-1] else Basis.UPPER_BOUND
    level = moments[-1].guarantee.confidence
    name = (
        f"{percent(level)} limit at each n ({basis})" if level else f"Mean over samples ({basis})"
    )
    traces = [layout.line(name, positions, limits, BOUND)]
    if last.risk is not None:
        risks = [moment.overlay.risk.value for moment in moments if moment.overlay.risk]
        traces.append(layout.line(f"True risk ({last.risk.basis})", positions, risks, TRUTH))
    return _course(traces, x_title, "Risk", **layout.PERCENT)


def _course(traces: list[layout.Trace], x_title: str, y_title: str, **y: Any) -> layout.Figure:
    """Axes that hold the whole film, so that they stand still while it plays."""
    values = np.concatenate([trace["y"] for trace in traces])
    top = float(values[np.isfinite(values)].max(initial=0)) or 1.0
    positions = traces[0]["x"]
    span = [positions[0], positions[-1] if len(positions) > 1 else positions[0] + 1]
    y["range"] = [0, 1.06 * top]
    return layout.figure(traces, x_title, y_title, x={"range": span}, y=y)
