"""Exact votes: point j votes for t when F(t) - |t - y_j|^power <= d_j, and a tie is a vote."""

from collections.abc import Iterator

import numpy as np

from explorer.core.checks import InputError
from explorer.core.fullcp.score import ROUNDING, Score, blocks, distance_powers
from explorer.core.fullcp.thresholds import FIRST_GRID, Thresholds
from explorer.core.types import Floats, Ints, Progress, no_progress

# Above two dimensions, nothing spares the m^2 distances. So many points take a few seconds.
MOST_IN_SPACE = 30_000


def count_votes(
    thresholds: Thresholds,
    candidates: Floats,
    enough: int | None = None,
    progress: Progress = no_progress,
) -> Ints:
    """The votes for each candidate, at O(m) each once the thresholds in doubt are known.

    With `enough`, a count is only sure to be on the right side of that number.
    """
    score = thresholds.score
    if len(score.columns) > 2 and score.size > MOST_IN_SPACE:
        raise InputError(
            f"In {len(score.columns)} dimensions, votes compare every pair of points, so they take "
            f"up to {MOST_IN_SPACE:,} points, not {score.size:,}. Use a random subset of the rows."
        )
    at = near(score, candidates)
    counts = np.zeros(len(at), dtype=np.intp)
    pending, lines = np.arange(len(at)), FIRST_GRID
    while len(pending):
        low, high = thresholds.low * (1 + score.tie), thresholds.high * (1 + score.tie)
        all_known = np.array_equal(low, high)
        open_voters = np.zeros(score.size, dtype=bool)
        undecided = np.zeros(len(pending), dtype=bool)
        for rows, sides in _left_sides(score, at[pending]):
            sure = sides <= low
            counts[pending[rows]] = fewest = np.count_nonzero(sure, axis=1)
            if not all_known:
                doubtful = (sides <= high) & ~sure
                most = fewest + np.count_nonzero(doubtful, axis=1)
                undecided[rows] = (
                    most > fewest if enough is None else (fewest < enough) & (most >= enough)
                )
                open_voters |= doubtful[undecided[rows]].any(axis=0)
            progress(min(rows.stop / len(pending), 1))
        pending = pending[undecided]
        if len(pending):
            # Another round costs a pass over the pending candidates, so it must be worth that.
            lines = max(2 * lines, len(pending) // 4)
            thresholds.tighten(np.flatnonzero(open_voters), lines, progress)
    return counts


def margins(score: Score, candidate: Floats, voters: Ints) -> Floats:
    """d_j - G_j(t) in the user's units, with ties at exactly 0."""
    scale = max(score.scale, float(np.abs(candidate - score.origin).max()))
    wide = Score(score.columns * (score.scale / scale), score.origin, scale, score.power)
    at, sites = wide.local(candidate)[None], wide.columns[:, voters]
    total, limits = wide.totals(at), wide.totals(sites.T)
    room = limits - total + distance_powers(at, sites, score.power)[0]
    tied = np.abs(room) <= ROUNDING * total + score.tie * limits
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(tied, 0, room * np.float64(scale) ** score.power)


def near(score: Score, candidates: Floats) -> Floats:
    """Local candidates. Beyond the cloud's diameter all fare alike, so none need overflow."""
    far = 8 * np.sqrt(len(score.columns)) * score.scale
    return np.clip(candidates - score.origin, -far, far) / score.scale


def _left_sides(score: Score, at: Floats) -> Iterator[tuple[slice, Floats]]:
    """G_j(t) for blocks of candidates, less its rounding error."""
    for rows in blocks(len(at), score.size):
        terms = distance_powers(at[rows], score.columns, score.power)
        totals = (1 - ROUNDING) * terms.sum(axis=1, keepdims=True)
        yield rows, np.subtract(totals, terms, out=terms)
