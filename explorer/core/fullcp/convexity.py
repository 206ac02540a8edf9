"""A two-sided verdict on convexity, from the hulls of the inner and the outer polygon."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from explorer.core.fullcp import polar
from explorer.core.fullcp.fan import Fan, refined, to_width
from explorer.core.immutable import read_only
from explorer.core.lazy import lazy
from explorer.core.types import Bools, Floats, Ints, Progress

# A gap is bracketed to this share of its size, or to the resolution if that is more.
_GAP_PRECISION = 0.01
# Limits one round's refinement of a pocket, most of which will prove not to be the deepest spot.
_CAUTION = 9
_HAUSDORFF_RAYS = 4_096


class Witness(NamedTuple):
    """Two accepted points, and a rejected one on the segment between them."""

    a: Floats
    b: Floats
    rejected: Floats


@dataclass(frozen=True, eq=False)
class Convexity:
    """`gap` brackets the largest radial distance from the region to its convex hull, over r_eq.

    With a witness the region is nonconvex. Without one it is convex to within gap[1],
    which is 0 where convexity is proved outright.
    """

    witness: Witness | None
    gap: tuple[float, float]
    fan: Fan | None = None

    @lazy
    def hausdorff_gap(self) -> tuple[float, float]:
        """Brackets the Hausdorff distance between the region and its hull, over r_eq."""
        fan = self.fan
        if fan is None or not self.gap[1]:
            return self.gap
        if self.witness:
            fan = to_width(fan, _GAP_PRECISION / 5 * self.gap[0], _HAUSDORFF_RAYS)
            fan = refined(fan, _hausdorff_excess, _HAUSDORFF_RAYS)
        low, highs = _hausdorff_bounds(fan)
        return low / _largest_unit(fan), float(highs.max()) / fan.unit


def _hausdorff_bounds(fan: Fan) -> tuple[float, Floats]:
    """A lower bound on the distance, and an upper bound on each sector's part of it."""
    highs = _sector_distances(fan.angles, hull_radii(fan.angles, fan.outer), fan.inner)
    within = hull_radii(fan.angles, fan.inner)
    beyond = polar.vertices(fan.angles, within)[within > fan.outer]
    lows = _nearest_edges(_edges(fan.angles, fan.outer), _points(beyond))[1]
    return float(lows.max(initial=0)), highs


def _hausdorff_excess(fan: Fan) -> Floats:
    """The farthest point of a bridge lies between two rays, unless they are close."""
    low, highs = _hausdorff_bounds(fan)
    return np.clip((highs - low) / (_GAP_PRECISION * highs.max()), 0, _CAUTION)


def hull_corners(angles: Floats, radii: Floats) -> Ints:
    """The rays that end at a vertex of the polygon's convex hull, in order."""
    # A trace of radius keeps the centre inside, and the third coordinate carries the ray's number.
    corners = polar.vertices(angles, np.maximum(radii, 1e-14 * radii.max()))
    shell = shapely.convex_hull(
        shapely.linestrings(np.column_stack([corners, np.arange(len(angles))]))
    )
    return np.unique(shapely.get_coordinates(shell, include_z=True)[:, 2]).astype(np.intp)


def hull_radii(angles: Floats, radii: Floats) -> Floats:
    """The radius of the polygon's convex hull on each ray."""
    return _bridged(angles, radii, hull_corners(angles, radii))


def _bridged(angles: Floats, radii: Floats, corners: Ints) -> Floats:
    return np.maximum(polar.radii_at(angles[corners], radii[corners], angles), radii)


def search(fan: Fan, resolution: float, max_rays: int, progress: Progress) -> Fan:
    """Refine only the sectors that could hide a deeper pocket, and the rims of such pockets."""

    def excess(fan: Fan) -> Floats:
        angles, inner, outer = fan.angles, fan.inner, fan.outer
        unit = fan.unit or float(fan.probes.radii.mean())
        found = max(float((hull_radii(angles, inner) - outer).max()), 0) if fan.unit else 0
        precision = max(_GAP_PRECISION * found, 0.9 * resolution * unit)
        corners = hull_corners(angles, outer)
        possible = polar.separations(inner, _bridged(angles, outer, corners))
        ratios = np.minimum(
            (possible - found) / precision, _CAUTION * possible / (found + precision)
        )
        suspects = np.flatnonzero(ratios > 1)
        # A suspect's excess comes from its own sector, the rims of its pocket, or a neighbour.
        bridges = np.searchsorted(corners, suspects, side="right")
        rays = np.array(
            [suspects, suspects + 1, corners[bridges - 1], corners[bridges % len(corners)]]
        )
        sectors = np.concatenate([rays, rays - 1]) % len(angles)
        gaps = fan.gaps[sectors]
        demands = np.zeros(len(angles))
        shares = gaps / np.maximum(gaps.max(axis=0), 1e-300)
        np.maximum.at(demands, sectors.ravel(), (1.1 * ratios[suspects] * shares).ravel())
        return demands

    return refined(fan, excess, max_rays, progress)


def verdict(fan: Fan, center: Floats, accepts: Callable[[Floats], Bools]) -> Convexity:
    angles, inner, outer = fan.angles, fan.inner, fan.outer
    high = float(polar.separations(inner, hull_radii(angles, outer)).max()) / fan.unit
    corners = hull_corners(angles, inner)
    within = _bridged(angles, inner, corners)
    ray = int((within - outer).argmax())
    depth = float(within[ray] - outer[ray])
    if depth > 0:
        bridge = int(np.searchsorted(corners, ray))
        rays = [corners[bridge - 1], corners[bridge % len(corners)], ray]
        # Drawn in by half the depth, all three points are clear of the boundary.
        radii = within[rays] * (1 - depth / 2 / within[ray]) * fan.contest.score.scale
        points = center + polar.vertices(angles[rays], radii)
        if accepts(points).tolist() == [True, True, False]:
            return Convexity(Witness(*read_only(points)), (depth / _largest_unit(fan), high), fan)
    return Convexity(None, (0.0, high), fan)


def farthest_distance(angles: Floats, outer: Floats, inner: Floats) -> float:
    """A bound on how far any point of the outer polygon is from the inner one."""
    return float(_sector_distances(angles, outer, inner).max())


def _sector_distances(angles: Floats, outer: Floats, inner: Floats) -> Floats:
    """The distance to one inner edge is convex, so along an outer edge it is largest at an end."""
    edges, points = _edges(angles, inner), _points(polar.vertices(angles, outer))
    nearest, distances = _nearest_edges(edges, points)
    onward = np.maximum(distances, shapely.distance(np.roll(points, -1), edges[nearest]))
    back = np.maximum(
        polar.following(distances), shapely.distance(points, edges[np.roll(nearest, -1)])
    )
    return np.minimum(np.minimum(onward, back), polar.separations(inner, outer))


def _points(coordinates: Floats) -> np.ndarray:
    return np.asarray(shapely.points(coordinates))


def _edges(angles: Floats, radii: Floats) -> np.ndarray:
    corners = polar.vertices(angles, radii)
    return np.asarray(shapely.linestrings(np.stack([corners, polar.following(corners)], axis=1)))


def _nearest_edges(edges: np.ndarray, points: np.ndarray) -> tuple[Ints, Floats]:
    tree = shapely.STRtree(edges)
    pairs, distances = tree.query_nearest(points, return_distance=True, all_matches=False)
    return pairs[1], distances


def _largest_unit(fan: Fan) -> float:
    """An upper bound on r_eq."""
    return polar.equivalent_radius(fan.area_bounds[1])
