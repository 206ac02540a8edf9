"""The law of the risk where no formula gives it: simulated, or for a large FullCP, approximate."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.checks import MAX_POINTS, InputError, check_integer
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis
from explorer.core.risk.laws import BetaLaw, Law
from explorer.core.rules import Rule
from explorer.core.rules.conformal import FullCP
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import band_margin
from explorer.core.trials.samplers import Batch, Sampler
from explorer.core.types import Floats, Progress, Seed, no_progress

# Work is counted in the units of Rule.effort, so that a seed gives one result on any machine.
# A step takes about 0.1 s. A simulation may stop after 1 s, and must after 10 s.
_STEP = 2_000_000
_LEAST_STEPS, _MOST_STEPS = 10, 100
# Trials for a first curve, for a band within 0.04, and for one within 0.015.
_FEWEST, _ENOUGH, _PLENTY = 10, 1_400, 10_000
# Above this many points, FullCP's law is closer to the beta law than a simulation would come.
FULLCP_SIMULATED_TO = 500
# From this K and this effort a sample, too few samples would have one K, and neighbours are pooled.
_POOLED_SIZE, _POOLED_EFFORT = 100, 5_000


@dataclass(frozen=True, eq=False)
class SimulatedLaw(Law):
    """The law of the sorted `risks`, which are those of the `draws` samples that had K = k."""

    basis = Basis.SIMULATED

    risks: Floats
    draws: int

    @property
    def error(self) -> float:  # type: ignore[override]
        return band_margin(len(self.risks))

    def mean(self) -> float:
        return float(self.risks.mean())

    def _tail(self, risks: Floats, upper: bool) -> Floats:
        below = np.searchsorted(self.risks, risks, side="right")
        return np.asarray(len(self.risks) - below if upper else below) / len(self.risks)

    def _density(self, risks: Floats) -> Floats:
        heights, edges = np.histogram(self.risks, "rice", density=True)
        return np.asarray(np.pad(heights, 1)[np.searchsorted(edges, risks, side="right")])

    def _quantile(self, tails: Floats, upper: bool) -> Floats:
        levels = 1 - tails if upper else tails
        return np.asarray(np.quantile(self.risks, levels, method="inverted_cdf"))


@dataclass(frozen=True, eq=False)
class PooledLaw(SimulatedLaw):
    """From samples whose K is within `reach` of k. A large K shifts the law, and little else."""

    basis = Basis.APPROXIMATE

    reach: int


@dataclass(frozen=True)
class NearlyBeta(BetaLaw):
    """FullCP's law on a large sample, where no one point has much say in the others' scores.

    The error is measured, not proved: `python -m benchmarks curves` checks the hardest clouds.
    """

    basis = Basis.APPROXIMATE
    error = 0.04


class Simulation:
    """Samples of one size, drawn a step at a time. It holds the law for every K that it has met.

    One thread may advance it while others read it.
    """

    def __init__(self, rule: Rule, distribution: Distribution, n: int, seed: Seed = 0) -> None:
        self.n = check_integer(n, "n", rule.fewest_points, MAX_POINTS)
        self._sampler, self._rng = Sampler(rule, distribution, self.n), random_stream(seed)
        self._voters = rule.counted(self.n)
        self._nearly_beta = isinstance(rule, FullCP) and self._voters > FULLCP_SIMULATED_TO
        self._laws: dict[int, SimulatedLaw] = {}
        self.draws = 0

    def advance(self, progress: Progress = no_progress) -> None:
        """Draw for about a tenth of a second."""
        if self._nearly_beta:
            return
        runs, before = math.ceil(_STEP / self._sampler.effort), self.draws
        for batch in self._sampler.batches(runs, self._rng):
            self._record(batch)
            progress((self.draws - before) / runs)

    def law(self, k: int) -> Law | None:
        """The law of V given K = k so far. None while too few samples have had that K."""
        if self._nearly_beta:
            return NearlyBeta(k, self._voters - k + 1)
        if self._matches(k) < _FEWEST:
            return None
        return self._pooled(k) if self._reach(k) else self._laws[k]

    def progress(self, k: int) -> float:
        """The share done of the work that the law at k deserves. At 1 it is settled."""
        if self._nearly_beta:
            return 1.0
        steps, matches = self.draws * self._sampler.effort / _STEP, self._matches(k)
        enough = min(matches / _ENOUGH, steps / _LEAST_STEPS)
        return min(max(enough, matches / _PLENTY, steps / _MOST_STEPS), 1.0)

    def settle(self, k: int, progress: Progress = no_progress) -> None:
        while self.progress(k) < 1:
            self.advance()
            progress(self.progress(k))

    def why_no_law(self, k: int) -> str:
        seen = f"{self._matches(k):,} of {self.draws:,} samples of {self.n:,} points"
        if self.progress(k) < 1:
            return f"So far {seen} have had K = {k:,}, too few for a curve."
        return f"K = {k:,} is too rare to simulate: {seen} had it."

    def _matches(self, k: int) -> int:
        return sum(len(law.risks) for law in self._near(k).values())

    def _reach(self, k: int) -> int:
        """About one standard deviation of K, where neighbours are pooled."""
        pools = k >= _POOLED_SIZE and self._sampler.effort >= _POOLED_EFFORT
        return math.isqrt(k) // 2 if pools else 0

    def _near(self, k: int) -> dict[int, SimulatedLaw]:
        sizes = range(k - self._reach(k), k + self._reach(k) + 1)
        return {size: self._laws[size] for size in sizes if size in self._laws}

    def _pooled(self, k: int) -> Law:
        """Each risk is moved to K = k along the least-squares line of the risk on K."""
        near = self._near(k)
        risks = np.concatenate([law.risks for law in near.values()])
        offsets = np.repeat(list(near), [len(law.risks) for law in near.values()]) - k
        slope = np.linalg.lstsq(np.vander(offsets, 2), risks)[0][0]
        return PooledLaw(np.sort(risks - slope * offsets), self.draws, self._reach(k))

    def _record(self, batch: Batch) -> None:
        self.draws += len(batch.sizes)
        # A common size soon has plenty, and then costs no more risks.
        wanted = [k for k in np.unique(batch.sizes).tolist() if self._matches(k) < _PLENTY]
        if not wanted:
            return
        rows = np.flatnonzero(np.isin(batch.sizes, wanted))
        risks = 1 - batch.regions[rows].probability(self._sampler.distribution)
        for k in wanted:
            known = self._laws[k].risks if k in self._laws else np.empty(0)
            merged = np.sort(np.append(known, risks[batch.sizes[rows] == k]))
            self._laws[k] = SimulatedLaw(merged, self.draws)


def started_simulation(
    rule: Rule, distribution: Distribution, n: int, progress: Progress = no_progress
) -> Simulation:
    """One that has gone far enough for a first curve at the common sizes."""
    simulation = Simulation(rule, distribution, n)
    simulation.advance(progress)
    return simulation


def simulated_law(
    rule: Rule,
    distribution: Distribution,
    n: int,
    k: int,
    seed: Seed = 0,
    progress: Progress = no_progress,
) -> Law:
    """The law of V given K = k for any rule, in a few seconds.

    Parameters
    ----------
    rule, distribution : what decides, and where its points come from.
    n, k : the sample size and the boundary size.
    seed : the same seed gives the same law.

    Returns
    -------
    A law whose `error` is the half-width of a 95% band on its whole tail: under 0.05 unless K = k
    is rare. FullCP on more than 500 points gets the beta law, as an approximation.

    >>> from explorer.core.clouds import distribution
    >>> from explorer.core.rules import RULES
    >>> law = simulated_law(RULES["hull"], distribution("gaussian"), n=20, k=7)
    >>> str(law.basis), law.error < 0.02, round(float(law.ppf(0.95)), 1)
    ('simulated', True, 0.5)
    """
    simulation, k = Simulation(rule, distribution, n, seed), check_integer(k, "k", 0, MAX_POINTS)
    if k not in rule.sizes_possible(simulation.n):
        raise InputError(f"This rule never has K = {k:,} on {simulation.n:,} points with no ties.")
    simulation.settle(k, progress)
    if (law := simulation.law(k)) is None:
        raise InputError(simulation.why_no_law(k))
    return law


def simulated_profile(
    rule: Rule, distribution: Distribution, n: int, runs: int = 1_000, seed: Seed = 0
) -> Floats:
    """The share of `runs` samples of n points that had each K, from 0 to the largest seen."""
    batches = Sampler(rule, distribution, n).batches(runs, random_stream(seed))
    return np.bincount(np.concatenate([batch.sizes for batch in batches])) / runs
