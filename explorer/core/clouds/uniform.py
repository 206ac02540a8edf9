"""Uniform clouds, where probability is area."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.clouds.base import UNIT_CIRCLE, Distribution, Generator
from explorer.core.clouds.radial import Radial
from explorer.core.plane import box, box_ring, cross
from explorer.core.types import Floats


class UniformDisc(Radial):
    independent = False
    reach = view = box(-1, 1)
    rim = UNIT_CIRCLE

    def radius(self, quantile: Floats) -> Floats:
        return np.sqrt(quantile)

    def right_triangle_mass(self, height: Floats, leg: Floats) -> Floats:
        half_chord = np.sqrt(np.maximum(1 - height**2, 0))
        inside = np.clip(leg, -half_chord, half_chord)
        sector = np.arctan2(leg, height) - np.arctan2(inside, height)
        return (height * inside + sector) / (2 * np.pi)


class _Flat(Distribution):
    """Uniform on a polygon with straight sides along `walls` . z = `levels`.

    An edge is pressed into the polygon, which keeps the enclosed mass. The pressed edge bends only
    on those lines, so the shoelace formula applies to its pieces.
    """

    reach = view = box(0, 1)
    walls: Floats
    levels: Floats
    area: float

    def pressed(self, points: Floats) -> Floats:
        return np.clip(points, 0, 1)

    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        if np.array_equal(self.pressed(a), a) and np.array_equal(self.pressed(b), b):
            return cross(a, b) / (2 * self.area)
        start, end = a @ self.walls.T - self.levels, b @ self.walls.T - self.levels
        crosses = (start < 0) != (end < 0)
        bends = np.sort(np.divide(start, start - end, out=np.zeros(crosses.shape), where=crosses))
        inner = [a + bend[..., None] * (b - a) for bend in np.moveaxis(bends, -1, 0)]
        path = self.pressed(np.array(np.broadcast_arrays(a, *inner, b)))
        return cross(path[:-1], path[1:]).sum(axis=0) / (2 * self.area)


class Square(_Flat):
    independent = True
    walls, levels = np.array([(1.0, 0), (1, 0), (0, 1), (0, 1)]), np.array([0.0, 1, 0, 1])
    area = 1.0
    rim = box_ring(*box(0, 1))

    def from_uniforms(self, uniforms: Floats) -> Floats:
        return uniforms


class Triangle(_Flat):
    """The half of the unit square under x + y = 1."""

    independent = False
    walls, levels = np.vstack([Square.walls, (1, 1)]), np.append(Square.levels, 1)
    area = 0.5
    rim = np.array([(0.0, 0), (1, 0), (0, 1)])

    def pressed(self, points: Floats) -> Floats:
        x, y = np.moveaxis(super().pressed(points), -1, 0)
        return np.stack([x, np.minimum(y, 1 - x)], axis=-1)

    def cdf(self, points: ArrayLike) -> Floats:
        # Exact laws ask for many of these, and pressing each edge is twenty times slower.
        x, y = np.moveaxis(np.clip(points, 0.0, 1.0), -1, 0)
        return np.asarray(2 * x * y - np.maximum(x + y - 1, 0) ** 2)[()]

    def from_uniforms(self, uniforms: Floats) -> Floats:
        return np.where(uniforms.sum(axis=-1, keepdims=True) > 1, 1 - uniforms, uniforms)


SQUARE = Generator("Uniform square", {}, Square)
DISC = Generator("Uniform disc", {}, UniformDisc)
TRIANGLE = Generator("Uniform triangle", {}, Triangle)
