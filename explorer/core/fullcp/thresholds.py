"""Bounds on the thresholds d_j = F(y_j), made as tight as a question needs and no tighter."""

import numpy as np

from explorer.core.fullcp.center import minimiser
from explorer.core.fullcp.score import ROUNDING, Score, distance_powers
from explorer.core.lazy import lazy
from explorer.core.types import Floats, Ints, Progress, no_progress

# Up to this many points, computing every threshold beats bounding them.
_SMALL_CLOUD = 500
FIRST_GRID = 8
# Each changed row costs a few passes over the cloud, and a first grid about a hundred.
_MOST_CHANGED = 24
# Covers the rounding of both clouds to their own local units, which is a few ulps times the power.
_CARRY_SLACK = 1e-12


class Thresholds:
    """low[j] <= d_j <= high[j], with equality once d_j is known. Bounds only ever tighten."""

    def __init__(self, score: Score, bounds: tuple[Floats, Floats] | None = None) -> None:
        self.score = score
        self.low = np.zeros(score.size)
        self.high = np.full(score.size, np.inf)
        if score.size <= _SMALL_CLOUD:
            self.low[:] = self.high[:] = score.totals(score.columns.T)
        elif bounds is not None:
            self.low, self.high = bounds
        elif self._has_grid:
            self.tighten(np.arange(score.size), FIRST_GRID)

    @lazy
    def center(self) -> Floats:
        """Where F is least, and so below every threshold; in local units."""
        return minimiser(self.score)

    @property
    def _has_grid(self) -> bool:
        return self.score.power >= 1 and len(self.score.columns) <= 2

    def carried(self, score: Score, kept: Ints) -> "Thresholds":
        """For a cloud whose rows `kept` are this one's: add the new rows' terms, less the old."""
        old = self.score
        gone, new = (np.delete(np.arange(side.size), kept) for side in (old, score))
        if max(len(gone), len(new)) > _MOST_CHANGED or not 1e-6 < old.scale / score.scale < 1e6:
            return Thresholds(score)
        lost, gained = (
            distance_powers(side.columns[:, rows].T, side.columns, side.power).sum(axis=0)[kept]
            for side, rows in ((old, gone), (score, new))
        )
        units = (old.scale / score.scale) ** score.power
        low, high = np.empty((2, score.size))
        slack = _CARRY_SLACK * (units * self.high[kept] + gained)
        low[kept] = np.maximum(units * (self.low[kept] - lost) + gained - slack, 0)
        high[kept] = units * (self.high[kept] - lost) + gained + slack
        low[new] = high[new] = score.totals(score.columns[:, new].T)
        return Thresholds(score, (low, high))

    def tighten(self, indices: Ints, lines: int, progress: Progress = no_progress) -> None:
        """Bound these thresholds on a grid of so many lines a side, or compute them if cheaper."""
        # A band of points meets about eight anchors a line, and an anchor needs a gradient too.
        if not self._has_grid or len(indices) <= 12 * lines:
            self.settle(indices, progress)
            return
        low, high = _grid_bounds(self.score, indices, lines)
        self.low[indices] = np.maximum(self.low[indices], low)
        self.high[indices] = np.minimum(self.high[indices], high)

    def settle(self, indices: Ints, progress: Progress = no_progress) -> None:
        """Compute these thresholds, at O(m) for each distinct point."""
        indices = indices[self.low[indices] < self.high[indices]]
        sites, copies = np.unique(self.score.columns.T[indices], axis=0, return_inverse=True)
        self.low[indices] = self.high[indices] = self.score.totals(sites, progress)[copies]


def _grid_bounds(score: Score, indices: Ints, lines: int) -> tuple[Floats, Floats]:
    """F is convex: above its tangents at a cell's corners, and below their interpolation."""
    if len(score.columns) == 1:
        flat = np.vstack([score.columns, np.zeros(score.size)])
        score = Score(flat, score.origin, score.scale, score.power)
    x, y = score.columns[0][indices], score.columns[1][indices]
    (xs, column), (ys, row) = _grid_lines(x, lines), _grid_lines(y, lines)
    cells, cell = _distinct(column * len(ys) + row, len(xs) * len(ys))
    corners = cells + np.array([[0], [1], [len(ys)], [len(ys) + 1]])
    anchors, corner = _distinct(corners, len(xs) * len(ys))
    planes = score.tangents(xs[anchors // len(ys)], ys[anchors % len(ys)])

    left, right, bottom, top = x - xs[column], x - xs[column + 1], y - ys[row], y - ys[row + 1]
    across, up = left / (left - right), bottom / (bottom - top)
    low, high = np.zeros(len(x)), np.zeros(len(x))
    offsets = [(left, bottom), (left, top), (right, bottom), (right, top)]
    shares = [(1 - across) * (1 - up), (1 - across) * up, across * (1 - up), across * up]
    for anchor, (dx, dy), share in zip(corner, offsets, shares, strict=True):
        total, slope_x, slope_y = (values[anchor][cell] for values in planes)
        np.maximum(low, total + slope_x * dx + slope_y * dy, out=low)
        high += share * total
    slack = (4 * score.power * ROUNDING * planes[0][corner].max(axis=0))[cell]
    return low - slack, high + slack


def _grid_lines(values: Floats, lines: int) -> tuple[Floats, Ints]:
    """Lines through data values, which makes repeats exact, and the cell of each value.

    Their spacing is between even and by quantile, so that neither bulk nor tail goes short.
    """
    sample = np.sort(values[:: max(1, len(values) // (32 * lines))])
    knots = sample[np.linspace(0, len(sample) - 1, 4 * lines + 1).astype(np.intp)]
    lengths = np.cumsum(np.diff(knots, prepend=knots[0]) ** (2 / 3))
    marks = lengths[-1] * np.arange(1, lines) / lines
    inner = knots[np.abs(lengths - marks[:, None]).argmin(axis=1)]
    low = values.min()
    grid = np.unique(np.concatenate([inner, [low, max(values.max(), low + 1e-15)]]))
    return grid, np.searchsorted(grid[1:-1], values, side="right")


def _distinct(ids: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct ids, all below `limit`, and the place of each id among them."""
    if limit > 8 * ids.size:
        return np.unique(ids, return_inverse=True)
    present = np.zeros(limit, dtype=bool)
    present[ids] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[ids]
