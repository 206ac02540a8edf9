"""Exact laws of the envelope and the bounding box, for independent continuous coordinates.

The boundary size depends on ranks alone and the risk on extreme values alone, so each law is the
same whatever K is observed.
"""

from functools import lru_cache

import numpy as np
import scipy

from explorer.core.checks import check_integer
from explorer.core.risk.integrated import IntegratedLaw, log_risk
from explorer.core.risk.laws import MAX_SAMPLES, Law
from explorer.core.types import Floats


def envelope_law(n: int) -> Law:
    """1 - V is a product of two Beta(n, 1) variables: the maximum on each axis.

    Parameters
    ----------
    n : the number of points in the sample.

    Returns
    -------
    A law of the risk, with the methods of a frozen `scipy.stats` distribution.

    >>> round(envelope_law(20).mean(), 5)
    0.09297
    """
    return _product_law(check_integer(n, "n", 1, MAX_SAMPLES), sides=1)


def box_law(n: int) -> Law:
    """1 - V is a product of two Beta(n - 1, 2) variables: the range on each axis.

    Parameters
    ----------
    n : the number of points in the sample, at least 2.

    Returns
    -------
    A law of the risk, with the methods of a frozen `scipy.stats` distribution.

    >>> round(box_law(20).mean(), 6)
    0.181406
    """
    return _product_law(check_integer(n, "n", 2, MAX_SAMPLES), sides=2)


@lru_cache(maxsize=128)
def _product_law(n: int, sides: int) -> Law:
    """The law when each axis is cut on so many sides; -log(1 - V) is a sum of exponentials."""

    def log_density(odds: Floats) -> Floats:
        t = -log_risk(-odds)
        if sides == 1:
            return np.log(t) - (n - 1) * t
        # Kummer's function gives t (1 + e^-t) - 2 (1 - e^-t) without its cancellation near 0.
        return 3 * np.log(t) + np.log(scipy.special.hyp1f1(2, 4, -t)) - (n - 2) * t

    return IntegratedLaw(log_density)
