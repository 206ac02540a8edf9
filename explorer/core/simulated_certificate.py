"""A certificate given K for any proper rule, from a simulator of its points."""

from dataclasses import dataclass

import numpy as np

from explorer.core.checks import InputError, check_integer
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity, percent
from explorer.core.risk.bands import BANDS, ProfileBand, profile_band, profile_sizes
from explorer.core.risk.robust import MAX_ROBUST_SIZE, band_needed, robust_quantile, worst_tail
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule
from explorer.core.trials.sizes import MAX_RUNS, size_counts
from explorer.core.types import Floats, Ints, Progress, Seed, no_progress

MAX_SIMULATED_POINTS = 1000
# In the units of Rule.effort, over all runs and sizes: some tens of seconds of one core.
_BUDGET = 600_000_000
_CURVE_POINTS = 24


@dataclass(frozen=True, eq=False)
class SimulatedProfile:
    """Of `runs` samples of each of the `sizes`, `hits` had K = k. At n, most had `commonest`."""

    n: int
    k: int
    runs: int
    sizes: Ints
    hits: Ints
    commonest: int


@dataclass(frozen=True, eq=False)
class RobustResult:
    """`band_needed` is the share of the band's width that reaches an admissible profile."""

    n: int
    band: ProfileBand
    band_needed: float
    certificate: Certificate


def most_runs(rule: Rule, n: int, k: int) -> int:
    return min(_BUDGET // sum(map(rule.effort, profile_sizes(n, k).tolist())), MAX_RUNS)


def simulate_profile(
    rule: Rule,
    distribution: Distribution,
    n: int,
    k: int,
    runs: int,
    seed: Seed = 0,
    progress: Progress = no_progress,
) -> SimulatedProfile:
    if not rule.proper:
        raise InputError(
            f"The boundary of the rule “{rule.label}” is not proper and projective, so its "
            "profile says nothing about its risk."
        )
    n = check_integer(n, "n", rule.fewest_points, MAX_SIMULATED_POINTS)
    k = check_integer(k, "k", 1, min(n, MAX_ROBUST_SIZE))
    sizes, runs = profile_sizes(n, k), check_integer(runs, "runs", 1, most_runs(rule, n, k))
    counts = size_counts(rule, distribution, sizes, runs, seed, progress)
    hits = counts[:, k] if k < counts.shape[1] else np.zeros_like(sizes)
    return SimulatedProfile(n, k, runs, sizes, hits, int(counts[sizes == n].argmax()))


def robust_result(
    profile: SimulatedProfile, method: str, confidence: float, failure: float
) -> RobustResult:
    """The simulation misleads with probability at most `failure`; otherwise the promise holds."""
    n, k = profile.n, profile.k
    band = profile_band(k, profile.sizes, profile.hits, profile.runs, failure, method)
    needed, name = band_needed(band), f"Robust: {BANDS[method]}"
    if needed > 1:
        reason = "No admissible profile fits in the band, so the simulation has misled."
        promise = Certificate(method, name, reason=reason)
    elif not band.low[band.sizes == n].item():
        reason = f"K = {k} is too rare at N = {n:,} for this band to rule anything out."
        promise = Certificate(method, name, reason=reason)
    else:
        promise = Certificate(
            method,
            name,
            Quantity(robust_quantile(band, n, confidence), Basis.UPPER_BOUND),
            confidence,
            "for i.i.d. points from the simulated distribution",
            conditional=True,
            caveat=f"The simulation misleads with probability at most {percent(failure)}.",
        )
    return RobustResult(n, band, needed, promise)


def worst_tails(result: RobustResult, progress: Progress = no_progress) -> tuple[Floats, Floats]:
    """Risks around the certified one, and upper bounds on P(V > risk | K = k) at each."""
    limit = result.certificate.quantity.value if result.certificate.quantity else 1.0
    risks = np.union1d(np.linspace(0, min(1.5 * limit, 1), _CURVE_POINTS), limit)
    tails = np.empty_like(risks)
    for place, risk in enumerate(risks):
        progress(place / len(risks))
        tails[place] = worst_tail(result.band, result.n, risk)
    return risks, np.minimum.accumulate(tails)
