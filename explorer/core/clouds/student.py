"""The bivariate t cloud: heavy tails, and coordinates that are never independent."""

import numpy as np
from scipy import special

from explorer.core.clouds.base import Distribution, Generator, Parameter
from explorer.core.clouds.radial import ELLIPSE_PARAMETERS, Radial, ellipse
from explorer.core.plane import box
from explorer.core.types import Floats


class StandardStudent(Radial):
    independent = False
    view = box(-4, 4)

    def __init__(self, freedom: int) -> None:
        self.freedom = freedom
        self.reach = box(-1, 1) * np.sqrt(freedom) * 1e12 ** (1 / freedom)

    def radius(self, quantile: Floats) -> Floats:
        return np.sqrt(self.freedom * np.expm1(-2 / self.freedom * np.log1p(-quantile)))

    def right_triangle_mass(self, height: Floats, leg: Floats) -> Floats:
        # The mass beyond the far side is the integral of (1 + a sec^2)^(-freedom/2) over the
        # angle. Partial fractions lower the exponent by one at a time, each leaving a t integral.
        a = height**2 / self.freedom
        angle = np.arctan2(leg, height)
        scaled_leg = leg / np.sqrt(self.freedom + height**2)
        odd = self.freedom % 2
        beyond = np.arctan2(leg, height * np.sqrt(1 + a + leg**2 / self.freedom)) if odd else angle
        for order in range(1 + odd, self.freedom, 2):
            central = special.stdtr(order, scaled_leg * np.sqrt(order)) - 0.5
            beyond = beyond - np.sqrt(a) * (1 + a) ** (-order / 2) * (
                special.beta(0.5, order / 2) * central
            )
        return (angle - beyond) / (2 * np.pi)


def _student(freedom: int, **shape: float) -> Distribution:
    return ellipse(StandardStudent(freedom), **shape)


_FREEDOM = Parameter(3, 2, 12, is_whole=True)
STUDENT = Generator("Heavy-tailed t", {"freedom": _FREEDOM, **ELLIPSE_PARAMETERS}, _student)
