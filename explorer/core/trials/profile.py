"""The complexity profile over n, and the moment identity that ties it to the risk."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.checks import MAX_POINTS
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.profiles import stable_moment
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_mean, simulated_share
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.run import Trials
from explorer.core.trials.sizes import nested_sizes
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

_EXACT_SIZES = 80
_COSTLY_SIZES = 10
_MOMENTS = 8
_FEWEST_HITS = 20
# A chance from a grid gives a ratio once it is so many times its error.
_CLEAR = 20


@dataclass(frozen=True)
class ProfilePoint:
    """p_n(k), and its ratio p_(n+1)(k) / p_n(k) unless K = k is too rare to give one."""

    n: int
    chance: Quantity
    ratio: Quantity | None


@dataclass(frozen=True, eq=False)
class Moments:
    """E[(1 - V)^M | K = k] at each M in `extras`: from simulated risks, the profile and beta."""

    extras: Ints
    trials: Trials
    from_risks: list[Quantity | None]
    from_profile: list[Quantity | None]
    from_beta: Floats

    @property
    def largest_gap(self) -> float | None:
        """Between the two sides of the identity, in standard errors."""
        if self.trials.count < _FEWEST_HITS:
            return None
        gaps = [
            abs(left.value - right.value) / math.hypot(left.error or 1e-12, right.error or 0)
            for left, right in zip(self.from_risks, self.from_profile, strict=True)
            if left and right
        ]
        return max(gaps, default=None)


def profile_curve(experiment: Experiment, progress: Progress = no_progress) -> list[ProfilePoint]:
    """From a quarter of N, or from k, to three times N; N itself is among the sizes."""
    n, exact = experiment.n, experiment.chance(experiment.n) is not None
    count = _EXACT_SIZES if exact and not experiment.chance_error else _COSTLY_SIZES
    grid = np.linspace(max(experiment.k, n // 4), min(3 * n, MAX_POINTS), count)
    sizes = np.union1d(grid.astype(int), [n])
    if experiment.rule.assumption:
        sizes = sizes[sizes >= n]
    if exact and experiment.chance_error:
        return _gridded_curve(experiment, sizes.tolist(), progress)
    chances, ratios = _ratios(experiment, sizes, sizes + 1, progress)
    return [ProfilePoint(*parts) for parts in zip(sizes.tolist(), chances, ratios, strict=True)]


def _gridded_curve(
    experiment: Experiment, sizes: list[int], progress: Progress
) -> list[ProfilePoint]:
    """Two chances from grids are too close to divide, so each ratio comes from the mean risk."""
    points: list[ProfilePoint] = []
    for n in sizes:
        progress(len(points) / len(sizes))
        chance = _exact_chance(experiment, n)
        growth = replace(experiment, n=n).growth if _is_clear(chance) else None
        points.append(ProfilePoint(n, chance, growth))
    return points


def _exact_chance(experiment: Experiment, n: int) -> Quantity:
    return Quantity(experiment.chance(n) or 0.0, Basis.EXACT, experiment.chance_error)


def _is_clear(chance: Quantity) -> bool:
    return chance.value > max(_CLEAR * (chance.error or 0), 1e-300)


def _exact_ratio(top: Quantity, bottom: Quantity) -> Quantity | None:
    if not _is_clear(bottom):
        return None
    ratio = top.value / bottom.value
    return Quantity(ratio, Basis.EXACT, bottom.error and bottom.error * (1 + ratio) / bottom.value)


def moments(experiment: Experiment, progress: Progress = no_progress) -> Moments:
    """Both sides of theorem 4.1 of Calafiore, computed from separate samples."""
    n, k = experiment.n, experiment.k
    # Up to where the moment falls to a few per cent: later ones rest on too few samples.
    extras = np.unique(np.linspace(1, math.ceil(3 * n / max(k, 3)), _MOMENTS).astype(int))
    trials = experiment.trials(
        BACKGROUND_TRIALS, BACKGROUND_BUDGET, lambda done: progress(done / 2)
    )
    from_risks = [simulated_mean((1 - trials.risks) ** extra) for extra in extras]
    bases = np.full_like(extras, n)
    _, ratios = _ratios(experiment, bases, n + extras, lambda done: progress((1 + done) / 2))
    from_profile = [
        ratio and ratio.times(factor)
        for ratio, factor in zip(ratios, stable_moment(n, k, extras).tolist(), strict=True)
    ]
    from_beta = stable_moment(experiment.case.counted, k, extras)
    return Moments(extras, trials, from_risks, from_profile, from_beta)


def _ratios(
    experiment: Experiment, bases: Ints, others: Ints, progress: Progress
) -> tuple[list[Quantity], list[Quantity | None]]:
    """p_n(k) at each base size, and the profile at each other size divided by it."""
    if experiment.chance(experiment.n) is not None:
        below, above = (
            [_exact_chance(experiment, n) for n in ns.tolist()] for ns in (bases, others)
        )
        return below, list(map(_exact_ratio, above, below))
    rule, sizes = experiment.rule, np.union1d(bases, others)
    # A size costs at most a few passes over its points, as no risk is needed.
    runs = min(max(BACKGROUND_BUDGET // int(sizes.sum()), 1), BACKGROUND_TRIALS)
    stream = random_stream([experiment.seed, 1])
    batches = nested_sizes(rule, experiment.distribution, sizes, runs, stream, progress)
    hits = np.hstack(list(batches)) == experiment.k
    first, second = (hits[np.searchsorted(sizes, ns)] for ns in (bases, others))
    chances = [simulated_share(int(row.sum()), runs) for row in first]
    return chances, list(map(_paired_ratio, second, first))


def _paired_ratio(top: Bools, bottom: Bools) -> Quantity | None:
    """The ratio of two shares of the same runs, with its error by the delta method."""
    count = np.count_nonzero(bottom)
    if count < _FEWEST_HITS:
        return None
    ratio = float(top.sum() / count)
    # The half keeps the error above zero when no run happened to change its K.
    error = math.sqrt(np.square(top - ratio * bottom).sum() + 0.5) / count
    return Quantity(ratio, Basis.SIMULATED, float(error))
