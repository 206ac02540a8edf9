"""The total F(t) = sum_i |t - y_i|^power, on a centred and scaled copy of the cloud."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.core.checks import check_number
from explorer.core.immutable import Immutable
from explorer.core.types import Floats, Ints, Progress, no_progress

# F(t) - |t - y_j|^power can lose `power` bits to cancellation.
MAX_POWER = 20
EPS = float(np.finfo(np.float64).eps)
# The relative error allowed for one computed total: MAX_POWER + log2(points) ulps, and to spare.
ROUNDING = 64 * EPS
_MAX_TIE = 1e-10
# Elements in one temporary array, so that a handful of them stay in the cache.
_BLOCK = 15_000


def check_power(power: object) -> float:
    check_number(power, "power", 0, strict=True)
    return check_number(power, "power", 0, MAX_POWER)


def blocks(rows: int, columns: int = 1) -> Iterator[slice]:
    """Runs of rows that make cache-sized arrays."""
    step = max(1, _BLOCK // max(columns, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


def distance_powers(at: Floats, columns: Floats, power: float) -> Floats:
    """|t - y|^power for rows t of `at` and columns y of `columns`."""
    squares = np.square(at[:, :1] - columns[0])
    for axis in range(1, len(columns)):
        offsets = at[:, axis, None] - columns[axis]
        squares += np.square(offsets, out=offsets)
    if power == 1:
        return np.sqrt(squares, out=squares)
    return np.power(squares, power / 2, out=squares)


def planar_terms(dx: Floats, dy: Floats, power: float) -> tuple[Floats, Floats]:
    """|offset|^power, and the weight w for which its gradient is power * w * offset."""
    squares = dx * dx
    squares += dy * dy
    # At a data point this picks the subgradient 0.
    squares += 1e-200
    # Nearly twice as fast as a power, and as accurate while the exponent is small.
    exponent = power / 2 - 1
    weights = np.exp(exponent * np.log(squares)) if power <= 3 else squares**exponent
    squares *= weights
    return squares, weights


@dataclass(frozen=True, eq=False)
class Score(Immutable):
    """`columns` is the cloud, (dims, m), in local units: (points - origin) / scale."""

    columns: Floats
    origin: Floats
    scale: float
    power: float

    @classmethod
    def of(cls, points: Floats, power: float) -> "Score":
        columns = np.array(points.T, order="C")
        origin = np.median(columns, axis=1) if len(points) else np.zeros(len(columns))
        columns -= origin[:, None]
        # A power of two divides without rounding.
        scale = 2.0 ** math.frexp(max(float(np.abs(columns).max(initial=0)), 1e-200))[1]
        return cls(columns / scale, origin, scale, power)

    @property
    def size(self) -> int:
        return self.columns.shape[1]

    @property
    def grain(self) -> float:
        """The spacing of floats near the cloud, in local units."""
        return EPS * float(np.abs(self.origin).max()) / self.scale

    @property
    def tie(self) -> float:
        """Sides of a comparison this close, relatively, are equal up to their inputs' rounding."""
        return min(16 * self.power * self.grain, _MAX_TIE)

    def local(self, points: Floats) -> Floats:
        return (points - self.origin) / self.scale

    def placed(self, local: Floats) -> Floats:
        return local * self.scale + self.origin

    def totals(self, at: Floats, progress: Progress = no_progress) -> Floats:
        """F at each row of `at`, in any dimension."""
        totals = np.zeros(len(at))
        for rows in blocks(len(at), self.size):
            for part in blocks(self.size):
                terms = distance_powers(at[rows], self.columns[:, part], self.power)
                totals[rows] += terms.sum(axis=1)
            progress(min(rows.stop / len(at), 1))
        return totals

    def ball_radii(self, center: Floats, sites: Floats, thresholds: Floats) -> Floats:
        """How far each site's comparison set can reach from the centre, for power >= 1.

        By Jensen's inequality, the set lies in a ball about the mean of the other points.
        """
        others = self.size - 1
        means = (self.columns.sum(axis=1, keepdims=True) - sites) / others
        return distance_powers(center[None], means, 1)[0] + (thresholds / others) ** (
            1 / self.power
        )

    def tangents(self, x: Floats, y: Floats, masses: Floats | Ints | None = None) -> Floats:
        """Rows F, dF/dx and dF/dy at points of the plane. `masses` weight the cloud's points."""
        planes = np.zeros((3, len(x)))
        for part in blocks(self.size):
            xs, ys = self.columns[:, part]
            for rows in blocks(len(x), len(xs)):
                dx, dy = x[rows, None] - xs, y[rows, None] - ys
                terms, weights = planar_terms(dx, dy, self.power)
                if masses is not None:
                    terms, weights = terms * masses[part], weights * masses[part]
                planes[0, rows] += terms.sum(axis=1)
                planes[1, rows] += np.vecdot(weights, dx)
                planes[2, rows] += np.vecdot(weights, dy)
        planes[1:] *= self.power
        return planes
