"""Paired trials of rules that discard points: both rules of a pair see the same samples."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.bounds import discarding_bound
from explorer.core.risk.laws import Law, beta_law
from explorer.core.rules import Rule, make_rule
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.run import Trials, run_trials
from explorer.core.types import Floats, Progress, no_progress

# Small, as these trials run again whenever a click changes N.
_CASCADE_TRIALS, _CASCADE_BUDGET = 5_000, 2_000_000


@dataclass(frozen=True, eq=False)
class GenericTrials:
    """Risks of the slab program (d = 2) under the cascade and under the best choice of discards."""

    n: int
    discards: int
    slab: Floats
    shortest: Floats

    @property
    def law(self) -> Law:
        return beta_law(self.n, self.discards + 2)

    def limits(self, confidence: float) -> tuple[Quantity, Quantity]:
        """The cascade's exact quantile, and the bound for any discards."""
        bound = discarding_bound(self.n, 2, self.discards, confidence)
        exact = Quantity(float(self.law.ppf(confidence)), Basis.EXACT)
        return exact, Quantity(bound, Basis.UPPER_BOUND)

    def generic_tail(self, levels: Floats) -> Floats:
        """The beta tail times C(r + d - 1, r)."""
        return np.minimum((self.discards + 1) * self.law.sf(levels), 1)


def cascade_trials(experiment: Experiment, progress: Progress = no_progress) -> list[Trials]:
    """Of the certified set and of the final decision, over all samples."""
    return _pair(experiment, experiment.rule.final(), _CASCADE_TRIALS, _CASCADE_BUDGET, progress)


def generic_trials(n: int, discards: int, progress: Progress = no_progress) -> GenericTrials:
    peeled = Experiment(
        make_rule("slab", discards=discards), distribution("square"), n, discards + 2
    )
    chosen = make_rule("shortest", discards=discards)
    slab, shortest = _pair(peeled, chosen, BACKGROUND_TRIALS, BACKGROUND_BUDGET // 2, progress)
    return GenericTrials(n, discards, slab.risks, shortest.risks)


def _pair(
    experiment: Experiment, other: Rule, wanted: int, budget: int, progress: Progress
) -> list[Trials]:
    arguments = experiment.distribution, experiment.n, wanted, experiment.seed, None, budget
    return [
        run_trials(experiment.rule, *arguments, lambda done: progress(done / 2)),
        run_trials(other, *arguments, lambda done: progress((1 + done) / 2)),
    ]
