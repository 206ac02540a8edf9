"""Equal, collinear and concyclic points, to within the rounding of their coordinates.

A grid with a step of 0.1 is a grid, and computed points of a circle lie on it, although their
floats do not quite. So each slope or centre carries the error that rounding could have given it.
"""

from dataclasses import dataclass

import numpy as np

from explorer.core.types import Bools, Floats, Ints

ROUNDING = 2 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Sites:
    """The distinct points, ordered by x and then y, with their ranks along each axis."""

    points: Floats
    ranks: Ints

    def __len__(self) -> int:
        return len(self.ranks)

    @property
    def levels(self) -> Ints:
        """How many different values each axis takes."""
        return np.array([axis.max() + 1 for axis in self.ranks.T])


def axis_ranks(values: Floats) -> tuple[Floats, Ints]:
    """The different values in ascending order, and the rank of each given value among them."""
    order = np.argsort(values)
    ordered = values[order]
    new = np.diff(ordered, prepend=-np.inf) > ROUNDING * np.abs(ordered)
    ranks = np.empty_like(order)
    ranks[order] = np.cumsum(new) - 1
    return ordered[new], ranks


def sites(points: Floats) -> Sites:
    (xs, columns), (ys, rows) = axis_ranks(points[:, 0]), axis_ranks(points[:, 1])
    cells = np.sort(columns * len(ys) + rows)
    columns, rows = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(ys))
    return Sites(np.column_stack([xs[columns], ys[rows]]), np.column_stack([columns, rows]))


def scaled(points: Floats, axis: int | None = 0) -> Floats:
    """Coordinates divided by powers of two, which is exact, so that products cannot underflow."""
    return np.ldexp(points, -np.frexp(np.abs(points).max(axis=axis))[1])


def steps(start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """Differences of coordinates, and how far rounding may have moved each."""
    return end - start, ROUNDING * (np.abs(start) + np.abs(end)) / 2


def slopes(start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """The slope of each step to the right, or the largest float if upright, and its error."""
    step, error = steps(start, end)
    upright = step[..., 0] == 0
    run = np.where(upright, np.inf, step[..., 0])
    slope = step[..., 1] / run
    slope_error = (error[..., 1] + np.abs(slope) * error[..., 0]) / run
    return np.where(upright, np.finfo(float).max / 2, slope), slope_error


def ascending(values: Floats, errors: Floats) -> tuple[Ints, Bools]:
    """The order along the last axis, and whether each value is clear of the one before it.

    Values that are NaN go last and are never clear.
    """
    order = np.argsort(values)
    values, errors = np.take_along_axis(values, order, -1), np.take_along_axis(errors, order, -1)
    clear = ~np.isnan(values)
    clear[..., 1:] = np.diff(values) > errors[..., 1:] + errors[..., :-1]
    return order, clear
