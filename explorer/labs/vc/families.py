"""The families of sets, and the index of a cloud."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from explorer.core.checks import MAX_POINTS, InputError, as_points, check_choice
from explorer.core.clouds import Distribution
from explorer.core.types import Floats
from explorer.labs.sauer import sauer_bound
from explorer.labs.vc import counting, deviation
from explorer.labs.vc.deviation import WorstSet
from explorer.labs.vc.ties import Sites, sites


@dataclass(frozen=True)
class SetFamily:
    label: str
    dimension: int | None
    """The VC dimension; None when it is infinite."""
    count: Callable[[Sites], int]
    most_points: int
    """The most distinct points that `count` takes."""
    worst_set: Callable[[Floats, Distribution], WorstSet]
    exact_deviation: bool
    growth: Callable[[int], int] | None
    """The largest index of so many points; None when no formula is known."""

    def sauer(self, count: int) -> int:
        return 2**count if self.dimension is None else sauer_bound(self.dimension, count)

    def ceiling(self, count: int) -> int:
        """The best known bound on the index of any `count` points."""
        return (self.growth or self.sauer)(count)


def _pairs(count: int) -> int:
    return 1 + math.comb(count + 1, 2)


FAMILIES = {
    "rays": SetFamily("Rays", 1, counting.rays, MAX_POINTS, deviation.rays, True, lambda n: n + 1),
    "intervals": SetFamily(
        "Intervals", 2, counting.intervals, MAX_POINTS, deviation.intervals, True, _pairs
    ),
    "orthants": SetFamily(
        "Orthants", 2, counting.orthants, MAX_POINTS, deviation.orthants, True, _pairs
    ),
    "halfplanes": SetFamily(
        "Halfplanes",
        3,
        counting.halfplanes,
        3_000,
        deviation.halfplanes,
        False,
        lambda n: n * n - n + 2 if n else 1,
    ),
    "discs": SetFamily(
        "Discs", 3, counting.discs, 400, deviation.discs, False, lambda n: sauer_bound(3, n)
    ),
    "rectangles": SetFamily(
        "Rectangles", 4, counting.rectangles, 500, deviation.rectangles, True, None
    ),
    "convex": SetFamily(
        "Convex sets", None, counting.convex, 400, deviation.convex, False, lambda n: 2**n
    ),
}


def vc_index(points: ArrayLike, family: str) -> int:
    """How many different subsets of the points the family cuts out, the empty one included.

    Ties count exactly; points that are equal, collinear or concyclic to within the rounding of
    their coordinates are taken to be so.

    Parameters
    ----------
    points : an array of shape (n, 2).
    family : rays or intervals (in x), orthants (lower), halfplanes, discs, rectangles (upright) or
        convex.

    Returns
    -------
    The number of subsets.

    >>> vc_index([(0, 0), (1, 0), (0, 1), (1, 1)], "halfplanes")
    14
    """
    sets = FAMILIES[check_choice(family, "family", FAMILIES)]
    distinct = sites(as_points(points))
    if len(distinct) > sets.most_points:
        raise InputError(
            f"The exact index for {sets.label.lower()} takes at most {sets.most_points:,} "
            f"distinct points, not {len(distinct):,}."
        )
    return sets.count(distinct) if len(distinct) else 1
