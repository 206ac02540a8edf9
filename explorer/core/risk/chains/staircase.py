"""The law of the Pareto staircase's risk under any distribution, from its distribution function."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.clouds.base import Affine
from explorer.core.lazy import lazy
from explorer.core.risk.chains.cells import NOISE, Cells, Copula
from explorer.core.risk.chains.inversion import RiskTable, Series
from explorer.core.risk.chains.layout import ChainLayout, find_layout
from explorer.core.risk.chains.one_corner import chances_below, likely_risks
from explorer.core.risk.chains.refinement import MAX_COUNT, Attempt, Refinement, neighbours
from explorer.core.risk.chains.sweep import DEEPEST, Sweep
from explorer.core.risk.laws import Law
from explorer.core.types import Ints

# Longer staircases need grids that take more than a few seconds.
MAX_CORNERS = 143
STAIRCASE_ERROR = 1e-4
Sense = tuple[str, str]
# What each grid gave, and how such a result becomes a table for each size.
_Results = tuple[Any, Callable[[Any], list[RiskTable]]]


def staircase_law(distribution: Distribution, sense: Sense, n: int, k: int) -> Law | None:
    """The law of V given K = k, to 1e-4. None for a k that is too large, or too rare to resolve.

    >>> from explorer.core.clouds import distribution
    >>> round(float(staircase_law(distribution("disc"), ("max", "max"), 20, 5).ppf(0.95)), 4)
    0.3298
    """
    if not 1 <= k <= min(n, MAX_CORNERS) or n > MAX_COUNT:
        return None
    return _refinement(distribution, sense, n, k).law(k)


def staircase_chance(distribution: Distribution, sense: Sense, n: int, k: int) -> float | None:
    """P(K = k), to 1e-4. None for a k that is too large."""
    if not 1 <= k <= n:
        return 0.0
    if k > MAX_CORNERS or n > MAX_COUNT:
        return None
    return _refinement(distribution, sense, n, k).chance(k)


def _refinement(distribution: Distribution, sense: Sense, n: int, k: int) -> Refinement:
    # Scaling an axis changes no staircase.
    while isinstance(distribution, Affine) and (np.sign(distribution.matrix) == np.eye(2)).all():
        distribution = distribution.base
    return _shared(distribution, tuple(sense), n, neighbours(k, 1, n))


_copula = lru_cache(maxsize=32)(Copula)


class _Staircases(Refinement):
    """The midpoint rule errs by the square of a cell's width, so coarser grids correct a fine one.

    Doing the same without the finest grid shows how far the correction can be trusted.
    """

    tolerance = STAIRCASE_ERROR

    def __init__(self, distribution: Distribution, sense: Sense, n: int, sizes: range) -> None:
        super().__init__(n, sizes)
        self._distribution, self._sense = distribution, sense
        # With few corners V takes few values, and the coarsest grid would only add noise.
        self._strides = np.arange(1, 4 if sizes[0] < 4 else 5)

    @lazy
    def _layout(self) -> ChainLayout:
        return find_layout(_copula(self._distribution, self._sense), self.n, self.sizes)

    def _count(self, errors: list[float]) -> int | None:
        """So many cells a side should meet the tolerance. None once the finest grid is spent."""
        largest = int(self.sizes[-1])
        count, finest = 80 + 3 * largest, 900 if largest == 1 else min(450 + 14 * largest, 1700)
        for error in errors:
            if count == finest:
                return None
            growth = np.clip(1.12 * (error / self.tolerance) ** 0.31, 1.3, 4.5)
            # Two rounds near the limit would cost more than one at it.
            count = int(growth * count) if 1.3 * growth * count < finest else finest
        return count

    def _next_round(self, errors: list[float]) -> list[Attempt]:
        if (count := self._count(errors)) is None:
            return []
        copula = _copula(self._distribution, self._sense)
        cells = self._layout.cells(copula, count, margin=len(self._strides) + 1)
        grids = [cells.merged(stride) for stride in self._strides.tolist()]
        # Where rounding in the distribution function matters, more of it changes the result.
        grids.append(grids[-1].floored(3 * NOISE))
        results, tables = self._one_corner(grids) if self.sizes[0] == 1 else self._sweeps(grids)
        *plain, blunted = results
        best = _extrapolated(plain[:-1], self._strides[:-1])
        # The shares were set against far finer grids, as a rim makes the convergence uneven.
        doubts = [
            (_extrapolated(plain[1:], self._strides[1:]), 0.3 if len(plain) > 3 else 0.4),
            (plain[0], 0.005),
            (best + blunted - plain[-1], 0.5),
        ]
        if len(plain) > 3:
            doubts.append((_extrapolated(plain[:2], self._strides[:2]), 1))
        if self.sizes[0] > 1:
            doubts.append((best[: len(best) * 5 // 6], 1))
        return self._attempts(tables(best), [(tables(rough), share) for rough, share in doubts])

    def _sweeps(self, grids: list[Cells]) -> _Results:
        sweeps = [Sweep(grid, self.sizes, self._layout.windows(grid.edges)) for grid in grids]
        series = Series.fitted(sweeps[1].transform, self.n, self.sizes, self._layout.rate)
        if series.rate * (series.starts[0] + series.period) > DEEPEST:
            raise FloatingPointError("These staircases lie too deep.")
        rounds = len(self._rounds)
        single = sweeps[-2].suits_single(series.rate)
        finest, *coarser = (partial(sweep.transform, single=single) for sweep in sweeps)
        first = series.terms(finest, 3e-4 / 20**rounds, most=24 + 8 * rounds)
        points = series.points(0, len(first))
        # Logarithms let extrapolation undo a coarse grid's shift of the mean exactly.
        changes = np.array([first] + [transform(points) for transform in coarser]) - first
        return first + changes.real + 1j * np.unwrap(changes.imag, axis=1), series.tables

    def _one_corner(self, grids: list[Cells]) -> _Results:
        risks = likely_risks(grids[0], self.n)
        results = np.array([chances_below(grid, self.n, risks) for grid in grids])
        return results, lambda chances: [RiskTable.scaled(risks, chances)]


_shared = lru_cache(maxsize=128)(_Staircases)


def _extrapolated(results: list[Any], strides: Ints) -> Any:
    """Richardson's combination, which cancels errors in the even powers of the stride."""
    powers = np.vander(strides**2.0, increasing=True).T
    return np.tensordot(np.linalg.solve(powers, np.eye(len(strides))[0]), results, 1)
