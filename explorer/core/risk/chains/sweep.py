"""Sums over all staircases on a grid, corner by corner.

A staircase with corners (a_i, b_i) misses the mass V = sum of C(a_(i+1), b_i) - sum of C(a_i, b_i),
where b_0 = a_(k+1) = 1. So exp(-s V) has one factor for each corner and one for each notch between
two corners, and the sum over staircases needs two running sums a corner.

Arrays run over (one axis of the grid, values of s, the other axis).
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.risk.chains.cells import Cells, middles
from explorer.core.types import Complexes, Floats, Ints
from explorer.core.waiting import still_working

Window = tuple[slice, slice]
# Real where s is, and else complex.
Sums = NDArray[Any]

# exp(rate * C) must stay a float. A staircase that goes deeper is far too rare to meet.
DEEPEST, _DEEPEST_IN_SINGLE = 300.0, 30.0
# Rows of so many bytes are long enough to hide Python's loop, and still fit in the cache.
_ROW_BYTES = 12_800
# The largest sum stays in this range, which leaves single precision room on both sides.
_LEAST_SUM, _MOST_SUM = 1.0, 1e12


def _carry(sums: Sums, source: slice, target: slice) -> Sums:
    """For each target row, twice the sum of the source rows before it, plus its own once.

    Two points of one row come in either order equally often, hence the half weight.
    """
    count = len(sums)
    running = np.empty((target.stop - source.start + 1, *sums.shape[1:]), dtype=sums.dtype)
    running[0], running[count] = sums[0], sums[-1]
    np.add(sums[1:], sums[:-1], out=running[1:count])
    for before, row in pairwise(running[: count + 1]):
        row += before
    running[count + 1 :] = running[count]
    return running[target.start - source.start : -1]


class Sweep:
    """`windows[j]` has the rows and the columns where corner j may lie."""

    def __init__(self, cells: Cells, sizes: Ints, windows: list[Window]) -> None:
        self.sizes, self.windows = sizes, windows
        self.masses = cells.masses()
        self.depths = np.nan_to_num(middles(cells.beyond))
        self.first, self.last = middles(cells.beyond[:, 0]), middles(cells.beyond[-1])

    def transform(self, points: Complexes, single: bool = False) -> Complexes:
        """log of the sum of mass * exp(-s V) over staircases, for evenly spaced s and each size."""
        corners, notches = self._factors(points[0].real, single)
        kind = np.result_type(corners, np.complex64)
        per_batch = max(_ROW_BYTES // (kind.itemsize * len(corners)), 1)
        batches = np.array_split(points, -(-len(points) // per_batch))
        step = np.exp((points[1] - points[0]) * self.depths)
        phase = np.exp(1j * points[0].imag * self.depths)
        logs = []
        for s in batches:
            still_working()
            phases = np.empty((len(self.first), len(s), len(self.last)), dtype=kind)
            for place in range(len(s)):
                phases[:, place] = phase
                phase *= step
            turned = np.multiply(notches.T, phases.T.conj(), order="C")
            logs.append(self._log_totals(s, corners * phases, turned))
        return np.hstack(logs).T

    def suits_single(self, rate: float) -> bool:
        """Whether single precision, which is faster, has the range for these staircases.

        What it loses at a real s bounds what it loses at any s with that real part.
        """
        with np.errstate(all="ignore"):
            single, double = (
                self._log_totals(np.array([rate]), corners, notches.T)
                for corners, notches in (self._factors(rate, True), self._factors(rate))
            )
            return bool(np.abs(single - double).max() < 2e-6)

    def whereabouts(self, rate: float) -> tuple[Floats, Floats]:
        """The chance of each row and each column for each corner, with the sizes equally likely.

        It needs windows that cover the whole grid.
        """
        corners, notches = self._factors(rate)
        layers = list(self._layers(np.array([rate]), corners, notches.T))
        ends, (down, across) = np.exp(-rate * self.last), self.windows[0]
        rest: Sums = np.zeros(corners.shape)
        rows, columns, endings = [], [], 0
        for k, (sums, _, _) in reversed(list(enumerate(layers, 1))):
            if endings:
                rest = _carry((rest * corners).T[::-1], across, across)[::-1].T
                rest = _carry((rest * notches)[::-1], down, down)[::-1]
                rest *= endings / (sums * rest).sum()
            if k >= self.sizes[0]:
                rest, endings = rest + ends / (sums * ends).sum(), endings + 1
            chances = np.abs(sums * rest)[:, 0] / endings
            rows.append(chances.sum(axis=1))
            columns.append(chances.sum(axis=0))
        return np.array(rows[::-1]), np.array(columns[::-1])

    def _factors(self, rate: float, single: bool = False) -> tuple[Sums, Sums]:
        deepest, kind = (_DEEPEST_IN_SINGLE, np.float32) if single else (DEEPEST, np.float64)
        depths = rate * self.depths[:, None]
        shallow, growth = depths < deepest, np.exp(np.minimum(depths, deepest))
        corners, notches = np.where(shallow, self.masses[:, None] * growth, 0), shallow / growth
        return corners.astype(kind, copy=False), notches.astype(kind, copy=False)

    def _log_totals(self, s: Sums, corners: Sums, notches: Sums) -> Sums:
        ends = np.exp(-np.outer(s, self.last))
        return np.array(
            [
                np.log((sums.sum(axis=0) * ends[:, columns]).sum(axis=1)) + log_scale
                for k, (sums, log_scale, columns) in enumerate(self._layers(s, corners, notches), 1)
                if k >= self.sizes[0]
            ]
        )

    def _layers(self, s: Sums, corners: Sums, notches: Sums) -> Iterator[tuple[Sums, float, slice]]:
        """For each j, the sum over a staircase's first j corners, by the place of the last."""
        rows, columns = self.windows[0]
        starts = np.exp(-np.outer(self.first[rows], s)).astype(corners.dtype)
        sums = starts[..., None] * corners[rows, :, columns]
        log_scale = 0.0
        yield sums, log_scale, columns
        for next_rows, next_columns in self.windows[1:]:
            across = _carry(sums, rows, next_rows).T
            sums = np.multiply(across, notches[columns, :, next_rows], order="C")
            down = _carry(sums, columns, next_columns)
            if not _LEAST_SUM < (largest := np.abs(down[-1]).max()) < _MOST_SUM:
                factor = _MOST_SUM / 100 / largest
                down *= factor
                log_scale -= np.log(float(factor))
            sums = np.multiply(down.T, corners[next_rows, :, next_columns], order="C")
            rows, columns, log_scale = next_rows, next_columns, log_scale - np.log(4)
            yield sums, log_scale, columns
