"""A law known by a table of its distribution function, to a stated absolute error."""

import numpy as np

from explorer.core.quantity import Basis
from explorer.core.risk.laws import Law
from explorer.core.types import Floats

# Straight lines between so many risks are good to 1e-6.
NODES = 4096


class TabulatedLaw(Law):
    """Straight lines between rising `risks` and the probabilities `below` them."""

    def __init__(self, risks: Floats, below: Floats, basis: Basis, error: float) -> None:
        self._risks, self.basis, self.error = risks, basis, error
        self.least_tail = 2 * error
        self._below = np.maximum.accumulate(np.clip(below, 0, 1))
        self._below[[0, -1]] = 0, 1

    def mean(self) -> float:
        return float(self._risks[0] + np.trapezoid(1 - self._below, self._risks))

    def _tail(self, risks: Floats, upper: bool) -> Floats:
        return np.asarray(np.interp(risks, self._risks, 1 - self._below if upper else self._below))

    def _density(self, risks: Floats) -> Floats:
        slopes = np.maximum(np.gradient(self._below, self._risks), 0)
        return np.asarray(np.interp(risks, self._risks, slopes, left=0, right=0))

    def _quantile(self, tails: Floats, upper: bool) -> Floats:
        levels = 1 - tails if upper else tails
        risks = np.interp(levels, self._below, self._risks)
        return np.where((levels == 0) | (levels == 1), levels, risks)
