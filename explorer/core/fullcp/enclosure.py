"""What is certified about a region, in the user's units: a set within it and a set around it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from explorer.core.checks import MAX_COORDINATE
from explorer.core.fullcp import polar
from explorer.core.fullcp.convexity import farthest_distance
from explorer.core.fullcp.crps import interval_for_rank
from explorer.core.fullcp.fan import Fan
from explorer.core.fullcp.score import ROUNDING, Score
from explorer.core.immutable import Immutable
from explorer.core.quantity import Quantity, bracketed
from explorer.core.types import Floats

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution

# An outer polygon this small beside the cloud, around no certified area, is a point's rounding.
_POINT_SIZE = 1e-3
_MAX_REPAIRS = 5


class Shape(StrEnum):
    PLANE = "the whole plane"
    EMPTY = "empty"
    POINT = "a single point"
    SEGMENT = "a segment"
    STAR = "star-shaped"


@dataclass(frozen=True, eq=False)
class Enclosure(Immutable):
    """Three rings of vertices, (v, 2): certified inside, best estimate, certified outside.

    `width` bounds their radial distance in multiples of `unit`, which is a lower bound on r_eq, or
    the cloud's spread where r_eq is 0. For a segment it bounds the plain distance.
    """

    shape: Shape
    inner_ring: Floats
    outline: Floats | None
    outer_ring: Floats
    area: float
    area_bounds: tuple[float, float]
    width: float = 0.0
    unit: float = 0.0
    fan: Fan | None = None

    @property
    def rays(self) -> int:
        return len(self.fan.angles) if self.fan else 0

    @property
    def hausdorff_error(self) -> float:
        """A bound on the Hausdorff distance between the inner and the outer set, over `unit`."""
        fan = self.fan
        if fan is None or not fan.unit:
            return self.width
        return farthest_distance(fan.angles, fan.outer, fan.inner) / fan.unit


def geometry(ring: Floats) -> BaseGeometry:
    """A valid Shapely geometry, also where the ring is pinched or has collapsed."""
    if len(ring) < 3:
        return shapely.MultiPoint(ring).convex_hull if len(ring) else shapely.Polygon()
    shape: BaseGeometry = shapely.Polygon(ring)
    # A repair rounds the crossings that it adds, and on a needle those can make new ones.
    for _ in range(_MAX_REPAIRS):
        if shape.is_valid:
            break
        shape = shapely.make_valid(shape, method="structure")
    return shape


def area_between(low: float, high: float, estimate: float) -> Quantity:
    """A certified area, shown at its estimate, which is far closer than the bracket's middle."""
    area = bracketed(low, high)
    if not area.error:
        return area
    estimate = min(max(estimate, low), high)
    return Quantity(estimate, area.basis, area.error + abs(estimate - area.value))


def risk_between(inner: Floats, outer: Floats, distribution: "Distribution") -> Quantity:
    """The certified risk of a set that lies between two rings."""
    places = np.arange(max(len(inner), len(outer)))
    rings = [ring.take(places, axis=0, mode="clip") for ring in (inner, outer)]
    least, most = sorted(distribution.polygon_probability(rings).tolist())
    return bracketed(1 - most, 1 - least)


def whole_plane() -> Enclosure:
    """The box stands for the plane: no candidate may lie outside it."""
    box = MAX_COORDINATE * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    return Enclosure(Shape.PLANE, box, None, box, math.inf, (math.inf, math.inf))


def empty_set() -> Enclosure:
    return Enclosure(Shape.EMPTY, np.empty((0, 2)), None, np.empty((0, 2)), 0.0, (0.0, 0.0))


def single_point(point: Floats) -> Enclosure:
    return Enclosure(Shape.POINT, point[None], point[None], point[None], 0.0, (0.0, 0.0))


def from_fan(fan: Fan, center: Floats) -> Enclosure:
    score, angles = fan.contest.score, fan.angles
    inner, outline, outer = (
        center + polar.vertices(angles, radii * score.scale)
        for radii in (fan.inner, fan.radii, fan.outer)
    )
    area, (low, high) = fan.area, fan.area_bounds
    unit = fan.unit or _spread(score)
    width = float(polar.separations(fan.inner, fan.outer).max()) / unit
    shape = Shape.STAR
    if not low:
        inner = center[None]
        if width <= _POINT_SIZE:
            shape, outline, area = Shape.POINT, inner, 0.0
    squared = score.scale**2
    area, bounds = area * squared, (low * squared, high * squared)
    return Enclosure(shape, inner, outline, outer, area, bounds, width, unit * score.scale, fan)


def segment(score: Score, k: int) -> Enclosure | None:
    """The region of a collinear cloud at power 1, when it has a length but no area.

    That needs the vote of a median point whose removal leaves it a median: its comparison set is
    the other points' median set. The outer ring allows for votes that tie within rounding.
    """
    x, y = score.columns
    m, at_median = score.size, np.count_nonzero((x == 0) & (y == 0))
    if score.power != 1 or k <= m - at_median:
        return None
    lengths = np.hypot(x, y)
    along = score.columns[:, lengths.argmax()] / lengths.max()
    across = np.array([-along[1], along[0]])
    places = along @ score.columns
    slack = (ROUNDING + score.tie) * float(lengths.mean())
    lopsided = abs(np.sign(places).sum()) >= at_median
    if lopsided or np.abs(across @ score.columns).max() > slack / 8:
        return None
    low, high = interval_for_rank(places, k)
    if low == high:
        return None
    # A step w off the line adds at least w^2 / (3 diameter) to each of m - 1 distances.
    pad = max(8 * math.sqrt(slack * lengths.max()), 16 * m * slack) + 2 * score.grain
    ends = score.placed(np.outer([low, high], along))
    box = [[low - pad, -pad], [high + pad, -pad], [high + pad, pad], [low - pad, pad]]
    outer = score.placed(np.array(box) @ np.array([along, across]))
    unit = _spread(score)
    width = math.sqrt(2) * pad / unit
    return Enclosure(Shape.SEGMENT, ends, ends, outer, 0.0, (0.0, 0.0), width, unit * score.scale)


def _spread(score: Score) -> float:
    """The root mean square distance from the mean."""
    return math.sqrt(score.columns.var(axis=1).sum())
