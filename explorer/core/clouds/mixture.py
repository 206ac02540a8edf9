"""A mixture of two round Gaussians."""

import numpy as np

from explorer.core.clouds.base import Distribution, Generator, Parameter
from explorer.core.clouds.gaussian import StandardGaussian
from explorer.core.types import Floats


class Mixture(Distribution):
    uniforms = 3

    def __init__(self, separation: float, direction: float, weight: float) -> None:
        self.part, self.weight = StandardGaussian(), weight
        angle = np.radians(direction)
        self.offset = separation / 2 * np.array([np.cos(angle), np.sin(angle)])
        # Centres that differ along one axis only leave the other coordinate a plain Gaussian.
        self.independent = separation == 0 or direction % 90 == 0
        padding = np.outer((-1, 1), np.abs(self.offset))
        self.reach, self.view = self.part.reach + padding, self.part.view + padding

    def from_uniforms(self, uniforms: Floats) -> Floats:
        side = np.where(uniforms[..., 2:] < self.weight, 1, -1)
        return self.part.from_uniforms(uniforms) + side * self.offset

    def edge_mass(self, a: Floats, b: Floats) -> Floats:
        first = self.part.edge_mass(a - self.offset, b - self.offset)
        second = self.part.edge_mass(a + self.offset, b + self.offset)
        return self.weight * first + (1 - self.weight) * second


MIXTURE = Generator(
    "Two Gaussian clusters",
    {
        "separation": Parameter(5.0, 0, 12),
        "direction": Parameter(-30.0, -90, 90),
        "weight": Parameter(0.5, 0.05, 0.95),
    },
    Mixture,
)
