"""Tuning a parameter on training instances, and judging it on fresh ones."""

from dataclasses import dataclass

import numpy as np

from explorer.core.checks import check_choice
from explorer.core.quantity import Quantity
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_mean
from explorer.core.types import Floats, Progress, no_progress
from explorer.labs.algorithm_design.auction import AUCTION
from explorer.labs.algorithm_design.dimension import (
    Shattered,
    counting_bound,
    find_shattered,
    gap_bound,
    theorem_bound,
)
from explorer.labs.algorithm_design.duals import Dual, Duals
from explorer.labs.algorithm_design.family import AlgorithmFamily
from explorer.labs.algorithm_design.knapsack import KNAPSACK

FAMILIES = {"knapsack": KNAPSACK, "auction": AUCTION}
FRESH = 3_000
TRAINING_SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500)
REPEATS = 12
SEARCHED = 2_000


@dataclass(frozen=True)
class Source:
    """Where instances come from. With `shifted`, fresh instances follow another distribution."""

    name: str
    size: int
    seed: int
    shifted: bool = False

    @property
    def family(self) -> AlgorithmFamily:
        return FAMILIES[check_choice(self.name, "family", FAMILIES)]

    def instances(self, count: int, stream: int, shifted: bool = False) -> Floats:
        """A larger count extends a smaller one. Stream 0 is the fresh one."""
        rng = random_stream([self.seed, stream])
        return self.family.sample(rng, count, self.size, shifted)

    def fresh(self) -> Duals:
        return self.family.duals(self.instances(FRESH, 0, self.shifted))

    @property
    def theorem_bound(self) -> float:
        return theorem_bound(self.family.boundaries(self.size), self.family.piece_dimension)

    @property
    def counting_bound(self) -> int:
        return counting_bound(self.family.boundaries(self.size))


@dataclass(frozen=True, eq=False)
class Tuning:
    source: Source
    instances: Floats
    duals: Duals
    training: Dual
    fresh: Dual
    rho: float
    fresh_utility: Quantity | None
    """The tuned parameter's mean utility on fresh instances."""


def tune(source: Source, count: int, progress: Progress = no_progress) -> Tuning:
    """The parameter that is exactly best on `count` training instances."""
    instances = source.instances(count, 1)
    duals = source.family.duals(instances)
    progress(count / (count + FRESH))
    fresh = source.fresh()
    progress(1)
    training = duals.mean()
    rho = training.best()
    utility = simulated_mean(fresh.at(np.array([rho]))[:, 0])
    return Tuning(source, instances, duals, training, fresh.mean(), rho, utility)


@dataclass(frozen=True, eq=False)
class Gaps:
    """Training against fresh utility: one row a training set, one column a size in `counts`."""

    counts: tuple[int, ...]
    largest: Floats
    at_tuned: Floats
    bounds: Floats | None
    """On the mean largest gap. None when the source is shifted, as nothing is then promised."""


def generalisation_gaps(source: Source, progress: Progress = no_progress) -> Gaps:
    progress(0)
    fresh = source.fresh().mean()
    largest, at_tuned = np.empty((2, REPEATS, len(TRAINING_SIZES)))
    for repeat in range(REPEATS):
        duals = source.family.duals(source.instances(TRAINING_SIZES[-1], 1 + repeat))
        for column, count in enumerate(TRAINING_SIZES):
            training = duals[:count].mean()
            rho = training.best()
            largest[repeat, column] = training.distance(fresh)
            at_tuned[repeat, column] = abs(training(rho) - fresh(rho))
        progress((repeat + 1) / REPEATS)
    bounds = np.array([gap_bound(source.counting_bound, count) for count in TRAINING_SIZES])
    return Gaps(TRAINING_SIZES, largest, at_tuned, None if source.shifted else bounds)


def search(source: Source, progress: Progress = no_progress) -> Shattered:
    progress(0)
    return find_shattered(source.family.duals(source.instances(SEARCHED, 1)), progress)
