"""A rule on a distribution at one N and k, and how the beta formula fares there."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.certificates import assumption_holds, certificate, exact_law
from explorer.core.risk.laws import Law, beta_law
from explorer.core.rules import Rule
from explorer.core.sampling import Sampling
from explorer.core.trials.estimates import simulated_mean, simulated_quantile, simulated_share
from explorer.core.trials.run import BUDGET, Trials, run_trials
from explorer.core.types import Floats, Progress, no_progress

# Where a picture needs a simulation that nobody asked for: about a second's work at most.
BACKGROUND_BUDGET = 8_000_000
BACKGROUND_TRIALS = 20_000
_PILOT_RUNS, _PILOT_POINTS = 1_000, 200_000


@dataclass(frozen=True)
class Experiment:
    rule: Rule
    distribution: Distribution
    n: int
    k: int
    seed: int = 0

    def at(self, k: int) -> "Experiment":
        """At the possible size nearest to k, with the rule's discards or rank set to give it."""
        rule = self.rule.with_size(min(k, self.n))
        possible = rule.sizes_possible(self.n)
        return replace(self, rule=rule, k=min(max(k, possible[0]), possible[-1]))

    @property
    def adjustable(self) -> bool:
        """Whether a setting of the rule decides K."""
        return self.rule.with_size(1) != self.rule.with_size(100)

    @cached_property
    def assumption_failure(self) -> float:
        return self.rule.assumption_failure(self.n, self.distribution)

    @property
    def assumption_holds(self) -> bool:
        return assumption_holds(self.rule, self.assumption_failure)

    @cached_property
    def law(self) -> Law | None:
        """The law of V given K = k, where one holds."""
        return exact_law(self.rule, self.n, self.k, *self._circumstances)

    @property
    def why_no_law(self) -> str:
        """A sentence, or nothing where there is a law."""
        if not self.assumption_holds:
            chance = Quantity(self.assumption_failure, Basis.EXACT).text(percent=True)
            return f"The rule's assumption fails in {chance} of samples, so its law is not exact."
        return certificate("exact", self.rule, self.n, self.k, 0.5, *self._circumstances).reason

    @property
    def _circumstances(self) -> tuple[Sampling, bool, float]:
        """A generator's samples have no ties."""
        return Sampling.of_generator(self.distribution.independent), False, self.assumption_failure

    @property
    def beta(self) -> Law:
        return beta_law(self.n, self.k)

    def chance(self, n: int) -> float | None:
        """The exact p_n(k), where it is known."""
        if not self.assumption_holds:
            return None
        return self.rule.profile(n, self.k, self.distribution.independent)

    def at_common_size(self) -> "Experiment":
        """At the commonest K of a quick pilot run, unless the present k is common enough."""
        runs = min(_PILOT_RUNS, _PILOT_POINTS // self.n)
        counts = np.bincount(self.rule.sizes(self.distribution.sample(0, (runs, self.n))))
        common = self.k < len(counts) and 4 * counts[self.k] >= counts.max()
        return self if common else self.at(int(counts.argmax()))

    def trials(self, wanted: int, budget: int = BUDGET, progress: Progress = no_progress) -> Trials:
        arguments = self.rule, self.distribution, self.n, wanted, self.seed, self.k
        return run_trials(*arguments, budget, progress)


@dataclass(frozen=True)
class Assessment:
    """The truth given K = k beside the beta formula. A figure is None when trials are too few.

    `limit` is the quantile at the confidence asked for, and `delivered` is the chance that V stays
    under the beta formula's limit.
    """

    k: int
    confidence: float
    mean: Quantity | None
    limit: Quantity | None
    delivered: Quantity | None
    beta_mean: Quantity
    beta_limit: Quantity

    @property
    def verdict(self) -> str:
        """Right, overconfident, conservative, close (within simulation error) or unknown."""
        if self.delivered is None:
            return "unknown"
        if self.limit is not None and self.limit.value == self.beta_limit.value:
            return "right"
        excess = self.delivered.value - self.confidence
        if abs(excess) <= 3 * (self.delivered.error or 0):
            return "close"
        return "conservative" if excess > 0 else "overconfident"


def assess(experiment: Experiment, confidence: float, risks: Floats | None = None) -> Assessment:
    """From simulated risks where they are given, and else from the exact law."""
    beta_limit = float(experiment.beta.ppf(confidence))
    truth: list[Quantity | None] = [None, None, None]
    if risks is not None and len(risks):
        delivered = simulated_share(int(np.count_nonzero(risks <= beta_limit)), len(risks))
        limit = simulated_quantile(risks, confidence)
        truth = [simulated_mean(risks), limit, None if limit is None else delivered]
    elif risks is None and (law := experiment.law):
        values = law.mean(), law.ppf(confidence), law.cdf(beta_limit)
        truth = [Quantity(float(value), Basis.EXACT) for value in values]
    formula = (Quantity(value, Basis.REFERENCE) for value in (experiment.beta.mean(), beta_limit))
    return Assessment(experiment.k, confidence, truth[0], truth[1], truth[2], *formula)
