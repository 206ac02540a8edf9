"""A distribution on a grid of cells, from its distribution function alone.

Each axis is measured by the log-odds of the mass beyond a point, so its extreme end is at minus
infinity whatever its direction and scale. C(a, b) is the mass that is more extreme on both axes.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.clouds import Distribution
from explorer.core.types import Bools, Floats
from explorer.core.waiting import still_working

# The share of an axis that is left out at each end is exp(-odds).
EXTREME_ODDS, MILD_ODDS = -27.0, 18.0
# A difference of distribution functions below this may be all rounding error.
NOISE = 2e-15
_CHUNK = 16_384


@dataclass(frozen=True, eq=False)
class Cells:
    """`edges` has the odds of each axis, and `beyond` has C at every pair of them.

    A staircase runs through rising indices on both axes: the first axis starts at its extreme end,
    and the second ends there. The last row and the first column of `beyond` are the marginals.
    """

    edges: tuple[Floats, Floats]
    beyond: Floats

    def merged(self, stride: int) -> "Cells":
        first, second = self.edges
        return Cells((first[::stride], second[::stride]), self.beyond[::stride, ::stride])

    def floored(self, floor: float) -> "Cells":
        return Cells(self.edges, np.where(self.beyond < floor, 0, self.beyond))

    def masses(self) -> Floats:
        """Rounding leaves some a little negative. They stay, as neighbours' errors cancel."""
        return np.nan_to_num(-np.diff(np.diff(self.beyond, axis=0), axis=1))


def middles(values: Floats) -> Floats:
    """The mean of each two neighbours, along every axis."""
    for _ in range(values.ndim):
        values = (values[1:] + values[:-1]).T / 2
    return np.ascontiguousarray(values)


class Copula:
    """A distribution seen from the corner that the directions choose."""

    def __init__(self, distribution: Distribution, sense: tuple[str, str]) -> None:
        self._distribution = distribution
        self._maximised = [direction == "max" for direction in sense]
        self._scales = [self._scale(axis) for axis in (0, 1)]

    def cells(self, edges: tuple[Floats, Floats], wanted: Bools | None = None) -> Cells:
        """The grid with these edges. Nodes that are not `wanted` get no value."""
        x, y = (np.interp(odds, *scale) for odds, scale in zip(edges, self._scales, strict=True))
        below = np.full((len(x), len(y)), np.nan)
        rows, columns = np.nonzero(np.ones(below.shape) if wanted is None else wanted)
        for start in range(0, len(rows), _CHUNK):
            still_working()
            i, j = rows[start : start + _CHUNK], columns[start : start + _CHUNK]
            below[i, j] = self._distribution.cdf(np.column_stack([x[i], y[j]]))
        left, under = self._marginal(0, x)[:, None], self._marginal(1, y)
        if self._maximised[0]:
            below, left = under - below, 1 - left
        return Cells(edges, left - below if self._maximised[1] else below).floored(NOISE)

    def _marginal(self, axis: int, places: Floats) -> Floats:
        points = np.full((len(places), 2), np.inf)
        points[:, axis] = places
        return self._distribution.cdf(points)

    def _scale(self, axis: int) -> tuple[Floats, Floats]:
        """Rising odds and their places on an axis, close enough to interpolate."""

        def odds_at(places: Floats) -> Floats:
            odds = scipy.special.logit(self._marginal(axis, places))
            return np.clip(-odds if self._maximised[axis] else odds, EXTREME_ODDS, MILD_ODDS)

        low, high = self._distribution.reach[:, axis]
        places = np.linspace(low, high, 33)
        odds = odds_at(places)
        for _ in range(20):
            wide = np.flatnonzero(np.abs(np.diff(odds)) > 0.4)
            if not len(wide):
                break
            added = np.linspace(places[wide], places[wide + 1], 7)[1:-1].ravel()
            places, order = np.unique(np.append(places, added), return_index=True)
            odds = np.append(odds, odds_at(added))[order]
        if self._maximised[axis]:
            odds, places = odds[::-1], places[::-1]
        first = max(int(np.argmax(odds > EXTREME_ODDS)) - 1, 0)
        odds, rising = np.unique(np.maximum.accumulate(odds[first:]), return_index=True)
        return odds, places[first:][rising]
