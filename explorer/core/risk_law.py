"""The law of any rule's risk, by the best route that exists."""

from explorer.core.assumptions import Assumptions
from explorer.core.checks import MAX_POINTS, check_distribution, check_integer
from explorer.core.clouds import Distribution
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import Law
from explorer.core.rules import Rule
from explorer.core.rules.lookup import as_rule
from explorer.core.seeds import random_stream
from explorer.core.trials.law import simulated_law
from explorer.core.types import Seed


def risk_law(rule: Rule | str, distribution: Distribution, n: int, k: int, seed: Seed = 0) -> Law:
    """The law of the risk V among samples of n points whose boundary has size k.

    It is a formula where there is one, and else computed on a grid: for the staircase under any
    distribution, and for the hull in a square or a triangle. All else is simulated.

    Parameters
    ----------
    rule : a rule from `make_rule`, or its name.
    distribution : where the points come from.
    n : the number of points in the sample.
    k : the boundary size. Where a rule's rank or discards decide it, k sets them.
    seed : for a law that must be simulated.

    Returns
    -------
    A law, with the methods of a frozen `scipy.stats` distribution. Its `basis` is "exact",
    "simulated" or "approximate", and its tail is off by at most `error` (for a simulated law, with
    95% confidence). So a quantile says nothing about tails that are smaller than that.

    >>> from explorer import distribution
    >>> law = risk_law("hull", distribution("square"), n=20, k=7)
    >>> str(law.basis), law.error <= 1e-5, round(float(law.ppf(0.95)), 4)
    ('exact', True, 0.5219)
    """
    rule, distribution = as_rule(rule), check_distribution(distribution)
    n = check_integer(n, "n", 1, MAX_POINTS)
    k, stream = check_integer(k, "k", 1, n), random_stream(seed)
    if k not in rule.sizes_possible(n):
        rule = rule.with_size(k)
    case = Case(rule, n, k, assumptions=Assumptions(distribution))
    return case.law or simulated_law(rule, distribution, n, k, stream)
