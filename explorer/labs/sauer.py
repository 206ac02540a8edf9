"""Sauer's count, which both the VC and the algorithm-design labs rest on."""

import math


def sauer_bound(dimension: int, count: int) -> int:
    """The most subsets that a family of that VC dimension can cut from `count` points.

    >>> sauer_bound(3, 6)
    42
    """
    return sum(math.comb(count, size) for size in range(dimension + 1))
