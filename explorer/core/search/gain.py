"""The hypervolume that more random trials should add.

Scores here are distances beyond the reference point, so larger is better and the reference is 0.
"""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.types import Floats

# The share of searches whose gain the range is meant to hold.
RANGE_LEVEL = 0.8
# Past this relative variance, a gamma law's upper quantile would fall as the doubt grows.
_MOST_VARIANCE = 3.0


@dataclass(frozen=True, eq=False)
class Cover:
    """`alone` holds the area that only each trial dominates, and `twice` what exactly two do."""

    count: int
    alone: Floats
    twice: float

    @classmethod
    def of(cls, scores: Floats) -> "Cover":
        """
        >>> cover = Cover.of(np.array([(3.0, 1), (1, 3), (0.5, 0.5)]))
        >>> cover.alone.tolist(), cover.twice
        ([2.0, 2.0], 0.75)
        """
        x, y = scores[np.argsort(-scores[:, 0])].T
        widths = x - np.append(x[1:], 0)
        # The highest, second and third highest trial at or beyond each x.
        heights = [np.maximum.accumulate(y)]
        for _ in range(2):
            heights.append(np.maximum.accumulate(np.minimum(y, np.append(0, heights[-1][:-1]))))
        first, second, third = heights
        owners = np.cumsum(np.diff(first, prepend=0) > 0)
        alone = np.bincount(owners, widths * (first - second)).astype(float)
        return cls(len(scores), alone[alone > 0], float(widths @ (second - third)))

    def gain(self, more: int) -> float:
        """Chao's extrapolation for incidence data, with pieces of area as the species."""
        n, once = self.count, float(self.alone.sum())
        # The chance that one trial finds a given piece of the area that none has found.
        rate = self.twice / (self.twice + (n - 1) * once / 2)
        if rate == 0:
            return more * once / n
        return once / n * (1 - rate) / rate * -math.expm1(more * math.log1p(-rate))

    def gain_range(self, more: int) -> tuple[float, float]:
        """Gamma quantiles, since both the gain and its estimate are sums of a few pieces.

        The upper end supposes that the gain per trial does not fall, as the estimate runs low.
        """
        n, once = self.count, float(self.alone.sum())
        pieces = 1 / float(np.square(self.alone / once).sum())
        variance = min((1 + n / more) / pieces, _MOST_VARIANCE)
        tail = (1 - RANGE_LEVEL) / 2
        low, high = scipy.special.gammaincinv(1 / variance, [tail, 1 - tail]) * variance
        no_gain = (n / (n + more)) ** pieces
        return 0.0 if no_gain > tail else float(low) * self.gain(more), float(
            high
        ) * more * once / n
