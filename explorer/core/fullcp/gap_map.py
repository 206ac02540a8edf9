"""One cloud's gap to convexity over a grid of powers and vote counts."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from explorer.core.fullcp.region import fullcp
from explorer.core.ranks import vote_rank
from explorer.core.types import Floats, Progress, no_progress

_POWERS = (1.0, 1.1, 1.25, 1.5, 1.75, 1.9, 2.0, 3.0)
_LEVELS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9)


@dataclass(frozen=True, eq=False)
class GapMap:
    """`low[row, column]` and `high` bracket the gap at ranks[row] and powers[column].

    The region is nonconvex, with a witness, wherever `low` is above 0.
    """

    powers: tuple[float, ...]
    ranks: tuple[int, ...]
    low: Floats
    high: Floats


def gap_map(points: Floats, power: float | None = None, progress: Progress = no_progress) -> GapMap:
    """For two or more points, at one power or several. A large cloud gets a coarser map."""
    m = len(points)
    stride, resolution = (1, 1e-5) if m <= 500 else (2, 1e-4) if m <= 20_000 else (3, 1e-3)
    powers = _POWERS[::stride] if power is None else (power,)
    wanted = range(1, m + 1) if m <= len(_LEVELS) else (vote_rank(m, q) for q in _LEVELS[::stride])
    ranks = tuple(sorted({max(k, 1) for k in wanted}))
    gaps = np.zeros((2, len(ranks), len(powers)))
    for column, each in enumerate(powers):
        region = fullcp(points, power=each)
        for row, k in enumerate(ranks):
            progress((column + row / len(ranks)) / len(powers))
            gaps[:, row, column] = region.with_rank(k).convexity(resolution).gap
    return GapMap(powers, ranks, *gaps)


def level_for_rank(m: int, k: int) -> float:
    """The shortest decimal epsilon that needs k votes of m, for 0 <= k <= m.

    >>> level_for_rank(20, 3), level_for_rank(2, 1)
    (0.15, 0.34)
    """
    levels = (-(-k * 10**digits // (m + 1)) / 10**digits for digits in count(2))
    return next(level for level in levels if vote_rank(m, level) == k)
