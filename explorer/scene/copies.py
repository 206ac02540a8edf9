"""Finding the rows of a second file that are copies of the fitted ones.

Honest files of rounded values share rows too, so each test asks whether chance could explain it.
"""

import math

import numpy as np
from scipy.special import bdtrc

from explorer.core.plane import as_complex
from explorer.core.types import Floats, Ints

# How often each test may take an honest i.i.d. file for a copy.
_FALSE_ALARM = 1e-3 / 3
_LONGEST_RUN = 64
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


def copied_rows(fitted: Floats, fresh: Floats) -> int:
    """At least how many rows the files share beyond chance, or 0."""
    pooled = as_complex(np.vstack([fitted, fresh]))
    _, values, counts = np.unique(pooled, return_inverse=True, return_counts=True)
    old, new = values[: len(fitted)], values[len(fitted) :]
    in_old = np.bincount(old, minlength=len(counts))
    in_new = counts - in_old
    # Sorting puts equal values in the same order in any two files.
    ordered = _is_sorted(fitted) and _is_sorted(fresh)
    return max(
        _contained(in_new, in_old),
        _contained(in_old, in_new),
        _paired(in_old, in_new),
        0 if ordered else _in_runs(old, new, counts),
    )


def _contained(part: Ints, whole: Ints) -> int:
    """All of one file is in the other, although values that occur only once fall on both sides."""
    if (part > whole).any():
        return 0
    size, singles = int(part.sum()), np.count_nonzero(part + whole == 1)
    chance = (1 - size / max(size + whole.sum(), 1)) ** singles
    return size if chance < _FALSE_ALARM or np.array_equal(part, whole) else 0


def _paired(in_old: Ints, in_new: Ints) -> int:
    """A value that occurs twice would often have both copies in one file."""
    twice = in_old + in_new == 2
    across = int(np.count_nonzero(twice & (in_old == 1)))
    n, m = int(in_old.sum()), int(in_new.sum())
    chance = 2 * n * m / max((n + m) * (n + m - 1), 1)
    return across if across and bdtrc(across - 1, twice.sum(), chance) < _FALSE_ALARM else 0


def _in_runs(old: Ints, new: Ints, counts: Ints) -> int:
    """Rows in a stretch that both files have in the same order, and that is too long for chance."""
    pairs = len(old) * len(new)
    alike = float(((counts / counts.sum()) ** 2).sum())
    if not pairs or alike == 1:
        return 0
    length = math.ceil(math.log(_FALSE_ALARM / pairs) / math.log(alike))
    if length > min(len(old), len(new), _LONGEST_RUN):
        return 0
    starts = np.isin(_stretches(new, length), _stretches(old, length))
    return int(np.count_nonzero(np.convolve(starts, np.ones(length))))


def _stretches(values: Ints, length: int) -> np.ndarray:
    """A hash of each stretch of rows."""
    hashes = np.zeros(len(values) - length + 1, np.uint64)
    for offset in range(length):
        hashes = hashes * _HASH_BASE + values[offset : offset + len(hashes)].astype(np.uint64)
    return hashes


def _is_sorted(points: Floats) -> bool:
    steps = np.diff(points, axis=0)
    return bool(((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)).any())
