"""A disc that hollows into its circle."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.clouds.uniform import UniformDisc
from explorer.core.types import Floats


class Ring(UniformDisc):
    """Uniform between the radii `hole` and 1. With `hole=1`, uniform on the unit circle."""

    def __init__(self, hole: float) -> None:
        self.hole = hole

    def radius(self, quantile: Floats) -> Floats:
        return np.sqrt(self.hole**2 + (1 - self.hole**2) * quantile)

    def right_triangle_mass(self, height: Floats, leg: Floats) -> Floats:
        if self.hole == 1:
            beyond = np.abs(np.arctan2(leg, height)) - np.arccos(np.minimum(height, 1))
            return np.sign(leg) * np.maximum(beyond, 0) / (2 * np.pi)
        mass = super().right_triangle_mass(height, leg)
        if self.hole:
            removed = super().right_triangle_mass(height / self.hole, leg / self.hole)
            mass = (mass - self.hole**2 * removed) / (1 - self.hole**2)
        return mass

    def disc_probability(self, centers: ArrayLike, radii: ArrayLike) -> Floats:
        distance = np.maximum(np.linalg.norm(np.asarray(centers), axis=-1), 1e-12)
        radius = np.asarray(radii, dtype=float)
        if self.hole == 1:
            return _half_angle(1, distance, radius) / np.pi
        area = _lens(1, distance, radius) - _lens(self.hole, distance, radius)
        return area / (np.pi * (1 - self.hole**2))


def _half_angle(own: float | Floats, distance: Floats, other: float | Floats) -> Floats:
    """Half the angle of the arc of one circle that lies inside another."""
    cosine = (distance**2 + (own - other) * (own + other)) / np.maximum(2 * distance * own, 1e-300)
    return np.arccos(np.clip(cosine, -1, 1))


def _lens(own: float, distance: Floats, other: Floats) -> Floats:
    """The area that two discs share: one circular segment of each."""
    mine, theirs = _half_angle(own, distance, other), _half_angle(other, distance, own)
    return own**2 * (mine - np.sin(2 * mine) / 2) + other**2 * (theirs - np.sin(2 * theirs) / 2)
