"""The Gaussian cloud."""

from functools import partial

import numpy as np
from scipy import special

from explorer.core.clouds.base import Generator
from explorer.core.clouds.radial import ELLIPSE_PARAMETERS, Radial, ellipse
from explorer.core.plane import box
from explorer.core.types import Floats


class StandardGaussian(Radial):
    independent = True
    reach = box(-8, 8)
    view = box(-3, 3)

    def radius(self, quantile: Floats) -> Floats:
        return np.sqrt(-2 * np.log1p(-quantile))

    def right_triangle_mass(self, height: Floats, leg: Floats) -> Floats:
        return np.arctan2(leg, height) / (2 * np.pi) - special.owens_t(height, leg / height)


GAUSSIAN = Generator("Gaussian", ELLIPSE_PARAMETERS, partial(ellipse, StandardGaussian()))
