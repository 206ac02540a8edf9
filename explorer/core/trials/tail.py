"""A quick simulated tail, for a panel that follows a cloud as it changes."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.quantity import Quantity
from explorer.core.rules import Rule
from explorer.core.trials.estimates import (
    Estimate,
    simulated_mean,
    simulated_quantile,
    tail_estimate,
)
from explorer.core.trials.run import Trials, run_trials
from explorer.core.types import Progress, Seed, no_progress

# In the units of Rule.effort: about a quarter of a second.
QUICK_BUDGET = 3_000_000
_ENOUGH = 10_000
_TOO_FEW = 10


@dataclass(frozen=True, eq=False)
class SimulatedTail:
    """`curve` is P(V > x) with its 95% band, or None when too few trials counted."""

    trials: Trials
    curve: Estimate | None
    caption: str

    @property
    def mean(self) -> Quantity | None:
        return simulated_mean(self.trials.risks)

    def quantile(self, confidence: float) -> Quantity | None:
        return simulated_quantile(self.trials.risks, confidence)


def simulated_tail(
    rule: Rule,
    distribution: Distribution,
    n: int,
    k: int | None = None,
    seed: Seed = 0,
    budget: int = QUICK_BUDGET,
    progress: Progress = no_progress,
) -> SimulatedTail:
    """The tail of V over samples of n points with K = k, or over all samples if k is None."""
    worthwhile = budget >= _TOO_FEW * rule.effort(n)
    trials = run_trials(rule, distribution, n, _ENOUGH, seed, k, budget * worthwhile, progress)
    if trials.count < _TOO_FEW:
        too_few = " That is too few for a curve." if trials.count else ""
        return SimulatedTail(trials, None, trials.shortfall + too_few)
    levels = np.linspace(0, min(1.0, 1.1 * trials.risks.max()), 200)
    source = f"{trials.draws:,} samples"
    if k is not None:
        source = f"the {trials.count:,} of {source} that had K = {k:,}"
    caption = f"Simulated from {source}, with a 95% band."
    return SimulatedTail(trials, tail_estimate(trials.risks, levels), caption)
