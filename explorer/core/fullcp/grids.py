"""Bounds on F at many points from its values on a grid, by convexity alone."""

from dataclasses import replace

import numpy as np

from explorer.core.fullcp.score import ROUNDING, Score
from explorer.core.types import Floats, Ints

# Lumps this much finer than the anchors widen the bounds by a tenth or so.
_LUMP_LINES = 4
# Covers adding up a cell's points one by one: MAX_POINTS ulps, times the power and to spare.
_LUMP_SLACK = 1e-8
_TAIL = 0.005
# An anchor needs a gradient too, so it costs this many plain values of F.
_ANCHOR_COST = 2


class _Grid:
    """Points in the cells of a grid. Its nodes are the corners of the occupied cells."""

    def __init__(self, x: Floats, y: Floats, lines: int) -> None:
        (xs, column), (ys, row) = _grid_lines(x, lines), _grid_lines(y, lines)
        cells, self.cell = _distinct(column * len(ys) + row, len(xs) * len(ys))
        corners = cells + np.array([[0], [1], [len(ys)], [len(ys) + 1]])
        nodes, self.corners = _distinct(corners, len(xs) * len(ys))
        self.nodes = np.array([xs[nodes // len(ys)], ys[nodes % len(ys)]])
        left, right, bottom, top = x - xs[column], x - xs[column + 1], y - ys[row], y - ys[row + 1]
        across, up = left / (left - right), bottom / (bottom - top)
        # For each corner of a point's cell: the way from it, and its weight in interpolation.
        self.offsets = [(left, bottom), (left, top), (right, bottom), (right, top)]
        self.shares = [(1 - across) * (1 - up), (1 - across) * up, across * (1 - up), across * up]


def grid_bounds(
    score: Score, at: Floats, lines: int, budget: float
) -> tuple[Floats, Floats] | None:
    """F is convex: above its tangents at a cell's corners, and below their interpolation.

    `at` holds a point a column. None where that would cost over `budget` plain values of F.
    """
    if len(score.columns) == 1:
        score = replace(score, columns=np.vstack([score.columns, np.zeros(score.size)]))
        at = np.vstack([at, np.zeros_like(at)])
    grid = _Grid(at[0], at[1], lines)
    if score.size > 6 * (_LUMP_LINES * lines) ** 2:
        planes, tops = _lumped(score, grid.nodes, _LUMP_LINES * lines)
    elif _ANCHOR_COST * grid.nodes.shape[1] > budget:
        return None
    else:
        planes = score.tangents(*grid.nodes)
        tops = planes[0]
    low, high = np.zeros(at.shape)
    for node, (dx, dy), share in zip(grid.corners, grid.offsets, grid.shares, strict=True):
        total, slope_x, slope_y = (values[node][grid.cell] for values in planes)
        np.maximum(low, total + slope_x * dx + slope_y * dy, out=low)
        high += share * tops[node][grid.cell]
    slack = (4 * score.power * ROUNDING * tops[grid.corners].max(axis=0))[grid.cell]
    return low - slack, high + slack


def _lumped(score: Score, at: Floats, lines: int) -> tuple[Floats, Floats]:
    """Planes under F and values over it, from two short stand-ins for a long cloud.

    By Jensen's inequality, gathering a cell's points at their mean can only lower F, and sharing
    them out among its corners can only raise it. Far points stay as they are: a cell that reached
    out to them would be too wide.
    """
    x, y = score.columns
    sample = score.columns[:, :: score.size // 4_000]
    (left, bottom), (right, top) = np.quantile(sample, [_TAIL, 1 - _TAIL], axis=1)
    near = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    x, y, far = x[near], y[near], replace(score, columns=score.columns[:, ~near]).tangents(*at)
    grid = _Grid(x, y, lines)
    counts = np.bincount(grid.cell)
    means = np.array([np.bincount(grid.cell, x), np.bincount(grid.cell, y)]) / counts
    shared = np.ravel([np.bincount(grid.cell, share) for share in grid.shares])
    masses = np.bincount(grid.corners.ravel(), shared)
    under = far + replace(score, columns=means).tangents(at[0], at[1], counts)
    over = far + replace(score, columns=grid.nodes).tangents(at[0], at[1], masses)
    return under * (1 - _LUMP_SLACK), over[0] * (1 + _LUMP_SLACK)


def _grid_lines(values: Floats, lines: int) -> tuple[Floats, Ints]:
    """Lines through data values, which makes repeats exact, and the cell of each value.

    Their spacing is between even and by quantile, so that neither bulk nor tail goes short.
    """
    sample = np.sort(values[:: max(1, len(values) // (32 * lines))])
    knots = sample[np.linspace(0, len(sample) - 1, 4 * lines + 1).astype(np.intp)]
    lengths = np.cumsum(np.diff(knots, prepend=knots[0]) ** (2 / 3))
    marks = lengths[-1] * np.arange(1, lines) / lines
    inner = knots[np.searchsorted((lengths[:-1] + lengths[1:]) / 2, marks)]
    low = values.min()
    grid = np.unique(np.concatenate([inner, [low, max(values.max(), low + 1e-14)]]))
    return grid, np.searchsorted(grid[1:-1], values, side="right")


def _distinct(ids: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct ids, all below `limit`, and the place of each id among them."""
    if limit > 8 * ids.size:
        return np.unique(ids, return_inverse=True)
    present = np.zeros(limit, dtype=bool)
    present[ids] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[ids]
