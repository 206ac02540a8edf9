"""Playing a forecaster against nature, and scoring the record."""

import math
from array import array
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_floats, check_integer, quoted
from explorer.core.immutable import Immutable
from explorer.core.types import Floats, Ints, Progress, no_progress
from explorer.labs.calibration.forecasters import CalibratedForecaster, Forecaster
from explorer.labs.calibration.nature import Nature, replay

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_ROUNDS = 5_000_000
MAX_GRID = 1_000_000
BLOCK = 1 << 15


def calibration_bound(m: int, horizon: int, rounds: ArrayLike) -> Floats:
    """The bound on the expected error after so many rounds of a game tuned for `horizon`.

    At the horizon it is the theorem's sqrt(2m/T). Before that it is the same proof stopped early:
    the regret after t rounds is at most (m + 1)/(2 eta) + eta t/2.
    """
    return math.sqrt(2 * m / horizon) * (horizon / np.asarray(rounds) + 1) / 2


@dataclass(frozen=True, eq=False)
class Forecasts(Immutable):
    """Round t put weight `share[t]` on grid point `low[t] + 1`, and the rest on `low[t]`."""

    m: int
    low: Ints
    share: Floats
    outcomes: Floats

    def totals(self, start: int = 0, stop: int | None = None) -> Floats:
        """Two rows, over those rounds: the weight that each grid point got, and its rainy part."""
        low, share, rain = self.low[start:stop], self.share[start:stop], self.outcomes[start:stop]
        return np.array(
            [
                np.bincount(low, (1 - share) * factor, self.m + 1)
                + np.bincount(low + 1, share * factor, self.m + 1)
                for factor in (1, rain)
            ],
            dtype=float,
        )

    def payoff(self, start: int = 0, stop: int | None = None) -> Floats:
        """The sum of u(w, y) = w(i) (y - i/m) over those rounds."""
        weight, rain = self.totals(start, stop)
        return rain - weight * np.arange(self.m + 1) / self.m

    def rates(self, stops: Ints) -> Floats:
        """The calibration error after each of the increasing numbers of rounds in `stops`."""
        parts = [self.payoff(*span) for span in zip(np.r_[0, stops], stops, strict=False)]
        norms = np.abs(np.cumsum(np.reshape(parts, (-1, self.m + 1)), axis=0)).sum(axis=1) / stops
        return np.maximum(norms - 0.5 / self.m, 0)

    @property
    def rate(self) -> float:
        """The l1 norm of the mean payoff, less the 1/(2m) that rounding to the grid may cost."""
        return float(self.rates(np.array([len(self.low)]))[0])

    @property
    def bound(self) -> float:
        """The theorem's bound on `rate` when the horizon is the number of rounds played."""
        return float(calibration_bound(self.m, len(self.low), len(self.low)))

    @property
    def weights(self) -> "csr_array":
        """The forecast distributions, one row a round."""
        rounds = len(self.low)
        entries = np.column_stack([1 - self.share, self.share]).ravel()
        columns = np.column_stack([self.low, self.low + 1]).ravel()
        weights = scipy.sparse.csr_array(
            (entries, columns, 2 * np.arange(rounds + 1)), shape=(rounds, self.m + 1)
        )
        weights.eliminate_zeros()
        return weights

    def drawn(self, draws: Floats) -> "Forecasts":
        """What was announced, given the uniform number that each round drew."""
        return Forecasts(self.m, self.low, (draws < self.share).astype(float), self.outcomes)


def play(
    forecaster: Forecaster, nature: Nature, m: int, draws: Floats, progress: Progress = no_progress
) -> Forecasts:
    """One round for each uniform number in `draws`."""
    lows, shares, outcomes = array("q"), array("d"), array("d")
    observe = forecaster.observe
    for start in range(0, len(draws), BLOCK):
        progress(start / len(draws))
        for turn, draw in enumerate(draws[start : start + BLOCK].tolist(), start):
            low, share = forecaster.forecast
            outcome = nature(turn, (low + share) / m, (low + (draw < share)) / m)
            observe(outcome)
            lows.append(low)
            shares.append(share)
            outcomes.append(outcome)
    return Forecasts(m, np.array(lows, dtype=np.intp), np.array(shares), np.array(outcomes))


def calibrated_forecast(outcomes: ArrayLike, m: int) -> Forecasts:
    """Run the forecaster of Abernethy, Bartlett and Hazan on outcomes of 0 and 1, on m + 1 levels.

    The horizon is the number of outcomes, and a round costs O(log m). `rate <= bound` always.

    Parameters
    ----------
    outcomes : a flat sequence of 0 and 1.
    m : the forecasts are multiples of 1 / m.

    Returns
    -------
    The run, with each round's `weights`, the calibration error `rate` and its `bound`.

    >>> run = calibrated_forecast([1, 0, 1, 1], m=2)
    >>> run.weights.shape, round(run.rate, 4), run.bound
    ((4, 3), 0.4583, 1.0)
    """
    m = check_integer(m, "m", 1, MAX_GRID)
    rain = as_floats(outcomes, "outcomes")
    if rain.ndim != 1 or not 1 <= len(rain) <= MAX_ROUNDS:
        raise InputError(
            f"outcomes must be a flat sequence of 1 to {MAX_ROUNDS:,} values, "
            f"not of shape {rain.shape}."
        )
    if (wrong := np.flatnonzero((rain != 0) & (rain != 1))).size:
        raise InputError(f"Outcome {wrong[0]} is {quoted(rain[wrong[0]])}; each must be 0 or 1.")
    return play(CalibratedForecaster(m, len(rain)), replay(rain), m, np.zeros(len(rain)))
