"""The public face of a FullCP region."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from explorer.core.checks import (
    InputError,
    as_floats,
    as_queries,
    check_finite_rows,
    check_integer,
    check_number,
    own_points,
    quoted,
)
from explorer.core.fit import Fit
from explorer.core.fullcp import enclosure, polar
from explorer.core.fullcp.contest import contest
from explorer.core.fullcp.convexity import Convexity, search, verdict
from explorer.core.fullcp.enclosure import Enclosure, Shape
from explorer.core.fullcp.fan import FIRST_RAYS, Fan, to_width
from explorer.core.fullcp.membership import accepts
from explorer.core.fullcp.score import Score, check_power
from explorer.core.fullcp.thresholds import Thresholds
from explorer.core.fullcp.votes import count_votes, margins
from explorer.core.lazy import lazy
from explorer.core.plane import box_ring
from explorer.core.quantity import Basis, Quantity
from explorer.core.ranks import rank_note, vote_rank
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution
    from explorer.core.rules import Rule

RAY_BUDGET = 8_192
MAX_RAYS = 100_000
_SEARCH_RAYS = 96
_DISC_RAYS = 4.4


def fullcp(
    points: ArrayLike,
    epsilon: float = 0.1,
    power: float = 1.5,
    tol: float = 1e-3,
    k: int | None = None,
    max_rays: int = RAY_BUDGET,
    like: "Region | None" = None,
) -> "Region":
    """The candidates for which at least k = floor((m + 1) epsilon) of the m points vote.

    Votes work for any power above 0 and in any dimension, above two for up to 30,000 points. The
    geometry needs two dimensions and power >= 1, and is computed on first use, at O(m) a ray.

    Parameters
    ----------
    points
        The sample, of shape (m, d).
    epsilon
        The share of new points that the region may miss, on average over samples.
    power
        The power of the distances in the energy score.
    tol, max_rays
        The boundary is certified to a radial width of tol * r_eq, if so many rays allow.
    k
        The votes needed, in place of epsilon.
    like
        The region of a cloud that differs in a few rows, whose work is then reused.

    Returns
    -------
    Region
        A fit, with `votes`, `p_value`, `area`, `inner`, `outer` and `convexity` too.

    Examples
    --------
    >>> region = fullcp([(-1, 0), (1, 0)], epsilon=0.5)
    >>> region.k, round(region.area, 1), region.contains([(1, 2), (0, 2)]).tolist()
    (1, 20.2, [True, False])
    """
    given = as_floats(points, "points")
    cloud = own_points(given, dims=2 if given.shape == (0,) else None)
    power = check_power(power)
    if not isinstance(like, Region | None):
        raise InputError(f"like must be a region from fullcp, not {quoted(like)}.")
    return Region(
        cloud,
        vote_rank(len(cloud), epsilon) if k is None else check_integer(k, "k", 0, len(cloud) + 1),
        power,
        check_number(tol, "tol", 1e-12, 1),
        check_integer(max_rays, "max_rays", 4, MAX_RAYS),
        epsilon if k is None else None,
        _thresholds(cloud, power, like),
        like.enclosure.fan if like and like._has_geometry else None,
    )


def _thresholds(cloud: Floats, power: float, like: "Region | None") -> Thresholds:
    score = Score.of(cloud, power)
    if like is None or like.power != power or like.points.shape[1] != cloud.shape[1]:
        return Thresholds(score)
    common = min(len(cloud), len(like.points))
    same = np.logical_and.reduce((cloud[:common] == like.points[:common]).T.copy())
    return like.thresholds.carried(score, np.flatnonzero(same))


@dataclass(frozen=True, eq=False, repr=False)
class Region(Fit):
    """Made by `fullcp`. Membership comes from the votes, never from a polygon."""

    points: Floats
    k: int
    power: float
    tol: float
    max_rays: int
    epsilon: float | None
    thresholds: Thresholds
    similar: Fan | None = None

    @property
    def rule(self) -> "Rule":
        # The rule's module imports this one.
        from explorer.core.rules.conformal import FullCP

        return FullCP(self.k, self.power, self.epsilon)

    @property
    def size(self) -> int:
        """k, the votes needed. FullCP has no boundary whose points could be counted."""
        return self.k

    @lazy
    def indices(self) -> Ints:
        """The k rows with the worst scores, which come closest to being a boundary."""
        return self.thresholds.largest(min(self.k, len(self.points)))

    def with_rank(self, k: int) -> "Region":
        """The region that needs k votes. It shares the work already done on this cloud."""
        return replace(self, k=check_integer(k, "k", 0, len(self.points) + 1), epsilon=None)

    def votes(self, candidates: ArrayLike, progress: Progress = no_progress) -> Ints:
        """How many points score at least as badly as each candidate."""
        rows, shape = as_queries(candidates, self.points.shape[1])
        return count_votes(self.thresholds, rows, progress=progress).reshape(shape)[()]

    def p_value(self, candidates: ArrayLike, progress: Progress = no_progress) -> Floats:
        return (1 + self.votes(candidates, progress)) / (len(self.points) + 1)

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        return accepts(self.thresholds, rows, self.k, progress)

    def margins(self, candidate: ArrayLike, voters: Ints | None = None) -> Floats:
        """d_j - G_j(t) for one candidate, at O(m) a voter. Point j votes where it is at least 0."""
        rows, _ = as_queries(candidate, self.points.shape[1])
        if len(rows) != 1:
            raise InputError(f"Margins are for one candidate at a time, not {len(rows):,}.")
        return margins(
            self.score, rows[0], np.arange(len(self.points)) if voters is None else voters
        )

    @property
    def center(self) -> Floats | None:
        """The point that gets every vote. None without points, and below power 1."""
        return self.star_center if len(self.points) and self.power >= 1 else None

    @lazy
    def star_center(self) -> Floats:
        """The centre, where there is one. A data point comes back without any rounding."""
        same = np.flatnonzero((self.score.columns == self.thresholds.center[:, None]).all(axis=0))
        return self.points[same[0]] if len(same) else self.score.placed(self.thresholds.center)

    @property
    def shape(self) -> Shape:
        return self.enclosure.shape

    @property
    def note(self) -> str:
        """Why the region is not an ordinary one, or an empty string."""
        if note := rank_note(len(self.points), self.k, self.epsilon):
            return note
        if self._has_geometry and self.shape is not Shape.STAR:
            return f"The region is {self.shape}{', to within rounding' if self.rays else ''}."
        return ""

    @lazy
    def inner(self) -> BaseGeometry:
        """Every point of it is accepted. For the whole plane, the box of all allowed candidates."""
        return enclosure.geometry(self.enclosure.inner_ring)

    @lazy
    def outer(self) -> BaseGeometry:
        """Every accepted point lies in it."""
        return enclosure.geometry(self.enclosure.outer_ring)

    @property
    def outline(self) -> Floats | None:
        """An open anticlockwise ring to draw; None for the whole plane and the empty set."""
        return self.enclosure.outline

    @property
    def area(self) -> float:
        return self.enclosure.area

    @property
    def area_bounds(self) -> tuple[float, float]:
        return self.enclosure.area_bounds

    def area_in(self, box: Floats) -> Quantity:
        return enclosure.area_between(*self.area_bounds, self.area)

    def true_risk(self, distribution: "Distribution") -> Quantity:
        if self.outline is None:
            return Quantity(0.0 if self.area == math.inf else 1.0, Basis.EXACT)
        rings = self.enclosure.inner_ring, self.enclosure.outer_ring
        return enclosure.risk_between(*rings, distribution)

    def rings(self, box: Floats) -> list[Floats]:
        if self.outline is None:
            return [box_ring(*box)] if self.area == math.inf else []
        return [self.outline]

    @property
    def is_cut_off(self) -> bool:
        return False

    @property
    def extent(self) -> Floats:
        return self.points[:0] if self.outline is None else self.outline

    @property
    def marks(self) -> dict[str, Floats]:
        return {} if self.outline is None else {"FullCP centre": self.star_center[np.newaxis]}

    @property
    def chains(self) -> dict[str, Floats]:
        if self.outline is None:
            return {}
        certified = {"_inner": self.enclosure.inner_ring, "_outer": self.enclosure.outer_ring}
        return {"": self.outline, **certified, "_center": self.star_center[np.newaxis]}

    @property
    def details(self) -> dict[str, Any]:
        center = None if self.center is None else self.center.tolist()
        return {"epsilon": self.epsilon, "center": center, "unbounded": self.area == math.inf}

    @property
    def r_eq(self) -> float:
        """The radius of a disc of the same area."""
        return polar.equivalent_radius(self.area)

    @property
    def width(self) -> float:
        """The radial width achieved, over r_eq (over the cloud's spread where r_eq is 0)."""
        return self.enclosure.width

    @property
    def rays(self) -> int:
        return self.enclosure.rays

    @property
    def hausdorff_error(self) -> float:
        """A bound on the Hausdorff distance from the region to `inner` or `outer`, over r_eq."""
        return self.enclosure.hausdorff_error

    def radius_bounds(self, angles: ArrayLike) -> tuple[Floats, Floats]:
        """Certified bounds on the distance from the centre to the boundary; angles in radians."""
        fan = self.enclosure.fan
        if fan is None:
            raise InputError(f"The region is {self.shape}, so it has no radius to bracket.")
        at = check_finite_rows(as_floats(angles, "angles").reshape(-1, 1), "angles")[:, 0]
        low, high = (
            self.score.scale * polar.radii_at(fan.angles, radii, at).reshape(np.shape(angles))
            for radii in (fan.inner, fan.outer)
        )
        return low, high

    def convexity(
        self, resolution: float = 1e-5, max_rays: int = RAY_BUDGET, progress: Progress = no_progress
    ) -> Convexity:
        """Nonconvex with a witness, or convex to within a gap.

        A radial gap to the convex hull of resolution * r_eq or more is found, if the rays allow.

        >>> verdict = fullcp([(-1, 0), (1, 0)], epsilon=0.5).convexity()
        >>> verdict.witness is not None, round(verdict.gap[0], 2), round(verdict.gap[1], 2)
        (True, 0.11, 0.11)
        """
        check_number(resolution, "resolution", 1e-10, 1)
        max_rays = check_integer(max_rays, "max_rays", _SEARCH_RAYS, MAX_RAYS)
        if self._closed_form():
            return Convexity(None, (0.0, 0.0))
        fan = self.fan(_SEARCH_RAYS, resolution)
        if fan.contest.is_convex or self.k == len(self.points):
            return Convexity(None, (0.0, 0.0), fan)
        fan = search(fan, resolution, max_rays, progress)
        if not fan.unit:
            return Convexity(None, (0.0, self.width))
        return verdict(fan, self.star_center, self.contains)

    @property
    def score(self) -> Score:
        return self.thresholds.score

    @lazy
    def enclosure(self) -> Enclosure:
        if flat := self._closed_form():
            return flat
        # With a good start, a disc's worth of rays costs less than finding where they are needed.
        rays = min(int(_DISC_RAYS / self.tol**0.5), 256) if self.similar else 0
        fan = self.fan(min(max(rays, FIRST_RAYS), self.max_rays), self.tol)
        return enclosure.from_fan(to_width(fan, self.tol, self.max_rays), self.star_center)

    def fan(self, rays: int, tol: float) -> Fan:
        """Evenly spaced certified sectors, ready to be refined down to `tol`."""
        contenders = contest(self.thresholds, self.k, tol)
        return Fan.even(contenders, rays, min(tol, 0.1) / 12, self.similar)

    @property
    def _has_geometry(self) -> bool:
        return self.points.shape[1] == 2 and self.power >= 1

    def _closed_form(self) -> Enclosure | None:
        if not self._has_geometry:
            raise InputError(
                "The region's geometry needs points in 2 dimensions and a power of at least 1, not "
                f"{self.points.shape[1]} and {self.power:g}. Votes and p-values work without it."
            )
        if self.k > len(self.points):
            return enclosure.empty_set()
        if self.k == 0 or len(self.points) == 1:
            return enclosure.whole_plane()
        if not self.score.columns.any():
            return enclosure.single_point(self.points[0])
        flat = enclosure.segment(self.score, self.k)
        return flat if flat and self.contains(flat.inner_ring).all() else None
