"""Distributions that look the same in every direction, and their elliptical images."""

from abc import abstractmethod

import numpy as np

from explorer.core.clouds.base import Affine, Distribution, Parameter
from explorer.core.plane import box, cross, dot
from explorer.core.types import Floats

ELLIPSE_PARAMETERS = {
    "spread_x": Parameter(1.0, 0.1, 3.0),
    "spread_y": Parameter(1.0, 0.1, 3.0),
    "correlation": Parameter(0.0, -0.99, 0.99),
    "rotation": Parameter(0.0, -90.0, 90.0),
}


class Radial(Distribution):
    """An edge's mass is that of its triangle with the origin: a difference of right triangles."""

    @abstractmethod
    def radius(self, quantile: Floats) -> Floats: ...

    @abstractmethod
    def right_triangle_mass(self, height: Floats, leg: Floats) -> Floats:
        """The mass of (0, 0), (height, 0), (height, leg), for height > 0; odd in `leg`."""

    def from_uniforms(self, uniforms: Floats) -> Floats:
        radius, angle = self.radius(uniforms[..., 0]), 2 * np.pi * uniforms[..., 1]
        return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)

    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        edge = b - a
        along = edge / np.maximum(np.hypot(edge[..., 0], edge[..., 1]), 1e-300)[..., None]
        # The nearer end gives the more accurate height when the edge is very long.
        offset = np.where(dot(a, a) < dot(b, b), cross(a, along), cross(b, along))
        height = np.maximum(np.abs(offset), 1e-30)
        first, last = (self.right_triangle_mass(height, dot(end, along)) for end in (a, b))
        return np.sign(offset) * (last - first)


def ellipse(
    base: Radial, spread_x: float, spread_y: float, correlation: float, rotation: float
) -> Affine:
    """`base` stretched, correlated and then rotated."""
    cos, sin = np.cos(np.radians(rotation)), np.sin(np.radians(rotation))
    stretch = [[spread_x, 0], [spread_y * correlation, spread_y * np.sqrt(1 - correlation**2)]]
    matrix = np.array([[cos, -sin], [sin, cos]]) @ stretch
    scatter = matrix @ matrix.T
    spreads = np.sqrt(np.diag(scatter))
    uncorrelated = abs(scatter[0, 1]) < 1e-13 * spreads.prod()
    return Affine(
        base,
        matrix,
        independent=base.independent and bool(uncorrelated),
        view=box(-1, 1) * base.view[1] * spreads,
    )
