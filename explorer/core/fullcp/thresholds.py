"""Bounds on the thresholds d_j = F(y_j), made as tight as a question needs and no tighter."""

import numpy as np

from explorer.core.checks import InputError
from explorer.core.fullcp.center import minimiser
from explorer.core.fullcp.grids import grid_bounds
from explorer.core.fullcp.score import Score, distance_powers
from explorer.core.fullcp.series import series_bounds, series_cost
from explorer.core.lazy import lazy
from explorer.core.types import Floats, Ints, Progress, no_progress

# Up to this many points, computing every threshold beats bounding them.
_SMALL_CLOUD = 500
FIRST_GRID = 8
# Each changed row costs a few passes over the cloud, and a first grid about a hundred.
_MOST_CHANGED = 24
# Covers the rounding of both clouds to their own local units, which is a few ulps times the power.
_CARRY_SLACK = 1e-12
_MOST_DISTANCES = 3e8


class Thresholds:
    """low[j] <= d_j <= high[j], with equality once d_j is known. Bounds only ever tighten."""

    def __init__(self, score: Score, bounds: tuple[Floats, Floats] | None = None) -> None:
        self.score = score
        self.low = np.zeros(score.size)
        self.high = np.full(score.size, np.inf)
        self._by_series = np.zeros(score.size, dtype=bool)
        if score.size <= _SMALL_CLOUD:
            self.low[:] = self.high[:] = score.totals(score.columns.T)
        elif bounds is not None:
            self.low, self.high = bounds
        elif self.has_grid:
            self.tighten(np.arange(score.size), FIRST_GRID)

    @lazy
    def center(self) -> Floats:
        """Where F is least, and so below every threshold; in local units."""
        return minimiser(self.score)

    @property
    def has_grid(self) -> bool:
        return self.score.power >= 1 and len(self.score.columns) <= 2

    def carried(self, score: Score, kept: Ints) -> "Thresholds":
        """For a cloud whose rows `kept` are this one's: add the new rows' terms, less the old."""
        if score.size <= _SMALL_CLOUD:
            return Thresholds(score)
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
        """Bound these thresholds on a grid of so many lines a side, or more tightly if as cheap."""
        at = self.score.columns.take(indices, axis=1)
        # The series has nothing to add for a point that it has already bounded.
        spent = self._by_series[indices].all()
        series = np.inf if spent else series_cost(self.score, len(indices))
        # A band of points meets about eight anchors a line, so a few are not worth a grid.
        worthwhile = self.has_grid and len(indices) > 12 * lines
        budget = min(len(indices), series)
        bounds = grid_bounds(self.score, at, lines, budget) if worthwhile else None
        if bounds is None and series < len(indices):
            bounds = series_bounds(self.score, at, progress)
            self._by_series[indices] = True
        if bounds is None:
            self.settle(indices, progress)
            return
        low, high = bounds
        self.low[indices] = np.maximum(self.low[indices], low)
        self.high[indices] = np.minimum(self.high[indices], high)

    def settle(self, indices: Ints, progress: Progress = no_progress) -> None:
        """Compute these thresholds, at O(m) for each distinct point."""
        indices = indices[self.low[indices] < self.high[indices]]
        sites, copies = np.unique(self.score.columns.T[indices], axis=0, return_inverse=True)
        self.low[indices] = self.high[indices] = self.score.totals(sites, progress)[copies]

    def largest(self, count: int) -> Ints:
        """The rows with the `count` largest thresholds. Only those near the last are computed."""
        if not count:
            return np.arange(0)
        low, high = (np.partition(bounds, -count)[-count] for bounds in (self.low, self.high))
        close = np.flatnonzero((self.high >= low) & (self.low <= high))
        if len(close) * self.score.size > _MOST_DISTANCES:
            raise InputError(f"{len(close):,} points nearly tie in score: too many to rank.")
        self.settle(close)
        return np.sort(np.argsort(self.low, kind="stable")[-count:])
