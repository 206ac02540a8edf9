"""Patterns in a cloud that weaken a guarantee or hide half of the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import as_points
from explorer.core.quantity import rounded
from explorer.core.types import Floats

AXES = ("the horizontal axis", "the vertical axis")
UNEQUAL_RATIO = 10
# Shuffled rows pass this many standard errors in fewer than one cloud in a thousand.
ORDER_SIGMAS = 3.6
# In a long file, a weaker correlation can be significant and still do no harm.
ORDER_CORRELATION = 0.1
ORDER_PAIRS = 5_000


@dataclass(frozen=True)
class Notice:
    """`text` may name an axis, in the words that its caller gave."""

    kind: Literal["order", "axes", "ties"]
    title: str
    text: str


def notices(points: ArrayLike, names: Sequence[str] = AXES) -> tuple[Notice, ...]:
    """Every notice that the cloud earns, the gravest first.

    >>> [notice.kind for notice in notices([(0, 0), (1, 5000), (1, 2000)])]
    ['axes', 'ties']
    """
    cloud = as_points(points)
    found = (order_notice(cloud), axes_notice(cloud, names), ties_notice(cloud, names))
    return tuple(notice for notice in found if notice)


def has_ties(cloud: Floats) -> bool:
    return any(map(_repeats, cloud.T))


def _repeats(values: Floats) -> int:
    return int(np.count_nonzero(np.diff(np.sort(values)) == 0))


def ties_notice(cloud: Floats, names: Sequence[str] = AXES) -> Notice | None:
    repeats = list(map(_repeats, cloud.T))
    if not any(repeats):
        return None
    axis = int(np.argmax(repeats))
    return Notice(
        "ties",
        "Tied values",
        f"On {names[axis]}, {repeats[axis]:,} of {len(cloud):,} points repeat an earlier "
        "value. Upper bounds and FullCP coverage still hold, and a repeated boundary point counts "
        "once. Exact laws and lower bounds need data without ties.",
    )


def order_notice(cloud: Floats) -> Notice | None:
    pairs = min(len(cloud) - 1, ORDER_PAIRS)
    if pairs < ORDER_SIGMAS**2:
        return None
    rows = np.linspace(0, len(cloud) - 2, pairs).round().astype(np.intp)
    correlations = [_rank_correlation(values[rows], values[rows + 1]) for values in cloud.T]
    strongest = max(correlations, key=abs)
    if abs(strongest) < max(ORDER_CORRELATION, ORDER_SIGMAS / math.sqrt(pairs)):
        return None
    return Notice(
        "order",
        "Row order carries a pattern",
        f"Each row predicts the next (rank correlation {strongest:.2f}), as in a time series or a "
        "sorted table. Exchangeability is in doubt, and every guarantee rests on it. Sorting a "
        "random sample does no harm; shuffling a time series cures nothing.",
    )


def axes_notice(cloud: Floats, names: Sequence[str] = AXES) -> Notice | None:
    widths = spreads(cloud)
    narrow, wide = float(widths.min()), float(widths.max())
    if len(cloud) < 3 or narrow == 0 or wide < UNEQUAL_RATIO * narrow:
        return None
    return Notice(
        "axes",
        "Unequal axes",
        f"The spread of {names[int(widths.argmax())]} is {rounded(wide / narrow, 2)} times the "
        "other, so FullCP's Euclidean score sees little else. Whitening gives both a say, "
        "and keeps the guarantee. The staircase and the hull do not depend on scale.",
    )


def spreads(cloud: Floats) -> Floats:
    """Each axis's mean distance from its median, which is 0 only for a constant axis."""
    if not len(cloud):
        return np.zeros(2)
    return np.array([np.abs(values - np.median(values)).mean() for values in cloud.T])


def _rank_correlation(first: Floats, second: Floats) -> float:
    a, b = centred_ranks(first), centred_ranks(second)
    norm = math.sqrt((a @ a) * (b @ b))
    return float(a @ b) / norm if norm else 0.0


def centred_ranks(values: Floats) -> Floats:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2 - len(values) / 2)[inverse]
