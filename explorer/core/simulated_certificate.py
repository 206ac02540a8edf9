"""A certificate given K for any proper rule, from a simulator of its points."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import Assumptions
from explorer.core.checks import InputError, check_confidence, check_distribution, check_integer
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity, percent
from explorer.core.risk.bands import BANDS, ProfileBand, profile_band, profile_sizes
from explorer.core.risk.certificates import Case
from explorer.core.risk.robust import MAX_ROBUST_SIZE, band_needed, robust_quantile, worst_tail
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule
from explorer.core.rules.lookup import as_rule
from explorer.core.trials.sizes import MAX_RUNS, size_counts
from explorer.core.types import Floats, Ints, Progress, Seed, no_progress

MAX_SIMULATED_POINTS = 1000
# In the units of Rule.effort, over all runs and sizes: some tens of seconds of one core.
_BUDGET = 600_000_000
_CURVE_POINTS = 24


@dataclass(frozen=True, eq=False)
class SimulatedProfile:
    """Of `runs` samples of each of the `sizes`, `hits` had K = k.

    `common` is an (N, K) that is within reach and not rare: at n if possible, or else below it.
    """

    n: int
    k: int
    runs: int
    sizes: Ints
    hits: Ints
    common: tuple[int, int]


@dataclass(frozen=True, eq=False)
class RobustResult:
    """`band_needed` is the share of the band's width that reaches an admissible profile."""

    n: int
    band: ProfileBand
    band_needed: float
    certificate: Certificate


def robust_certificate(
    rule: Rule | str,
    distribution: Distribution,
    n: int,
    k: int,
    confidence: float = 0.95,
    *,
    runs: int = 20_000,
    failure: float = 0.01,
    seed: Seed = 0,
) -> Certificate:
    """A limit on the risk that holds given K = k, from nothing but simulated boundary sizes.

    Parameters
    ----------
    rule : a proper projective rule from `make_rule`, or its name.
    distribution : what the points are drawn from.
    n, k : the sample size, up to 1,000, and the boundary size that it showed, up to 40.
    confidence : the share of the samples with that K for which the limit holds.
    runs : how many samples of each size to simulate. More give a tighter limit.
    failure : the chance allowed that the simulation misleads.
    seed : the same seed gives the same simulation.

    Returns
    -------
    A certificate, as from a fit's `guarantee`. Where K = k is too rare, `applies` is false.

    >>> from explorer import distribution
    >>> promise = robust_certificate("hull", distribution("disc"), n=20, k=9)
    >>> promise.conditional, round(promise.risk, 1)
    (True, 0.6)
    """
    profile = simulate_profile(as_rule(rule), check_distribution(distribution), n, k, runs, seed)
    return robust_result(profile, "clopper_pearson", confidence, failure).certificate


def why_not_robust(case: Case) -> str:
    """A sentence, or nothing where a simulation can speak for the case."""
    rule, known = case.rule, case.assumptions
    obstacles = {
        f"The boundary of the {rule.noun} is not proper and projective, so its profile says "
        "nothing about its risk.": not rule.proper,
        f"The {rule.noun} rests on an assumption that its profile cannot check.": rule.assumption,
        "These points have no known distribution to simulate.": known.distribution is None,
        "An edited cloud is no sample of its generator.": known.edited,
        "The simulated axes would not be scaled from their own points.": case.distorted,
        "A tied or degenerate cloud is unlike any simulated one.": case.degenerate,
        f"The {rule.noun} needs more points.": case.n < rule.fewest_points,
        f"A simulation reaches N = {MAX_SIMULATED_POINTS:,} and K = {MAX_ROBUST_SIZE}.": (
            case.n > MAX_SIMULATED_POINTS or case.k > MAX_ROBUST_SIZE
        ),
    }
    return next((reason for reason, holds in obstacles.items() if holds), "")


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
    n = check_integer(n, "n", rule.fewest_points, MAX_SIMULATED_POINTS)
    k = check_integer(k, "k", 1, min(n, MAX_ROBUST_SIZE))
    if reason := why_not_robust(Case(rule, n, k, assumptions=Assumptions(distribution))):
        raise InputError(reason)
    sizes, runs = profile_sizes(n, k), check_integer(runs, "runs", 1, most_runs(rule, n, k))
    counts = size_counts(rule, distribution, sizes, runs, seed, progress)
    hits = counts[:, k] if k < counts.shape[1] else np.zeros_like(sizes)
    commonest = counts.argmax(axis=1)
    row = np.flatnonzero((sizes <= n) & (commonest <= MAX_ROBUST_SIZE))[-1]
    return SimulatedProfile(n, k, runs, sizes, hits, (int(sizes[row]), int(commonest[row])))


def robust_result(
    profile: SimulatedProfile, method: str, confidence: float, failure: float
) -> RobustResult:
    """The simulation misleads with probability at most `failure`; otherwise the promise holds."""
    n, k, confidence = profile.n, profile.k, check_confidence(confidence)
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
