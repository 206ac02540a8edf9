"""The few comparisons that can decide the boundary, with thresholds widened for rounding."""

from dataclasses import dataclass

import numpy as np

from explorer.core.fullcp.score import ROUNDING, Score, distance_powers, planar_terms
from explorer.core.fullcp.thresholds import FIRST_GRID, Thresholds
from explorer.core.types import Bools, Floats

# Caps the anchors at a few thousand when thresholds nearly tie.
_FINEST_GRID = 400


def kth_largest(values: Floats, k: int) -> Floats:
    """Along the last axis."""
    place = values.shape[-1] - k
    return np.partition(values, place, axis=-1)[..., place]


@dataclass(frozen=True, eq=False)
class Contest:
    """The region holds every t with G_j(t) <= low_j for `rank` contenders, and lies within
    `reach` of the centre and where G_j(t) <= high_j for `rank` contenders.

    Without `sites`, one comparison G = F stands for them all. `depth` is low_j - G_j(center), at
    least 0, and `central` says which sets hold the centre. `margin` is relative rounding.
    """

    score: Score
    center: Floats
    sites: Floats | None
    low: Floats
    high: Floats
    depth: Floats
    central: Bools
    rank: int
    reach: float
    margin: float

    @property
    def size(self) -> int:
        return len(self.low)

    @property
    def is_convex(self) -> bool:
        """Whether every contender must vote: the region is then an intersection of convex sets."""
        return self.sites is not None and self.rank == self.size

    def tangents(self, x: Floats, y: Floats, planes: Floats) -> tuple[Floats, Floats, Floats]:
        """G_j and its gradient, a row a point, from those of F at the same points."""
        total, slope_x, slope_y = planes[:, :, None]
        if self.sites is None:
            return total, slope_x, slope_y
        dx, dy = x[:, None] - self.sites[0], y[:, None] - self.sites[1]
        terms, weights = planar_terms(dx, dy, self.score.power)
        weights *= self.score.power
        return total - terms, slope_x - weights * dx, slope_y - weights * dy


def contest(thresholds: Thresholds, k: int, tol: float) -> Contest:
    """Drop the comparisons that always or never matter, tightening the thresholds of the rest
    until their doubt moves the boundary by about tol / 4 of its radius."""
    score, center = thresholds.score, thresholds.center
    m, power = score.size, score.power
    own = distance_powers(center[None], score.columns, power)[0]
    least = float(own.sum())
    distances = own ** (1 / power)

    margin = ROUNDING * 2 ** (power + 2) + score.tie
    # Vertices are rounded to the user's floats, and (G_j / m)^(1 / power) is 1-Lipschitz.
    jitter = min(score.grain / (least / m) ** (1 / power), 1)
    shrink, grow = (1 - margin) * (1 - jitter) ** power, (1 + margin) * (1 + jitter) ** power

    left, lines, reach = np.arange(m), FIRST_GRID, np.inf
    while True:
        low, high = thresholds.low[left] * shrink, thresholds.high[left] * grow
        balls = score.ball_radii(center, score.columns.take(left, axis=1), high)
        reach = min(reach, 1.001 * float(kth_largest(balls, k)))
        # Within reach, point j votes while F(t) is under a level between these two.
        lowest = low + np.maximum(distances[left] - reach, 0) ** power * (1 - margin)
        highest = high + (distances[left] + reach) ** power * (1 + margin)
        floor, ceiling = float(kth_largest(lowest, k)), float(kth_largest(highest, k))
        allowance = tol / 4 * (floor - least)
        if ceiling - floor <= allowance:
            low, high = np.array([floor]), np.array([ceiling])
            return Contest(score, center, None, low, high, low - least, low > 0, 1, reach, margin)
        always = lowest > ceiling
        kept = ~always & (highest >= floor)
        k, left = k - int(np.count_nonzero(always)), left[kept]
        doubt = thresholds.high[left] - thresholds.low[left]
        loose = left[doubt > max(allowance / 2, (grow - shrink) * least)]
        lines *= 2
        if not len(loose) or lines > _FINEST_GRID:
            break
        thresholds.tighten(loose, lines)

    at_center = least - own[left]
    central = thresholds.low[left] >= at_center - ROUNDING / 2 * least
    low, high = low[kept], high[kept]
    depth = np.maximum(low - at_center, 0)
    sites = score.columns[:, left]
    return Contest(score, center, sites, low, high, depth, central, k, reach, margin)
