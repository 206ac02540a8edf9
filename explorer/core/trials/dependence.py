"""How often two promises fail once the coordinates are correlated: overall, and given K."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import INDEPENDENT
from explorer.core.clouds import Distribution
from explorer.core.quantity import Quantity
from explorer.core.risk.bounds import risk_bound
from explorer.core.rules import Rule
from explorer.core.trials.estimates import simulated_share
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS
from explorer.core.trials.run import Trials, run_trials
from explorer.core.types import Progress, no_progress

_FEWEST_TRIALS = 50


@dataclass(frozen=True)
class Failures:
    """The share of samples whose risk broke a limit: of all, and of those with each common K."""

    overall: Quantity
    by_size: dict[int, Quantity]

    @property
    def worst_size(self) -> int | None:
        return max(self.by_size, key=lambda k: self.by_size[k].value, default=None)


def dependence_trials(
    rule: Rule, distribution: Distribution, n: int, seed: int, progress: Progress = no_progress
) -> Trials:
    wanted = 3 * BACKGROUND_TRIALS
    return run_trials(rule, distribution, n, wanted, seed, None, BACKGROUND_BUDGET, progress)


def law_failures(rule: Rule, trials: Trials, confidence: float) -> Failures | None:
    """Of the quantile that would be exact for independent coordinates, if the rule has one."""
    laws = {k: rule.law(trials.n, k, INDEPENDENT) for k in np.unique(trials.sizes).tolist()}
    limits = {k: float(law.ppf(confidence)) for k, law in laws.items() if law}
    return _failures(trials, limits) if limits else None


def bound_failures(trials: Trials, confidence: float) -> Failures:
    """Of the distribution-free bound, read at each sample's own K."""
    sizes = np.unique(trials.sizes).tolist()
    return _failures(trials, {k: risk_bound(trials.n, k, confidence) for k in sizes})


def _failures(trials: Trials, limits: dict[int, float]) -> Failures:
    counts = np.bincount(trials.sizes)
    broken = trials.risks > np.array([limits.get(k, 0) for k in range(len(counts))])[trials.sizes]
    hits = np.bincount(trials.sizes[broken], minlength=len(counts)).tolist()
    common = np.flatnonzero(counts >= _FEWEST_TRIALS).tolist()
    by_size = {k: simulated_share(hits[k], int(counts[k])) for k in common}
    return Failures(simulated_share(sum(hits), trials.count), by_size)
