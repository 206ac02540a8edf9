"""A rule on a distribution at one N and k, with the law that holds there."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.assumptions import Assumptions
from explorer.core.clouds import Distribution
from explorer.core.lazy import lazy
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import Law, beta_law
from explorer.core.rules import Rule
from explorer.core.trials.assessment import Assessment, assess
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
        rule = self.rule.with_size(min(k, self.rule.counted(self.n)))
        possible = rule.sizes_possible(self.n)
        return replace(self, rule=rule, k=min(max(k, possible[0]), possible[-1]))

    @property
    def adjustable(self) -> bool:
        """Whether a setting of the rule decides K."""
        return self.rule.with_size(1) != self.rule.with_size(100)

    @lazy
    def case(self) -> Case:
        return Case(self.rule, self.n, self.k, assumptions=Assumptions(self.distribution))

    @property
    def law(self) -> Law | None:
        """The law of V given K = k, where one holds."""
        return self.case.law

    @property
    def why_no_law(self) -> str:
        """A sentence, or nothing where there is a law."""
        if not self.case.assured:
            chance = Quantity(self.case.assumption_failure, Basis.EXACT).text(percent=True)
            return f"The rule's assumption fails in {chance} of samples, so its law is not exact."
        return self.case.why_no_law

    def assess(self, confidence: float, risks: Floats | None = None) -> Assessment:
        """From simulated risks where they are given, and else from the exact law."""
        return assess(
            replace(self.case, confidence=confidence), self.law if risks is None else risks
        )

    @property
    def beta(self) -> Law:
        return beta_law(self.case.counted, self.k)

    def chance(self, n: int) -> float | None:
        """The exact p_n(k), where it is known."""
        if not self.case.assured:
            return None
        return self.rule.profile(n, self.k, self.distribution)

    @property
    def chance_error(self) -> float | None:
        """How far a `chance` may be off, where it is computed on a grid."""
        return self.rule.law_error(self.distribution) or None

    @property
    def growth(self) -> Quantity | None:
        """p_(n+1)(k) / p_n(k), which theorem 4.1 ties to the exact mean risk."""
        if self.chance(self.n) is None or (mean := self.assess(0.5).mean) is None:
            return None
        factor = (self.n + 1) / (self.n + 1 - self.k)
        return Quantity((1 - mean.value) * factor, mean.basis, mean.error and mean.error * factor)

    def at_common_size(self) -> "Experiment":
        """At the commonest K of a quick pilot run, unless the present k is common enough."""
        if len(self.rule.sizes_possible(self.n)) == 1:
            return self
        runs = min(_PILOT_RUNS, max(_PILOT_POINTS // self.n, 5))
        counts = np.bincount(self.rule.sizes(self.distribution.sample(0, (runs, self.n))))
        common = self.k < len(counts) and 4 * counts[self.k] >= counts.max()
        return self if common else self.at(int(counts.argmax()))

    def trials(self, wanted: int, budget: int = BUDGET, progress: Progress = no_progress) -> Trials:
        arguments = self.rule, self.distribution, self.n, wanted, self.seed, self.k
        return run_trials(*arguments, budget, progress)
