"""Draw samples until enough have K = k, or the budget is spent."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.core.checks import MAX_POINTS, check_distribution, check_integer
from explorer.core.clouds import Distribution
from explorer.core.immutable import Immutable
from explorer.core.quantity import counted, rounded
from explorer.core.rules import Rule
from explorer.core.rules.lookup import as_rule
from explorer.core.seeds import random_stream
from explorer.core.trials.samplers import Sampler
from explorer.core.trials.sizes import MAX_RUNS
from explorer.core.types import Floats, Ints, Progress, Seed, no_progress

# In the units of Rule.effort: several seconds of one core.
BUDGET = 60_000_000
# Drawing is pointless when the whole budget would expect fewer matches than this.
_HOPELESS = 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Trials(Immutable):
    """`sizes` has K for every draw; `risks` has V for those with K = k, or all if k is None.

    `latest` is the last sample that counted, and `shortfall` says why fewer counted than asked.
    """

    n: int
    k: int | None
    sizes: Ints
    risks: Floats
    latest: Floats | None = None
    shortfall: str = ""

    def __repr__(self) -> str:
        return f"<{counted(self.count, 'trial')} of {self.n:,} points, from {self.draws:,} draws>"

    @property
    def draws(self) -> int:
        return len(self.sizes)

    @property
    def count(self) -> int:
        return len(self.risks)


def run_trials(
    rule: Rule | str,
    distribution: Distribution,
    n: int,
    wanted: int,
    seed: Seed = 0,
    k: int | None = None,
    budget: int = BUDGET,
    progress: Progress = no_progress,
) -> Trials:
    """The true risks of a rule on fresh samples. More trials extend fewer.

    Parameters
    ----------
    rule : a rule from `make_rule`, or its name.
    distribution : what the points are drawn from.
    n : the number of points in each sample.
    wanted : how many trials to collect.
    seed : the same seed gives the same trials.
    k : if given, only samples with this boundary size count.
    budget : the work allowed, in points drawn. The default is several seconds.
    progress : called now and then with the share done.

    Returns
    -------
    The `risks` of the samples that counted and the boundary `sizes` of all. Where the budget ran
    out, there are fewer than wanted, and `shortfall` says so.

    >>> from explorer import distribution
    >>> run_trials("pareto", distribution("square"), n=20, wanted=100, k=3).risks.shape
    (100,)
    """
    rule, distribution = as_rule(rule), check_distribution(distribution)
    budget = check_integer(budget, "budget", 0, 10**15)
    n = check_integer(n, "n", rule.fewest_points, MAX_POINTS)
    wanted = check_integer(wanted, "trials", 1, MAX_RUNS)
    k = None if k is None else check_integer(k, "k", 0, MAX_POINTS)
    sampler = Sampler(rule, distribution, n)
    allowed = min(budget // sampler.effort, MAX_RUNS)
    if refusal := _refusal(rule, distribution, n, k, allowed):
        return Trials(n, k, np.empty(0, dtype=np.intp), np.empty(0), shortfall=refusal)

    sizes, risks, latest = [], [], None
    draws = count = 0
    for batch in sampler.batches(allowed, random_stream(seed)):
        found, length = batch.sizes, len(batch.sizes)
        rows = (np.arange(length) if k is None else np.flatnonzero(found == k))[: wanted - count]
        if len(rows):
            risks.append(1 - batch.regions[rows].probability(distribution))
            latest = partial(batch.sample, rows[-1])
        count, draws = count + len(rows), draws + length
        sizes.append(found[: rows[-1] + 1] if count == wanted else found)
        progress(max(count / wanted, draws / allowed))
        if count == wanted:
            break
    shortfall = "" if count == wanted else _shortfall(k, count, draws)
    sample = latest().copy() if latest else None
    return Trials(n, k, np.concatenate(sizes), np.concatenate([[], *risks]), sample, shortfall)


def _refusal(rule: Rule, distribution: Distribution, n: int, k: int | None, allowed: int) -> str:
    if not allowed:
        return f"Samples of {n:,} points are too large to simulate within the budget."
    if k is None:
        return ""
    if k not in rule.sizes_possible(n):
        return f"This rule never has K = {k:,} on {n:,} points with no ties."
    chance = rule.profile(n, k, distribution)
    if chance is None or chance * allowed >= _HOPELESS:
        return ""
    odds = f"1 draw in {rounded(1 / chance, 2)}" if chance > 1e-300 else "under 1 draw in 1e+300"
    return f"K = {k:,} is too rare to simulate: {odds}, and the budget is {allowed:,} draws."


def _shortfall(k: int | None, count: int, draws: int) -> str:
    if k is None or count == draws:
        return f"The budget allowed {draws:,} draws."
    if not count:
        return f"None of the {draws:,} draws that the budget allows had K = {k:,}."
    return f"The budget allowed {draws:,} draws, and only {count:,} had K = {k:,}."
