"""Stepping forecasters on the grid 0, 1/m, ..., 1.

A forecast is a pair (low, share): announce (low + 1)/m with probability `share`, else low/m.
"""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

Mixture = tuple[int, float]


class Forecaster(Protocol):
    forecast: Mixture

    def observe(self, outcome: float) -> None: ...


def oracle(theta: Sequence[float], guess: int = 0) -> Mixture:
    """A forecast whose payoff u has <u, theta> <= 1/(2m) whatever the outcome, in O(log m).

    `guess` is tried first as the place where theta changes sign.

    >>> oracle([1, 0.5, -0.5, -1, -1])
    (1, 0.5)
    """
    if theta[0] <= 0:
        return 0, 0.0
    if theta[-1] >= 0:
        return len(theta) - 2, 1.0
    low = guess
    if not theta[low] > 0 >= theta[low + 1]:
        low, high = 0, len(theta) - 1
        while high - low > 1:
            middle = (low + high) // 2
            if theta[middle] > 0:
                low = middle
            else:
                high = middle
    return low, theta[low] / (theta[low] - theta[low + 1])


class CalibratedForecaster:
    """Projected gradient steps on theta in the cube, each answered by the oracle.

    `sign=-1` takes the step as the paper prints it. `gain` is the sum of <u, theta> so far and
    `largest_gain` its largest term: the two things that the proof bounds.
    """

    def __init__(self, m: int, horizon: int, sign: int = 1) -> None:
        self.m = m
        self.step = sign * math.sqrt((m + 1) / horizon)
        self.theta = [0.0] * (m + 1)
        self.forecast = oracle(self.theta)
        self.gain = self.largest_gain = 0.0

    def observe(self, outcome: float) -> None:
        theta = self.theta
        low, share = self.forecast
        below = (1 - share) * (outcome - low / self.m)
        above = share * (outcome - (low + 1) / self.m)
        gain = below * theta[low] + above * theta[low + 1]
        self.gain += gain
        if gain > self.largest_gain:
            self.largest_gain = gain
        # Comparisons clip three times faster than min and max, and this runs a million times.
        moved = theta[low] + self.step * below
        theta[low] = 1.0 if moved > 1 else -1.0 if moved < -1 else moved
        moved = theta[low + 1] + self.step * above
        theta[low + 1] = 1.0 if moved > 1 else -1.0 if moved < -1 else moved
        self.forecast = oracle(theta, low)


class Frequency:
    """Announces the grid point nearest to the frequency of rain so far. It never randomises."""

    def __init__(self, m: int) -> None:
        self.m = m
        self.rain, self.rounds = 0.0, 0
        self.forecast = self._nearest(0.5)

    def _nearest(self, frequency: float) -> Mixture:
        index = int(frequency * self.m + 0.5)
        return (index, 0.0) if index < self.m else (index - 1, 1.0)

    def observe(self, outcome: float) -> None:
        self.rain += outcome
        self.rounds += 1
        self.forecast = self._nearest(self.rain / self.rounds)


FORECASTERS: dict[str, Callable[[int, int], Forecaster]] = {
    "calibrated": CalibratedForecaster,
    "frequency": lambda m, horizon: Frequency(m),
    "misprinted": lambda m, horizon: CalibratedForecaster(m, horizon, sign=-1),
}
FORECASTER_LABELS = {
    "calibrated": "Calibrated",
    "frequency": "Running frequency",
    "misprinted": "Misprinted sign",
}
