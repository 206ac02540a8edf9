"""The law of the convex hull's risk in a uniform square or triangle, or an affine image of one."""

from functools import lru_cache

import numpy as np

from explorer.core.assumptions import Source
from explorer.core.clouds.base import Affine
from explorer.core.clouds.uniform import Square, Triangle
from explorer.core.risk.chains.convex import BOX, WEDGE, Frame, HullTransform
from explorer.core.risk.chains.inversion import RiskTable, Series, matching_rate
from explorer.core.risk.chains.refinement import MAX_COUNT, Attempt, Refinement, neighbours
from explorer.core.risk.laws import Law
from explorer.core.risk.tabulated import NODES

# A hull with more has a chance below 1e-20.
MAX_VERTICES = 80
HULL_ERROR = 1e-5
_FRAMES: dict[type, Frame] = {Square: BOX, Triangle: WEDGE}
_FINENESS = (0.8, 1.0, 1.4, 2.0, 2.8, 4.0)


def hull_law(distribution: Source, n: int, k: int) -> Law | None:
    """The law of V given K = k, to 1e-5. None for other shapes, or a k too rare to resolve.

    >>> from explorer.core.clouds import distribution
    >>> round(float(hull_law(distribution("square"), 20, 7).ppf(0.95)), 4)
    0.5219
    """
    frame = frame_of(distribution)
    if frame is None or not 3 <= k <= min(n, MAX_VERTICES) or n > MAX_COUNT:
        return None
    return _shared(frame, n, neighbours(k, 3, n)).law(k)


def hull_chance(distribution: Source, n: int, k: int) -> float | None:
    """P(K = k), to 1e-5. None for other shapes."""
    frame = frame_of(distribution)
    if frame is None or n > MAX_COUNT:
        return None
    if n <= 3 or not 3 <= k <= min(n, MAX_VERTICES):
        return float(k == n <= 3)
    return _shared(frame, n, neighbours(k, 3, n)).chance(k)


def frame_of(distribution: Source) -> Frame | None:
    while isinstance(distribution, Affine):
        distribution = distribution.base
    return _FRAMES.get(type(distribution))


class _Hulls(Refinement):
    """Every grid converges faster than any power, so the round before bounds a round's error."""

    tolerance = HULL_ERROR

    def __init__(self, frame: Frame, n: int, sizes: range) -> None:
        super().__init__(n, sizes)
        self._frame = frame
        self._known: dict[float, list[RiskTable]] = {}

    def _next_round(self, errors: list[float]) -> list[Attempt]:
        pair = _FINENESS[len(errors) :][:2]
        if len(pair) < 2:
            return []
        rough, fine = (self._known.get(fineness) or self._tables(fineness) for fineness in pair)
        self._known = {pair[1]: fine}
        return self._attempts(fine, [(rough, 1)])

    def _tables(self, fineness: float) -> list[RiskTable]:
        transform = HullTransform(self._frame, self.n, self.sizes, fineness).transform
        rate = matching_rate(transform, self.n, self.sizes)
        series = Series.fitted(transform, self.n, self.sizes, rate)
        logs = series.terms(transform, 1e-4 / fineness**4, most=int(20 * fineness**1.5))
        # The law of so few points has edges both inside and at 1.
        tables = series.tables(logs, has_many_edges=self.n <= 4)
        return list(map(self._with_frame, tables))

    def _with_frame(self, missed: RiskTable) -> RiskTable:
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
        return RiskTable(risks[:last], below[:last], log_chance)


_shared = lru_cache(maxsize=128)(_Hulls)
