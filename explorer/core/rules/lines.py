"""Sets bounded by sloping lines, and the two-variable linear program that finds them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.plane import box_ring
from explorer.core.rules.shapes import AcceptedSet, clipped
from explorer.core.types import Bools, Floats, Ints

_MAX_ROUNDS = 100


def residuals(points: Floats, slopes: Floats) -> Floats:
    """y - slope x for points (..., n, 2) and one slope for each set of points."""
    return points[..., 1] - slopes[..., None] * points[..., 0]


def lowest_line(
    left: Ints, right: Ints, locate: Callable[[Ints], Floats], highest: Callable[[Floats], Ints]
) -> tuple[Ints, Ints, Floats]:
    """For each sample, the two points and the slope of the line above all that is lowest at x = 0.

    Points are named by (runs, m) integers, and `locate` gives their places. `left` and `right`
    start at x < 0 and x >= 0, and `highest` names the point farthest above a line of each slope.
    That point replaces the one on its own side until none is above: the dual simplex method.
    """
    for _ in range(_MAX_ROUNDS):
        a, b = locate(left), locate(right)
        run, rise = (b - a).T
        slopes = np.divide(rise, run, out=np.zeros(len(a)), where=run > 0)
        newcomer = highest(slopes)
        top = locate(newcomer)
        excess = top[:, 1] - a[:, 1] - slopes * (top[:, 0] - a[:, 0])
        above = excess > 1e-14 * (np.abs(top[:, 1]) + np.abs(a[:, 1]) + np.abs(b[:, 1]))
        if not above.any():
            break
        left = np.where((above & (top[:, 0] < 0))[:, None], newcomer, left)
        right = np.where((above & (top[:, 0] >= 0))[:, None], newcomer, right)
    return left, right, slopes


def _normals(slopes: Floats) -> Floats:
    return np.stack([-slopes, np.ones_like(slopes)], axis=-1)


@dataclass(frozen=True, eq=False)
class Band(AcceptedSet):
    """low <= y - slope x <= high, with x and y measured from the anchor."""

    anchor: Floats
    slope: Floats
    low: Floats
    high: Floats

    def contains(self, rows: Floats) -> Bools:
        heights = residuals(rows - self.anchor, self.slope)
        return (self.low <= heights) & (heights <= self.high)

    def probability(self, distribution: Distribution) -> Floats:
        shift = residuals(self.anchor[..., None, :], self.slope)[..., 0]
        below, under = (
            distribution.halfplane_probability(_normals(self.slope), level + shift)
            for level in (self.low, self.high)
        )
        return np.maximum(under - below, 0)

    def ring(self, box: Floats) -> Floats:
        normals = _normals(self.slope) * [[1], [-1]]
        frame = box_ring(*(box - self.anchor))
        return clipped(frame, normals, np.array([self.high, -self.low])) + self.anchor


@dataclass(frozen=True, eq=False)
class Roofs(AcceptedSet):
    """y <= height + slope x for each of several lines, measured from the anchor.

    A sample that is not `solved` accepts nothing.
    """

    anchor: Floats
    slopes: Floats
    heights: Floats
    solved: Bools

    def last_line(self) -> "Roofs":
        return Roofs(self.anchor, self.slopes[..., -1:], self.heights[..., -1:], self.solved)

    def contains(self, rows: Floats) -> Bools:
        under = residuals(rows - self.anchor, self.slopes) <= self.heights[:, None]
        return under.all(axis=0) & self.solved

    def probability(self, distribution: Distribution) -> Floats:
        low, high = (corner - self.anchor for corner in distribution.reach)
        # Each line's stretch of the roof ends where the first shallower line crosses it.
        steeper = self.slopes[..., :, None] - self.slopes[..., None, :]
        lower = self.heights[..., None, :] - self.heights[..., :, None]
        ends = np.divide(lower, steeper, out=np.full_like(lower, np.inf), where=steeper > 0)
        x = np.concatenate([low[..., :1], np.sort(ends.min(axis=-1))], axis=-1)
        x = np.clip(x, low[..., :1], high[..., :1])
        y = (self.heights[..., None] + self.slopes[..., None] * x[..., None, :]).min(axis=-2)
        floor = np.minimum(y.min(axis=-1, keepdims=True), low[..., 1:])
        x = np.concatenate([x, high[..., :1], low[..., :1]], axis=-1)
        y = np.concatenate([y, floor, floor], axis=-1)
        ring = np.stack([x, y], axis=-1) + self.anchor[..., None, :]
        return np.where(self.solved, distribution.polygon_probability(ring), 0.0)

    def ring(self, box: Floats) -> Floats:
        if not self.solved:
            return np.empty((0, 2))
        frame = box_ring(*(box - self.anchor))
        return clipped(frame, _normals(self.slopes), self.heights) + self.anchor
