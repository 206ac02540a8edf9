"""A distribution in the plane that knows the true probability of a region.

Each distribution supplies one closed form, the signed mass of a directed edge. By Green's theorem
those add up to the probability of any polygon, so nothing here samples.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from explorer.core.checks import (
    InputError,
    as_floats,
    check_integer,
    check_number,
    check_values,
    quoted,
)
from explorer.core.fit import Fit
from explorer.core.immutable import Sealed
from explorer.core.plane import box_ring, dot, unit_circle
from explorer.core.seeds import check_shape, random_stream
from explorer.core.types import Floats, Seed

UNIT_CIRCLE = unit_circle(256)


class Distribution(Sealed):
    independent: bool
    """Whether the two coordinates are independent."""
    reach: Floats
    """A box that holds all the mass but 1e-12, for closing unbounded sets."""
    view: Floats
    """A box that suits a plot."""
    rim: Floats | None = None
    """The outline of a bounded support."""
    uniforms = 2
    """How many uniform numbers make one point."""

    @abstractmethod
    def from_uniforms(self, uniforms: Floats) -> Floats:
        """Points (..., 2) from uniform numbers (..., self.uniforms) in [0, 1)."""

    @abstractmethod
    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        """Signed mass of edges from a to b; it sums to the probability of an anticlockwise ring."""

    def sample(self, seed: Seed, shape: int | tuple[int, ...]) -> Floats:
        """Points of shape (*shape, 2), at most ten million of them.

        Each point uses its own few uniforms, so a larger sample extends a smaller one, and a
        change of parameter moves the same points.
        """
        size = (*check_shape(shape, "The sample's size"), self.uniforms)
        return self.from_uniforms(random_stream(seed).random(size))

    def polygon_probability(self, vertices: ArrayLike) -> Floats:
        """The probability of simple polygons (..., v, 2), in either orientation."""
        ring = _pairs(vertices, "vertices")
        if ring.ndim < 2:
            raise InputError(f"vertices must have shape (..., v, 2), not {ring.shape}.")
        masses = self.edge_mass(ring, np.roll(ring, -1, axis=-2))
        return np.minimum(np.abs(masses.sum(axis=-1)), 1.0)

    def probability(self, geometry: shapely.Geometry | Fit) -> float:
        """The probability of a fit's set, or of a Shapely geometry with any holes and parts."""
        if isinstance(geometry, Fit):
            return 1 - geometry.risk(self)
        if not isinstance(geometry, shapely.Geometry):
            raise InputError(f"Give a fit or a Shapely geometry, not {quoted(geometry)}.")
        total = 0.0
        for part in shapely.get_parts(geometry):
            for position, ring in enumerate(shapely.get_rings(part)):
                mass = float(self.polygon_probability(shapely.get_coordinates(ring)))
                total += -mass if position else mass
        return min(max(total, 0.0), 1.0)

    def cdf(self, points: ArrayLike) -> Floats:
        """P(X <= x, Y <= y) at points (..., 2), which may be infinite."""
        corners = np.clip(_pairs(points, "points", finite=False), *self.reach)
        return self.polygon_probability(box_ring(self.reach[0], corners))

    def halfplane_probability(self, normals: ArrayLike, offsets: ArrayLike) -> Floats:
        """P(normal . Z <= offset), for normals (..., 2) that are not zero."""
        normal = _pairs(normals, "normals")
        length = np.sqrt(dot(normal, normal))
        if not length.all():
            raise InputError("A normal must not be (0, 0).")
        across = normal / length[..., None]
        along = across[..., ::-1] * (-1, 1)
        far = 2 * np.abs(self.reach).max()
        level = np.clip(offsets / length, -far, far)
        high = np.stack([level, np.full_like(level, far)], axis=-1)
        local = box_ring(np.array([-far, -far]), high)
        ring = local[..., :1] * across[..., None, :] + local[..., 1:] * along[..., None, :]
        return self.polygon_probability(ring)

    def disc_probability(self, centers: ArrayLike, radii: ArrayLike) -> Floats:
        """The probability of discs, to 1e-6, by regular polygons of the same area."""
        turn = 2 * np.pi / len(UNIT_CIRCLE)
        unit = UNIT_CIRCLE * np.sqrt(turn / np.sin(turn))
        rings = np.asarray(centers)[..., None, :] + np.asarray(radii)[..., None, None] * unit
        return self.polygon_probability(rings)

    def rescaled(self, factors: ArrayLike) -> "Distribution":
        """The distribution after multiplying each axis by a positive factor."""
        scale = np.asarray(factors, dtype=float)
        return Affine(self, np.diag(scale), independent=self.independent, view=self.view * scale)


def _pairs(values: ArrayLike, name: str, finite: bool = True) -> Floats:
    pairs = as_floats(values, name)
    if pairs.shape[-1:] != (2,):
        raise InputError(f"{name} must have shape (..., 2), not {pairs.shape}.")
    wrong = ~np.isfinite(pairs) if finite else np.isnan(pairs)
    if wrong.any():
        raise InputError(f"{name} must not hold {quoted(pairs[wrong][0])}.")
    return pairs


class Affine(Distribution):
    """The image of a distribution under z -> matrix z + shift, with a positive determinant."""

    def __init__(
        self,
        base: Distribution,
        matrix: ArrayLike,
        shift: ArrayLike = (0.0, 0.0),
        *,
        independent: bool,
        view: Floats,
    ) -> None:
        self.base, self.uniforms = base, base.uniforms
        self.matrix, self.shift = np.asarray(matrix, dtype=float), np.asarray(shift, dtype=float)
        self.inverse = np.linalg.inv(self.matrix)
        self.independent, self.view = independent, view
        self.rim = None if base.rim is None else self._forward(base.rim)
        corners = self._forward(box_ring(*base.reach))
        self.reach = np.array([corners.min(axis=0), corners.max(axis=0)])

    def _forward(self, points: Floats) -> Floats:
        return _times(self.matrix, points) + self.shift

    def from_uniforms(self, uniforms: Floats) -> Floats:
        return self._forward(self.base.from_uniforms(uniforms))

    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        return self.base.edge_mass(*(_times(self.inverse, end - self.shift) for end in (a, b)))


def _times(matrix: Floats, points: Floats) -> Floats:
    # Not a matrix product: its rounding would depend on how many points there are.
    return np.stack([dot(points, row) for row in matrix], axis=-1)


@dataclass(frozen=True)
class Parameter:
    default: float
    low: float
    high: float
    is_whole: bool = False

    def check(self, value: object, name: str) -> float:
        if self.is_whole:
            return check_integer(value, name, int(self.low), int(self.high))
        return check_number(value, name, self.low, self.high)


@dataclass(frozen=True)
class Generator:
    """A family of distributions, with the parameters that a user may set."""

    label: str
    parameters: Mapping[str, Parameter]
    make: Callable[..., Distribution]

    def build(self, **given: Any) -> Distribution:
        return self.make(**check_values(self.parameters, given, "generator parameter"))
