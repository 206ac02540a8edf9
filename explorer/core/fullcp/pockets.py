"""Where a region falls short of its convex hull, and what filling that in would add."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from explorer.core.clouds import Distribution
from explorer.core.fullcp import polar
from explorer.core.fullcp.convexity import Convexity, Witness, hull_radii
from explorer.core.fullcp.enclosure import geometry
from explorer.core.fullcp.fan import to_width
from explorer.core.fullcp.region import RAY_BUDGET, Region
from explorer.core.quantity import Quantity, bracketed
from explorer.core.types import Floats, Progress, no_progress


@dataclass(frozen=True, eq=False)
class Pockets:
    """A region unrolled over the angle, with lengths over r_eq.

    `certain` lies in the hull and outside the region; `possible` holds all that does.
    `added_area` is a share of the region's.
    """

    verdict: Convexity
    angles: Floats
    radii: Floats
    gap_low: Floats
    gap_high: Floats
    outline: Floats
    r_eq: float
    certain: BaseGeometry
    possible: BaseGeometry
    added_area: Quantity

    def added_probability(self, distribution: Distribution) -> Quantity:
        return bracketed(*map(distribution.probability, (self.certain, self.possible)))

    def along_chord(self, witness: Witness, points: Floats) -> Floats:
        """Points as (distance along the witness's chord, height above it), over r_eq."""
        along = (witness.b - witness.a) / np.hypot(*(witness.b - witness.a))
        return (points - witness.a) @ np.array([along, [along[1], -along[0]]]).T / self.r_eq


def pockets(
    region: Region, resolution: float = 1e-5, progress: Progress = no_progress
) -> Pockets | None:
    """None for a region without a certified area."""
    verdict = region.convexity(resolution, progress=progress)
    if verdict.fan is None or not verdict.fan.unit:
        return None
    fan = to_width(verdict.fan, resolution if verdict.witness else 1e-3, RAY_BUDGET, progress)
    angles, unit, scale = fan.angles, polar.equivalent_radius(fan.area), region.score.scale
    low, high = np.zeros((2, len(angles)))
    shapes: list[BaseGeometry] = [shapely.Polygon()] * 2
    if verdict.gap[1]:
        low = np.maximum(hull_radii(angles, fan.inner) - fan.outer, 0) / unit
        high = (hull_radii(angles, fan.outer) - fan.inner) / unit
        inner, outer = (geometry(polar.vertices(angles, side)) for side in (fan.inner, fan.outer))
        shapes = [inner.convex_hull - outer, outer.convex_hull - inner]
    least, most = fan.area_bounds
    added = bracketed(shapes[0].area / most, shapes[1].area / least)

    def placed(local: Floats) -> Floats:
        return region.star_center + scale * local

    certain, possible = (shapely.transform(shape, placed) for shape in shapes)
    outline, radii = placed(polar.vertices(angles, fan.radii)), fan.radii / unit
    return Pockets(
        verdict, angles, radii, low, high, outline, unit * scale, certain, possible, added
    )
