"""The complexity profile over n, and the moment identity that ties it to the risk."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.profiles import stable_moment
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_mean, simulated_share
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.run import Trials
from explorer.core.trials.sizes import nested_sizes
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

_EXACT_SIZES = 80
_SIMULATED_SIZES = 10
_MOMENTS = 8
_FEWEST_HITS = 20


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
        gaps = [
            abs(left.value - right.value) / math.hypot(left.error or 1e-12, right.error or 0)
            for left, right in zip(self.from_risks, self.from_profile, strict=True)
            if left and right
        ]
        return max(gaps, default=None)


def profile_curve(experiment: Experiment, progress: Progress = no_progress) -> list[ProfilePoint]:
    """From a quarter of N, or from k, to three times N; N itself is among the sizes."""
    n, exact = experiment.n, experiment.chance(experiment.n) is not None
    first = max(experiment.k, n // 4)
    grid = np.linspace(first, 3 * n, _EXACT_SIZES if exact else _SIMULATED_SIZES)
    sizes = np.union1d(grid.astype(int), [n])
    if experiment.rule.assumption:
        sizes = sizes[sizes >= n]
    chances, ratios = _ratios(experiment, sizes, sizes + 1, progress)
    return [ProfilePoint(*parts) for parts in zip(sizes.tolist(), chances, ratios, strict=True)]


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
    from_beta = stable_moment(n, k, extras)
    from_profile = [
        ratio and Quantity(ratio.value * factor, ratio.basis, ratio.error and ratio.error * factor)
        for ratio, factor in zip(ratios, from_beta.tolist(), strict=True)
    ]
    return Moments(extras, trials, from_risks, from_profile, from_beta)


def _ratios(
    experiment: Experiment, bases: Ints, others: Ints, progress: Progress
) -> tuple[list[Quantity], list[Quantity | None]]:
    """p_n(k) at each base size, and the profile at each other size divided by it."""
    if experiment.chance(experiment.n) is not None:
        below, above = (
            [experiment.chance(n) or 0.0 for n in ns.tolist()] for ns in (bases, others)
        )
        return [Quantity(chance, Basis.EXACT) for chance in below], [
            Quantity(top / bottom, Basis.EXACT) if bottom > 1e-300 else None
            for top, bottom in zip(above, below, strict=True)
        ]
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
