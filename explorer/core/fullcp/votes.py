"""Exact votes: point j votes for t when F(t) - |t - y_j|^power <= d_j, and a tie is a vote."""

from collections.abc import Iterator

import numpy as np

from explorer.core.fullcp.score import ROUNDING, Score, blocks, distance_powers
from explorer.core.fullcp.thresholds import FIRST_GRID, Thresholds
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress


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
    at = _near(score, candidates)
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


def ballot(thresholds: Thresholds, candidates: Floats, voters: Ints) -> tuple[Floats, Bools]:
    """These voters' margins d_j - G_j(t) in local units, a row a candidate, and who votes."""
    score = thresholds.score
    thresholds.settle(voters)
    at, limits = score.local(candidates), thresholds.low[voters]
    totals = score.totals(at)[:, None]
    margins = limits - totals + distance_powers(at, score.columns[:, voters], score.power)
    slack = ROUNDING * totals + score.tie * limits
    return np.where(np.abs(margins) <= slack, 0, margins), margins >= -slack


def _near(score: Score, candidates: Floats) -> Floats:
    """Local candidates. Beyond the cloud's diameter all fare alike, so none need overflow."""
    far = 8 * np.sqrt(len(score.columns)) * score.scale
    return np.clip(candidates - score.origin, -far, far) / score.scale


def _left_sides(score: Score, at: Floats) -> Iterator[tuple[slice, Floats]]:
    """G_j(t) for blocks of candidates, less its rounding error."""
    for rows in blocks(len(at), score.size):
        terms = distance_powers(at[rows], score.columns, score.power)
        totals = (1 - ROUNDING) * terms.sum(axis=1, keepdims=True)
        yield rows, np.subtract(totals, terms, out=terms)
