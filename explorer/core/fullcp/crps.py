"""The FullCP set on a line at power 1, where the score is the CRPS, in closed form."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import as_points
from explorer.core.ranks import vote_rank
from explorer.core.types import Floats


def crps_interval(values: ArrayLike, epsilon: float = 0.1) -> tuple[float, float]:
    """The values that the CRPS conformal test accepts, in O(m log m).

    With too few values it is the whole line. At epsilon 1 it is empty, given as (inf, -inf).

    Parameters
    ----------
    values : a flat sequence of numbers.
    epsilon : the share of new values that may be missed, on average over samples.

    Returns
    -------
    The two ends of the interval.

    >>> crps_interval([0, 1, 3, 7], epsilon=0.4)
    (-0.3333333333333333, 7.0)
    """
    sample = as_points(values, dims=1, name="values")[:, 0]
    return interval_for_rank(sample, vote_rank(len(sample), epsilon))


def interval_for_rank(values: Floats, k: int) -> tuple[float, float]:
    if k > len(values):
        return math.inf, -math.inf
    if k == 0 or len(values) == 1:
        return -math.inf, math.inf
    ordered = np.sort(values)
    return 0.0 - _right_end(-ordered[::-1], k), _right_end(ordered, k)


def median_set(values: Floats) -> tuple[float, float]:
    """The minimisers of F, which lie in the interval at every level."""
    ordered = np.sort(values)
    return float(ordered[(len(values) - 1) // 2]), float(ordered[len(values) // 2])


def _right_end(ordered: Floats, k: int) -> float:
    """Point j votes for t >= y_j while H(t) <= H(y_j), where H(t) = F(t) - t is convex and
    piecewise linear. So the end is the last root of H = the k-th largest H(y_j)."""
    m = len(ordered)
    slopes = 2 * np.arange(1, m + 1) - m - 1
    bottom = (m + 1) // 2
    rises = slopes[:-1] * np.diff(ordered)
    # Summed outward from the minimum, nothing cancels.
    right = np.concatenate([[0], np.cumsum(rises[bottom:])])
    heights = np.concatenate([np.cumsum(-rises[:bottom][::-1]), right])
    level = np.partition(heights, m - k)[m - k]
    piece = int(np.searchsorted(right, level, side="right")) - 1
    return float(ordered[bottom + piece] + (level - right[piece]) / slopes[bottom + piece])
