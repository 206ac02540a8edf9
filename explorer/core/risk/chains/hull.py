"""The law of the convex hull's risk in a uniform square or triangle, or an affine image of one."""

from functools import lru_cache

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.clouds.base import Affine
from explorer.core.clouds.uniform import Square, Triangle
from explorer.core.risk.chains.convex import BOX, WEDGE, Frame, Polygons
from explorer.core.risk.chains.inversion import NODES, Series, Table, matching_rate
from explorer.core.risk.chains.refinement import Attempt, Refinement, neighbours, whole_profile
from explorer.core.risk.laws import Law
from explorer.core.types import Floats

MAX_VERTICES = 80
_FRAMES: dict[type, Frame] = {Square: BOX, Triangle: WEDGE}
_FINENESS = (0.8, 1.0, 1.4, 2.0, 2.8, 4.0)


def hull_law(distribution: Distribution, n: int, k: int) -> Law | None:
    """The law of V given K = k, to 1e-5. None for other shapes, or a k too rare to resolve.

    >>> from explorer.core.clouds import distribution
    >>> round(float(hull_law(distribution("square"), 20, 7).ppf(0.95)), 4)
    0.5219
    """
    frame = _frame(distribution)
    if frame is None or not 3 <= k <= min(n, MAX_VERTICES):
        return None
    return _shared(frame, n, neighbours(k, 3, n)).law(k)


def hull_profile(distribution: Distribution, n: int) -> Floats | None:
    """P(K = k) at index k, to 1e-5, up to the last size that matters. None for other shapes."""
    frame = _frame(distribution)
    if frame is None or n < 3:
        return None
    usual = int(np.clip(2 / 3 * frame.sides * np.log(n), 3, n))
    possible = range(3, min(n, MAX_VERTICES) + 1)
    return whole_profile(
        lambda k: _shared(frame, n, neighbours(k, 3, n)), usual, possible, _Hulls.tolerance
    )


def _frame(distribution: Distribution) -> Frame | None:
    while isinstance(distribution, Affine):
        distribution = distribution.base
    return _FRAMES.get(type(distribution))


class _Hulls(Refinement):
    """Every grid converges faster than any power, so the round before bounds a round's error."""

    tolerance = 1e-5

    def __init__(self, frame: Frame, n: int, sizes: range) -> None:
        super().__init__(n, sizes)
        self._frame, self._ladder = frame, map(self._tables, _FINENESS)
        self._last: list[Table] = []

    def _next_round(self, error: float | None) -> list[Attempt]:
        rough = self._last or next(self._ladder)
        self._last = next(self._ladder, [])
        return self._attempts(self._last, [(rough, 1)])

    def _tables(self, fineness: float) -> list[Table]:
        transform = Polygons(self._frame, self.n, self.sizes, fineness).transform
        rate = matching_rate(transform, self.n, self.sizes)
        series = Series.fitted(transform, self.n, self.sizes, rate)
        logs = series.terms(transform, 1e-4 / fineness**4, most=int(20 * fineness**1.5))
        return [self._with_frame(table) for table in series.tables(logs)]

    def _with_frame(self, missed: Table) -> Table:
        """1 - V is the frame's area times the hull's share of it, so their logarithms add."""
        rates = self.n - np.array(self._frame.shortfalls)
        start = -np.log1p(-missed.risks[0])
        end = min(-np.log1p(-min(missed.risks[-1], 1 - 1e-9)), start + 40 / np.sqrt(self.n))
        logs = np.linspace(start, end + 20 / rates.min(), 2 * NODES + 1)
        risks = -np.expm1(-logs)
        masses = np.diff(np.interp(risks, missed.risks, missed.below))
        frequencies = 2 * np.pi * np.fft.rfftfreq(len(masses), logs[1] - logs[0])
        blur = np.prod(rates / (rates + 1j * frequencies[:, None]), axis=1)
        below = np.append(0, np.cumsum(np.fft.irfft(np.fft.rfft(masses) * blur)))
        last = np.searchsorted(risks, 1 - 1e-9)
        log_chance = missed.log_chance - np.log(self._frame.total(self.n))
        return Table(risks[:last], below[:last], log_chance)


_shared = lru_cache(maxsize=128)(_Hulls)
