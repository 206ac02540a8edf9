"""Exact membership for many candidates: bounds on F settle most, and the votes settle the rest."""

import numpy as np

from explorer.core.fullcp.contest import kth_largest
from explorer.core.fullcp.grids import grid_bounds
from explorer.core.fullcp.thresholds import FIRST_GRID, Thresholds
from explorer.core.fullcp.votes import count_votes, near
from explorer.core.types import Bools, Floats, Ints, Progress

# Under this many points, a candidate's votes cost about as little as its bounds.
_SMALL_CLOUD = 64
# A round costs about this many candidates' votes for each line of its grid.
_ROUND_COST = 8
# Far above the rounding of a vote, so that no tie is settled by bounds.
_SLACK = 1e-9


def accepts(thresholds: Thresholds, candidates: Floats, k: int, progress: Progress) -> Bools:
    """Whether each candidate gets k votes."""
    size = thresholds.score.size
    if not 0 < k <= size:
        return np.full(len(candidates), k == 0)
    if not thresholds.has_grid or size < _SMALL_CLOUD or len(candidates) < _ROUND_COST * FIRST_GRID:
        return count_votes(thresholds, candidates, k, progress) >= k
    accepted, left = _screened(thresholds, near(thresholds.score, candidates), k, progress)
    distinct, copies = np.unique(candidates[left], axis=0, return_inverse=True)
    accepted[left] = (count_votes(thresholds, distinct, k, progress) >= k)[copies]
    return accepted


def _screened(thresholds: Thresholds, at: Floats, k: int, progress: Progress) -> tuple[Bools, Ints]:
    """The candidates that are surely accepted, and the rows of those still in doubt.

    Point j votes if F(t) <= d_j, and cannot if F(t) > d_j + (|t| + |y_j|)^power.
    """
    score = thresholds.score
    radii, site_radii = np.linalg.norm(at, axis=1), np.linalg.norm(score.columns, axis=0)
    accepted, left, lines = np.zeros(len(at), dtype=bool), np.arange(len(at)), FIRST_GRID
    floor, ceiling = 0.0, np.inf
    while len(left) >= _ROUND_COST * lines:
        progress(1 - len(left) / len(at))
        own = (radii[left].max() + _SLACK + site_radii) ** score.power
        if lines > FIRST_GRID:
            deciding = (thresholds.high + own >= floor) & (thresholds.low <= ceiling)
            thresholds.tighten(np.flatnonzero(deciding), lines)
        floor = (1 - _SLACK) * float(kth_largest(thresholds.low, k))
        ceiling = (1 + _SLACK) * float(kth_largest(thresholds.high + own, k))
        bounds = grid_bounds(score, at[left].T, lines, len(left))
        if bounds is None:
            break
        low, high = bounds
        accepted[left[high <= floor]] = True
        left, lines = left[(high > floor) & (low <= ceiling)], 2 * lines
    return accepted, left
