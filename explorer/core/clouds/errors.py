"""Skewed, positive scores, like the absolute errors of two forecasts."""

import numpy as np
from scipy import special

from explorer.core.clouds.base import Affine, Distribution, Generator, Parameter
from explorer.core.plane import box
from explorer.core.types import Floats


class Exponential(Distribution):
    """Two independent unit exponentials. An edge's mass is the integral of -exp(-x - y) dy."""

    independent = True
    reach = box(0, 30)
    view = box(0, 4)

    def from_uniforms(self, uniforms: Floats) -> Floats:
        return -np.log1p(-uniforms)

    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        # Pressing the edge into the quadrant keeps the mass, and bends it at each axis.
        edge = b - a
        crossing = np.divide(-a, edge, out=np.zeros_like(edge), where=(a < 0) != (b < 0))
        bends = [crossing.min(axis=-1), crossing.max(axis=-1)]
        path = np.maximum([a, *(a + bend[..., None] * edge for bend in bends), b], 0)
        level = path[..., 0] + path[..., 1]
        lowest, rise = np.minimum(level[1:], level[:-1]), np.abs(np.diff(level, axis=0))
        return -(np.diff(path[..., 1], axis=0) * np.exp(-lowest) * special.exprel(-rise)).sum(0)


def _errors(shared: float) -> Distribution:
    matrix = np.array([[1, shared], [shared, 1]]) / (1 + shared)
    return Affine(Exponential(), matrix, independent=shared == 0, view=Exponential.view)


ERRORS = Generator("Absolute errors (skewed)", {"shared": Parameter(0.0, 0, 0.9)}, _errors)
