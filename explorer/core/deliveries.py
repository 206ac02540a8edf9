"""Conformal prediction with one output, on made-up deliveries whose true coverage is known.

A delivery is a row of its distance in km and its time in minutes.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from explorer.core.quantity import Basis, Quantity
from explorer.core.ranks import vote_rank
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_mean, simulated_share
from explorer.core.types import Bools, Floats, Ints

LOADING_MINUTES = 20
TRUE_PACE = 3.0
# Finitely many distances make the true coverage a finite sum.
DISTANCES = np.arange(1, 201) / 20
# The standard deviation of a delivery's time: at the door, and its growth with each km.
NOISES = {"even": (4.0, 0.0), "growing": (0.5, 0.8)}
_PAST, _NEW = 0, 1


@dataclass(frozen=True)
class Town:
    """Where deliveries come from. Each takes `delay` minutes longer than it used to."""

    noise: str = "even"
    delay: float = 0.0

    def usual_time(self, distance: Floats) -> Floats:
        return LOADING_MINUTES + TRUE_PACE * distance + self.delay

    def spread(self, distance: Floats) -> Floats:
        least, growth = NOISES[self.noise]
        return least + growth * distance

    def sample(self, seed: list[int], *shape: int) -> Floats:
        """More deliveries extend fewer."""
        place, luck = np.moveaxis(random_stream(seed).random((*shape, 2)), -1, 0)
        distance = DISTANCES[(place * len(DISTANCES)).astype(int)]
        time = self.usual_time(distance) + self.spread(distance) * special.ndtri(luck)
        return np.stack([distance, time], axis=-1)


@dataclass(frozen=True)
class Forecast:
    """A model that allows `pace` minutes a km, calibrated on `n` past deliveries.

    The town's delay begins after those, and so breaks the promise.
    """

    town: Town = Town()
    pace: float = TRUE_PACE
    n: int = 19
    miss_rate: float = 0.1
    seed: int = 0

    @property
    def k(self) -> int:
        """The margin is the k-th largest past error."""
        return vote_rank(self.n, self.miss_rate)

    @property
    def promise(self) -> Quantity:
        """The mean coverage over samples, for new deliveries that are like the past ones."""
        basis = Basis.REFERENCE if self.town.delay else Basis.EXACT
        return Quantity(1 - self.k / (self.n + 1), basis)

    def predicted(self, distance: Floats) -> Floats:
        return LOADING_MINUTES + self.pace * distance

    def errors(self, deliveries: Floats) -> Floats:
        return np.abs(deliveries[..., 1] - self.predicted(deliveries[..., 0]))

    def samples(self, count: int) -> "Samples":
        """The first ones are the same whatever the count."""
        past = replace(self.town, delay=0).sample([self.seed, _PAST], count, self.n)
        return Samples(self, past, self.town.sample([self.seed, _NEW], count))

    def thrown(self, count: int) -> Floats:
        return self.town.sample([self.seed, _NEW], count)

    def coverage(self, margins: Floats) -> Floats:
        """The chance that a new delivery's error is within each margin."""
        bias = self.predicted(DISTANCES) - self.town.usual_time(DISTANCES)
        reach, spread = np.asarray(margins)[..., None], self.town.spread(DISTANCES)
        inside = special.ndtr((bias + reach) / spread) - special.ndtr((bias - reach) / spread)
        return inside.mean(axis=-1)


@dataclass(frozen=True, eq=False)
class Samples:
    """Samples of past deliveries (count, n, 2), each with one new delivery (count, 2)."""

    forecast: Forecast
    past: Floats
    new: Floats

    @property
    def margins(self) -> Floats:
        return np.sort(self.forecast.errors(self.past), axis=1)[:, -self.forecast.k]

    @property
    def coverages(self) -> Floats:
        return self.forecast.coverage(self.margins)

    @property
    def mean_coverage(self) -> Quantity | None:
        return simulated_mean(self.coverages)

    @property
    def ranks(self) -> Ints:
        """The place of each new error among its sample's, from 1 for the smallest to n + 1."""
        errors = self.forecast.errors
        return 1 + np.count_nonzero(errors(self.past) < errors(self.new)[:, None], axis=1)

    @property
    def top_share(self) -> Quantity:
        """How often the new error was among the k largest."""
        top = self.ranks > self.forecast.n + 1 - self.forecast.k
        return simulated_share(int(np.count_nonzero(top)), len(top))

    def missed(self, deliveries: Floats) -> Bools:
        """By the last sample's interval."""
        return self.forecast.errors(deliveries) > self.margins[-1]
