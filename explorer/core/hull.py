"""The convex hull of a cloud, by its strict vertices."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from explorer.core.checks import own_points
from explorer.core.fit import Fit
from explorer.core.plane import as_complex
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.rules import Rule

# Typed decimals that lie on one line miss it by this much, relative to the largest coordinate.
ROUNDING = 2 * np.finfo(float).eps
_PILOT = 1024
_COMPASS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)], float)


@dataclass(frozen=True, eq=False, repr=False)
class Hull(Fit):
    """`indices` are rows in ascending order; `vertices` are those points anticlockwise."""

    points: Floats
    indices: Ints
    vertices: Floats

    @property
    def rule(self) -> "Rule":
        # The rule's module imports this one.
        from explorer.core.rules.hull import ConvexHull

        return ConvexHull()

    @property
    def area(self) -> float:
        return float(_shape(self.vertices).area)

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        return in_convex(self.vertices, rows)

    def rings(self, box: Floats) -> list[Floats]:
        return [self.vertices] if self.size else []

    @property
    def is_cut_off(self) -> bool:
        return False


def in_convex(vertices: Floats, rows: Floats) -> Bools:
    """Whether each row is in a convex polygon. Its edge counts, to within rounding."""
    units = _units(vertices)
    region, rows = _shape(vertices / units), np.clip(rows, -2 * units, 2 * units) / units
    shapely.prepare(region)
    inside = shapely.intersects_xy(region, rows[:, 0], rows[:, 1])
    inside[~inside] = shapely.dwithin(region, shapely.points(rows[~inside]), 2 * ROUNDING)
    return inside


def hull(points: ArrayLike) -> Hull:
    """The convex hull. Points along an edge are not vertices, and equal points count once.

    Close to O(n) on ordinary clouds and O(n log n) at worst.

    Parameters
    ----------
    points
        The sample, of shape (n, 2).

    Returns
    -------
    Hull
        A fit, with its `vertices` and `area` too.

    Examples
    --------
    >>> fit = hull([(0, 0), (2, 0), (1, 1), (0, 2)])
    >>> fit.indices.tolist(), fit.area
    ([0, 1, 3], 2.0)
    """
    cloud = own_points(points)
    rows, contenders = np.arange(len(cloud)), cloud
    while len(rows) > _PILOT:
        outside = np.flatnonzero(~_inside_octagon(contenders))
        before, rows, contenders = len(rows), rows[outside], contenders.take(outside, axis=0)
        if len(rows) > before // 2:
            break
    scaled = as_complex(contenders / _units(contenders))
    distinct, first = np.unique(scaled, return_index=True)
    if len(distinct) > 2:
        first = first[np.searchsorted(distinct, _strict_vertices(distinct))]
    return Hull(cloud, np.sort(rows[first]), cloud[rows[first]])


def _units(points: Floats) -> Floats:
    """A power of two for each axis, so that dividing by it is exact and leaves sizes below 1."""
    largest = [np.abs(axis).max(initial=0.0) for axis in points.T]
    return np.ldexp(1.0, np.frexp(largest)[1])


def _shape(vertices: Floats) -> BaseGeometry:
    if len(vertices) >= 3:
        return shapely.Polygon(vertices)
    return shapely.MultiPoint(vertices).convex_hull


def _strict_vertices(distinct: np.ndarray) -> np.ndarray:
    """Anticlockwise hull vertices of three or more distinct points, as complex numbers."""
    shell = shapely.convex_hull(shapely.linestrings(distinct.real, distinct.imag))
    ring = _vertices_of(shell)
    if len(ring) == 2:
        return ring
    ring = ring[:0:-1]
    if not _on_edge(ring).any():
        return ring
    # Simplifying keeps the start, so start at a vertex that is surely strict.
    ring = np.roll(ring, -np.abs(ring - ring[0]).argmax())
    closed = np.append(ring, ring[0])
    path = shapely.linestrings(closed.real, closed.imag)
    ring = _vertices_of(shapely.simplify(path, ROUNDING, preserve_topology=False))[:-1]
    # It also keeps the point farthest from each chord, which may be mid-way along a parallel edge.
    while len(ring) > 2 and (flat := _on_edge(ring)).any():
        # Two close points at a true corner each excuse the other, so neighbours never go together.
        first_of_run = np.flatnonzero(flat & ~np.roll(flat, 1))
        ring = np.delete(ring, first_of_run if len(first_of_run) else 0)
    return ring


def _on_edge(ring: np.ndarray) -> Bools:
    """Which vertices lie on the segment between their two neighbours, to within rounding."""
    before = np.roll(ring, 1)
    chord = np.roll(ring, -1) - before
    length = np.abs(chord)
    offset = (ring - before) * chord.conj()
    along, slack = offset.real, ROUNDING * length
    return (np.abs(offset.imag) <= slack) & (along >= -slack) & (along <= length**2 + slack)


def _vertices_of(geometry: BaseGeometry | np.ndarray) -> np.ndarray:
    return as_complex(shapely.get_coordinates(geometry))


def _inside_octagon(points: Floats) -> Bools:
    """Points well inside the polygon of eight extreme pilot points (after Akl and Toussaint)."""
    pilot = points[:: max(1, len(points) // (4 * _PILOT))]
    spans = np.array([np.ptp(axis) for axis in pilot.T])
    if spans.min() < 1e-100:
        return np.zeros(len(points), dtype=bool)
    corners = pilot[((_COMPASS / spans) @ pilot.T).argmax(axis=1)]
    edges = np.roll(corners, -1, axis=0) - corners
    real = edges.any(axis=1)
    inward = np.column_stack([-edges[real, 1], edges[real, 0]])
    margin = 1e-14 * np.abs(inward) @ np.abs(corners).max(axis=0)
    levels = (inward * corners[real]).sum(axis=1) + margin
    blocks = np.array_split(points, 1 + len(points) // (8 * _PILOT))
    inside = [(inward @ block.T > levels[:, None]).all(axis=0) for block in blocks]
    return np.concatenate(inside) & real.any()
