"""A prediction, its errors, their ranks, and the interval that they give."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.deliveries import DISTANCES, Samples
from explorer.core.types import Floats
from explorer.figures import layout
from explorer.figures.cloud import dots
from explorer.figures.demonstration import throw_layers
from explorer.figures.palette import (
    BOUND,
    CALIBRATED,
    COMPARATOR,
    RESULT,
    SIMULATED,
    TRUTH,
    VIOLATION,
    Style,
)
from explorer.scene.demonstration import Throws

_ENDS = np.array([0, DISTANCES[-1] + 0.2])
_ERROR = replace(COMPARATOR, dash="solid")
_MARGIN = replace(CALIBRATED, dash="solid")
_ERROR_TITLE = "Error, minutes"
_BINS = np.linspace(0, 1, 101)


def delivery_figure(
    samples: Samples, errors: bool = False, band: bool = False, thrown: Throws | None = None
) -> layout.Figure:
    """The last sample around the model's line. The axes stand still from sample to sample."""
    forecast, past = samples.forecast, samples.past[-1]
    line, layers = forecast.predicted(_ENDS), []
    if band:
        low, high = line - samples.margins[-1], line + samples.margins[-1]
        layers.append(layout.band("Interval", _ENDS, low, high, _MARGIN))
    if thrown:
        layers += [layer | {"showlegend": False} for layer in throw_layers(thrown)]
    if errors:
        distance, time = past.T
        layers.append(_sticks("Errors", distance, forecast.predicted(distance), time, _ERROR, 2))
    layers += [
        layout.line("Prediction", _ENDS, line, RESULT, 3),
        dots("Past", past, TRUTH),
    ]
    ranges: dict[str, Any] = {"x": {"range": _ENDS.tolist()}, "y": {"range": [5, 70]}}
    return layout.figure(layers, "Distance, km", "Delivery time, minutes", **ranges)


def sorting_figure(samples: Samples, share: float) -> layout.Figure:
    """The last sample's errors, that `share` of the way from the order of distance to their own."""
    past, n = samples.past[-1], samples.forecast.n
    errors = samples.forecast.errors(past)
    start, end = (1 + values.argsort().argsort() for values in (past[:, 0], errors))
    bars = _bars("Errors", start + share * (end - start), errors, _ERROR, n)
    title = "Rank, from the smallest error" if share == 1 else "In order of distance"
    return _ranked([bars], title, errors, n, showticklabels=share == 1)


def margin_figure(samples: Samples) -> layout.Figure:
    """The last sample's sorted errors, cut at the k-th largest."""
    n, k = samples.forecast.n, samples.forecast.k
    errors, margin = np.sort(samples.forecast.errors(samples.past[-1])), samples.margins[-1]
    layers = [
        _bars("Past errors", np.arange(1, n + 1), errors, _ERROR, n),
        _bars(f"Rank {n + 1 - k}", [n + 1 - k], [margin], _MARGIN, n),
        layout.line("Margin", [0, n + 1], [margin] * 2, CALIBRATED, 2),
    ]
    return _ranked(layers, "Rank, from the smallest error", errors, n)


def newcomer_figure(samples: Samples) -> layout.Figure:
    """The last sample's sorted errors, which make room for a new one."""
    forecast, rank = samples.forecast, samples.ranks[-1]
    errors = np.sort(forecast.errors(samples.past[-1]))
    new, places = forecast.errors(samples.new[-1:]), np.arange(1, forecast.n + 2)
    layers = [
        _bars("Past errors", places[places != rank], errors, _ERROR, forecast.n),
        _bars("The new error", [rank], new, replace(SIMULATED, dash="solid"), forecast.n),
    ]
    return _ranked(layers, "Rank, from the smallest error", np.append(errors, new), forecast.n + 1)


def tally_figure(samples: Samples) -> layout.Figure:
    """How often the new error took each rank."""
    n, k, count = samples.forecast.n, samples.forecast.k, len(samples.new)
    places, tally = np.arange(1, n + 2), np.bincount(samples.ranks, minlength=n + 2)[1:]
    layers = [
        _bars("Lower ranks", places[:-k], tally[:-k], SIMULATED, n),
        _bars(f"The top {k}", places[-k:], tally[-k:], VIOLATION, n),
        layout.line("An equal share", [0, n + 2], [count / (n + 1)] * 2, BOUND, 2),
    ]
    ranges: dict[str, Any] = {"x": {"range": [0, n + 2]}, "y": {"range": [0, _room(tally)]}}
    return layout.figure(layers, "Rank of the new error", "Samples", **ranges)


def coverage_figure(samples: Samples) -> layout.Figure:
    """A histogram of the samples' true coverages, with their mean beside the promise."""
    coverages, promise = samples.coverages, samples.forecast.promise.value
    tally, _ = np.histogram(coverages, _BINS)
    top, left = _room(tally), min(0.5, np.floor(10 * coverages.min()) / 10)
    steps = np.column_stack([np.repeat(_BINS, 2), np.pad(np.repeat(tally, 2), 1)])
    layers = [
        layout.region("Samples", steps, SIMULATED, 0.35, width=1),
        layout.line("Promise", [promise] * 2, [0, top], BOUND, 3),
        layout.line("Their mean", [coverages.mean()] * 2, [0, top], TRUTH, 2),
    ]
    ranges: dict[str, Any] = {
        "x": {"range": [left, 1.005], **layout.PERCENT},
        "y": {"range": [0, top]},
    }
    return layout.figure(layers, "Coverage of a sample's interval", "Samples", **ranges)


def _sticks(
    name: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style, width: float
) -> layout.Trace:
    """Upright strokes as one line, which a preview can move in place."""
    x, low, high, gap = np.broadcast_arrays(x, low, high, np.nan)
    across, up = (np.column_stack(ends).ravel() for ends in ([x, x, gap], [low, high, gap]))
    return layout.line(name, across, up, style, width, hoverinfo="skip")


def _bars(name: str, x: ArrayLike, heights: ArrayLike, style: Style, n: int) -> layout.Trace:
    return _sticks(name, x, 0, heights, style, max(160 / n, 1.5))


def _ranked(
    layers: list[layout.Trace], title: str, errors: Floats, n: int, **x: Any
) -> layout.Figure:
    ranges: dict[str, Any] = {
        "x": {"range": [0, n + 1], **x},
        "y": {"range": [0, _room(errors)]},
    }
    return layout.figure(layers, title, _ERROR_TITLE, **ranges)


def _room(heights: ArrayLike, least: float = 10) -> float:
    """The top of an axis, which grows in rare jumps."""
    return least * 1.5 ** max(0, np.ceil(np.log(np.max(heights) / least) / np.log(1.5)))
