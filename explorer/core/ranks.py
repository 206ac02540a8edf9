"""Levels into ranks, in exact arithmetic on the decimal that the user typed."""

import math
from fractions import Fraction

from explorer.core.checks import check_number


def exact_level(level: float) -> Fraction:
    """A level in [0, 1] as the shortest decimal that prints it: 0.29 is 29/100."""
    check_number(level, "epsilon", 0, 1)
    return Fraction(str(level))


def vote_rank(count: int, epsilon: float) -> int:
    """k = floor((count + 1) epsilon). It is 0 when the points are too few to reject anything.

    >>> vote_rank(99, 0.29)
    29
    """
    return math.floor((count + 1) * exact_level(epsilon))


def points_needed(epsilon: float) -> int | None:
    """The fewest points that give k >= 1, or None at epsilon 0.

    >>> points_needed(0.1)
    9
    """
    level = exact_level(epsilon)
    return math.ceil(1 / level) - 1 if level else None


def rank_note(count: int, k: int, epsilon: float | None = None) -> str:
    """Why a vote of rank k accepts everything or nothing, or an empty string."""
    if k > count:
        return "The region is empty: no candidate can get more votes than there are points."
    if k == 0:
        needed = points_needed(epsilon or 0)
        if needed is None:
            return "The region is the whole plane: no vote is needed."
        return (
            f"The region is the whole plane: ε = {float(epsilon or 0):g} needs "
            f"{max(needed, 2):,} points, and there {'is' if count == 1 else 'are'} {count:,}."
        )
    if count == 1:
        return "The region is the whole plane: a lone point votes for every candidate."
    return ""
