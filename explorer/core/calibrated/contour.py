"""The set where a score is at most a threshold, traced in the plane with a certified error."""

from collections.abc import Callable
from dataclasses import dataclass

import contourpy
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from explorer.core.types import Floats

Scorer = Callable[[Floats], Floats]

_FIRST_CELLS = 16


@dataclass(frozen=True, eq=False)
class Tracing:
    """The set holds `inner` and lies in `outer`; `best` is the estimate between them."""

    inner: BaseGeometry
    best: BaseGeometry
    outer: BaseGeometry


def trace(score: Scorer, threshold: float, boxes: list[Floats], cells: int) -> Tracing:
    """For a score that changes no faster than distance, and a set within disjoint boxes.

    Inside a cell such a score is within half a diagonal of any weighted mean of its corners, so the
    contours that far below and above the threshold enclose the true boundary.
    """
    parts: tuple[list[BaseGeometry], ...] = ([], [], [])
    for low, high in boxes:
        values = _grid(score, threshold, low, high, cells)
        x, y = np.linspace(low, high, len(values)).T
        slack = float(np.hypot(x[1] - x[0], y[1] - y[0])) / 2
        contours = contourpy.contour_generator(x, y, values.T, fill_type="OuterOffset")
        for found, shift in zip(parts, (-slack, 0, slack), strict=True):
            for points, offsets in zip(*contours.filled(-np.inf, threshold + shift), strict=True):
                shell, *holes = np.split(np.asarray(points), np.asarray(offsets)[1:-1])
                found.append(shapely.Polygon(shell, holes))
    return Tracing(*(shapely.MultiPolygon(found) for found in parts))  # type: ignore[arg-type]


def _grid(score: Scorer, threshold: float, low: Floats, high: Floats, cells: int) -> Floats:
    """Scores on a grid that is halved again and again, and computed only near the threshold."""
    values = np.full((_FIRST_CELLS + 1,) * 2, threshold)
    doubt = np.full_like(values, np.inf)
    while True:
        step = (high - low) / (len(values) - 1)
        diagonal = float(np.hypot(*step))
        last = len(values) > cells
        # A contour touches only cells whose corners are all within 1.5 diagonals of the threshold
        near = np.abs(values - threshold) <= doubt + (1.5 * diagonal if last else 0)
        across, up = np.nonzero(near & (doubt > 0))
        values[across, up] = score(low + np.column_stack([across, up]) * step)
        doubt[across, up] = 0
        if last:
            return values
        values, known, doubt = _halved(values), doubt, _halved(doubt) + diagonal / 2
        doubt[::2, ::2] = known


def _halved(grid: Floats) -> Floats:
    finer = np.empty((2 * len(grid) - 1,) * 2)
    finer[::2, ::2] = grid
    finer[1::2, ::2] = (grid[1:] + grid[:-1]) / 2
    finer[:, 1::2] = (finer[:, 2::2] + finer[:, :-2:2]) / 2
    return finer
