"""How often two promises fail once the coordinates are correlated: overall, and given K."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import INDEPENDENT, Assumptions
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.bounds import risk_bound
from explorer.core.risk.certificates import Case
from explorer.core.risk.mixtures import size_chances
from explorer.core.rules import Rule
from explorer.core.trials.estimates import simulated_share
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS
from explorer.core.trials.run import Trials, run_trials
from explorer.core.types import Progress, no_progress

_FEWEST_TRIALS = 50
_LEAST_CHANCE = 1e-3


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


def exact_failures(
    rule: Rule, distribution: Distribution, n: int, confidence: float
) -> tuple[Failures | None, Failures] | None:
    """What `law_failures` and `bound_failures` estimate, where the laws given K are known."""
    chances = size_chances(rule, distribution, n)
    known = Assumptions(distribution)
    found = {k: Case(rule, n, k, confidence, known).law for k in chances}
    laws = {k: law for k, law in found.items() if law and law.limit(confidence)}
    missing = 1 - sum(chances[k] for k in laws)
    if missing > (1 - confidence) / 100:
        return None

    def failures(limits: dict[int, float]) -> Failures:
        shares = {k: float(laws[k].sf(limit)) for k, limit in limits.items()}
        slips = sum(
            chances[k] * laws[k].error + rule.law_error(distribution) * shares[k] for k in laws
        )
        overall = sum(chances[k] * share for k, share in shares.items())
        by_size = {
            k: Quantity(share, laws[k].basis, laws[k].error or None)
            for k, share in shares.items()
            if chances[k] >= _LEAST_CHANCE
        }
        return Failures(Quantity(overall, Basis.EXACT, abs(missing) + slips), by_size)

    quantiles = _independent_limits(rule, n, list(laws), confidence)
    bounds = {k: risk_bound(n, k, confidence) for k in laws}
    return failures(quantiles) if quantiles else None, failures(bounds)


def _independent_limits(
    rule: Rule, n: int, sizes: list[int], confidence: float
) -> dict[int, float]:
    laws = {k: rule.law(n, k, INDEPENDENT) for k in sizes}
    return {k: float(law.ppf(confidence)) for k, law in laws.items() if law}


def law_failures(rule: Rule, trials: Trials, confidence: float) -> Failures | None:
    """Of the quantile that would be exact for independent coordinates, if the rule has one."""
    limits = _independent_limits(rule, trials.n, np.unique(trials.sizes).tolist(), confidence)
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
