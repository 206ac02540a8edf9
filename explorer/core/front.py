"""The Pareto front of a cloud and the staircase under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import (
    InputError,
    as_point,
    check_choice,
    own_points,
    quoted,
)
from explorer.core.fit import Fit
from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.rules import Rule

_SIGNS = {"max": 1.0, "min": -1.0}
_PILOT = 1024


@dataclass(frozen=True, eq=False, repr=False)
class Front(Fit):
    """`indices` are rows in ascending order; `corners` are those points along the staircase."""

    points: Floats
    indices: Ints
    corners: Floats
    sense: tuple[str, str]

    @property
    def rule(self) -> "Rule":
        # The rule's module imports this one.
        from explorer.core.rules.pareto import Pareto

        return Pareto(self.sense)

    @property
    def signs(self) -> Floats:
        """Multiplying by these turns the sense into (max, max)."""
        return signs_of(self.sense)

    @property
    def worst(self) -> Floats:
        """The cloud's least extreme value on each axis."""
        return far_corner(self.frame, self.signs)

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        """Whether some corner is at least as extreme as the candidate on both axes."""
        x, y = (rows * self.signs).T
        corner_x, corner_y = (self.corners * self.signs).T
        heights = np.append(corner_y, -np.inf)
        return y <= heights[np.searchsorted(corner_x, x)]

    def ring(self, reference: ArrayLike) -> Floats:
        """The unbounded staircase as a polygon, cut off at a reference corner."""
        return self._ring(as_point(reference, "reference"))

    def _ring(self, reference: Floats) -> Floats:
        origin = reference * self.signs
        x, y = np.maximum(self.corners * self.signs, origin).T
        steps = [np.repeat(np.append(origin[0], x), 2), np.repeat(np.append(y, origin[1]), 2)]
        return np.column_stack([steps[0], np.roll(steps[1], 1)]) * self.signs

    def area(self, reference: ArrayLike) -> float:
        """The area between a reference corner and the staircase (the hypervolume)."""
        ring = self.ring(reference)
        return float(np.abs(np.diff(ring[:, 0]) * (ring[1:, 1] - ring[0, 1])).sum())

    def rings(self, box: Floats) -> list[Floats]:
        return [self._ring(far_corner(box, self.signs))] if self.size else []

    def area_in(self, box: Floats) -> Quantity:
        return Quantity(self.area(far_corner(box, self.signs)), Basis.EXACT)

    @property
    def is_cut_off(self) -> bool:
        return bool(self.size)

    @property
    def marks(self) -> dict[str, Floats]:
        return {"Staircase corners": self.corners}

    @property
    def chains(self) -> dict[str, Floats]:
        return {"": self.corners}

    @property
    def details(self) -> dict[str, list[float]]:
        return {"area_from": self.worst.tolist()}


def check_sense(sense: object) -> tuple[str, str]:
    if not isinstance(sense, list | tuple) or len(sense) != 2:
        raise InputError(f"sense must be a pair such as ('max', 'min'), not {quoted(sense)}.")
    along_x, along_y = (check_choice(direction, "sense", _SIGNS) for direction in sense)
    return along_x, along_y


def signs_of(sense: Sequence[str]) -> Floats:
    """Multiplying by these turns the sense into (max, max)."""
    return np.array([_SIGNS[direction] for direction in sense])


def far_corner(box: Floats, signs: Floats) -> Floats:
    """The corner of a box that every point in it dominates."""
    return np.where(signs > 0, box[0], box[1])


def pareto(points: ArrayLike, sense: Sequence[str] = ("max", "max")) -> Front:
    """The points that no other point dominates. Of equal points, the first row stands for all.

    Close to O(n) on ordinary clouds and O(n log n) at worst.

    Parameters
    ----------
    points
        The sample, of shape (n, 2).
    sense
        Which values are extreme on each axis: "max" or "min".

    Returns
    -------
    Front
        A fit, with the `corners` of the staircase and its `area(reference)` too.

    Examples
    --------
    >>> pareto([(1, 3), (2, 2), (1, 1), (3, 1)]).indices.tolist()
    [0, 1, 3]
    """
    cloud, (along_x, along_y) = own_points(points), check_sense(sense)
    x, y = cloud[:, 0] * _SIGNS[along_x], cloud[:, 1] * _SIGNS[along_y]
    rows = _contenders(x, y)
    order = _sweep(x, y) if rows is None else rows[_sweep(x[rows], y[rows])]
    on_front = np.zeros(len(cloud), dtype=bool)
    on_front[order] = True
    return Front(cloud, np.flatnonzero(on_front), cloud.take(order, axis=0), (along_x, along_y))


def _sweep(x: Floats, y: Floats) -> Ints:
    """The maximal points in order of rising x."""
    order = np.argsort(x)[::-1]
    heights = y[order]
    unbeaten = heights == np.maximum.accumulate(heights)
    order, heights = order[unbeaten], heights[unbeaten]
    widths = x[order]
    if (widths[1:] == widths[:-1]).any() or (heights[1:] == heights[:-1]).any():
        order = order[np.lexsort((order, -heights, -widths))]
        order = order[np.diff(np.maximum.accumulate(y[order]), prepend=-np.inf) > 0]
    return order[::-1]


def _contenders(x: Floats, y: Floats) -> Ints | None:
    """The rows that survive cheap dominance tests, or None where filtering would not pay."""
    if len(x) < 2 * _PILOT:
        return None
    stride = len(x) // _PILOT
    pilot_x, pilot_y = x[::stride], y[::stride]
    corners = _sweep(pilot_x, pilot_y)
    if len(corners) > _PILOT // 2:
        return None
    beaten = (pilot_x < pilot_x[corners, None]) & (pilot_y < pilot_y[corners, None])
    pivot = corners[beaten.sum(axis=1).argmax()]
    rows = np.flatnonzero((x >= pilot_x[pivot]) | (y >= pilot_y[pivot]))
    x, y = x[rows], y[rows]
    # A point no higher than the top of a strip further right is dominated.
    strips = ((x - x.min()) / (np.ptp(x) or 1.0) * _PILOT).astype(np.intp)
    tops = np.full(_PILOT + 2, -np.inf)
    np.maximum.at(tops, strips, y)
    return rows[y > np.maximum.accumulate(tops[::-1])[::-1][1:][strips]]
