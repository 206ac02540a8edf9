"""Bounds on the risk that hold for every distribution.

They hold over samples: among the samples that show one particular K, they may fail more often.
"""

import math
from functools import lru_cache

import scipy

from explorer.core.checks import check_confidence, check_integer
from explorer.core.risk.bisection import bisect_level
from explorer.core.risk.laws import MAX_SAMPLES, beta_law
from explorer.core.risk.profiles import log_choose


def risk_bound(n: int, k: int, confidence: float = 0.95) -> float:
    """An upper bound on the risk of a proper projective rule that shows k boundary points of n.

    It needs i.i.d. points and nothing else; with ties, count each distinct boundary point once.
    From Campi and Garatti, *Compression, Generalization and Learning*. Its cost does not grow
    with n.

    Parameters
    ----------
    n : the number of points in the sample.
    k : how many of them are on the boundary.
    confidence : the share of samples for which the result holds, between 0 and 1.

    Returns
    -------
    The bound, as a share of new points. It is 1 when k = n.

    >>> round(risk_bound(20, 3), 10)
    0.4350934805
    """
    n, k, delta = _checked(n, k, confidence)
    return _root(n, k, delta / max(n, 1), 0.0, 1.0)


def risk_interval(n: int, k: int, confidence: float = 0.95) -> tuple[float, float]:
    """An interval for the same risk. The lower end also needs a distribution without ties.

    From Garatti and Campi, *Risk and Complexity in Scenario Optimization*.

    Parameters
    ----------
    n : the number of points in the sample.
    k : how many of them are on the boundary.
    confidence : the share of samples for which the result holds, between 0 and 1.

    Returns
    -------
    The lower and the upper end, as shares of new points.

    >>> [round(end, 10) for end in risk_interval(500, 10, 0.999)]
    [0.0032848411, 0.0585088757]
    """
    n, k, delta = _checked(n, k, confidence)
    if n == 0:
        return 0.0, 1.0
    near, far = delta / (2 * n), delta / (6 * n)
    # At risk 0 the sums are sums of binomial coefficients. Below 1 there, they have no lower root.
    far_terms = float(log_choose(4 * n + 1, k + 1) - log_choose(n, k))
    at_zero = near * (n - k) / (k + 1) + far * (math.exp(min(far_terms, 700)) - (n + 1) / (k + 1))
    return _root(n, k, near, far, 0.0) if at_zero > 1 else 0.0, _root(n, k, near, far, 1.0)


def _checked(n: int, k: int, confidence: float) -> tuple[int, int, float]:
    n = check_integer(n, "n", 0, MAX_SAMPLES)
    return n, check_integer(k, "k", 0, n), 1 - check_confidence(confidence)


@lru_cache(maxsize=4096)
def _root(n: int, k: int, near: float, far: float, end: float) -> float:
    """The e between k / n and `end` where near * sum(k..n-1) + far * sum(n+1..4n) of r_i is 1.

    Here r_i = C(i, k) (1 - e)^(i - n) / C(n, k). Times e P(Binomial(n, e) = k), the r_i become
    negative binomial probabilities, so each sum is an incomplete beta function.
    """
    if k == n and end == 1:
        return 1.0
    below, above = scipy.special.betainc, scipy.special.betaincc
    log_ways = float(log_choose(n, k))

    def excluded(risk: float) -> bool:
        total = near * below(k + 1, n - k, risk) if k < n else 0.0
        if far and end == 1:
            total += far * (above(k + 1, n + 1 - k, risk) - above(k + 1, 4 * n + 1 - k, risk))
        elif far:
            total += far * (below(k + 1, 4 * n + 1 - k, risk) - below(k + 1, n + 1 - k, risk))
        log_term = log_ways + (k + 1) * math.log(risk) + (n - k) * math.log1p(-risk)
        # Both sides underflow only far outside the interval.
        return total >= math.exp(log_term)

    return bisect_level(excluded, k / n, end)


def discarding_bound(n: int, dimension: int, discards: int, confidence: float = 0.95) -> float:
    """The bound for a convex programme after any removal of points that it then violates.

    The beta tail of size r + d is multiplied by C(r + d - 1, r). From Campi and Garatti,
    *A Sampling-and-Discarding Approach to Chance-Constrained Optimization*.

    Parameters
    ----------
    n : the number of points in the sample.
    dimension : the number of decision variables.
    discards : how many points were removed.
    confidence : the share of samples for which the result holds, between 0 and 1.

    Returns
    -------
    The bound, as a share of new points.

    >>> round(discarding_bound(50, 2, 6), 6)
    0.300417
    """
    dimension = check_integer(dimension, "dimension", 1, MAX_SAMPLES)
    discards = check_integer(discards, "discards", 0, MAX_SAMPLES)
    size = dimension + discards
    tail = (1 - check_confidence(confidence)) * math.exp(-log_choose(size - 1, discards))
    return float(beta_law(n, size).isf(tail))


def compression_bound(n: int, kept: int, violated: int = 0, confidence: float = 0.95) -> float:
    """The bound for a stable compression to `kept` points. It says nothing when it exceeds 1.

    From Hanneke and Kontorovich, as theorem 8.2 of Calafiore, *Exact Risk-Complexity Laws for
    Projective Boundaries*.

    Parameters
    ----------
    n : the number of points in the sample.
    kept : how many of them rebuild the decision.
    violated : how many of them the decision rejects.
    confidence : the share of samples for which the result holds, between 0 and 1.

    Returns
    -------
    The bound, as a share of new points.

    >>> compression_bound(364, 3) > 1 > compression_bound(365, 3)
    True
    """
    n, kept, delta = _checked(check_integer(n, "n", 1, MAX_SAMPLES), kept, confidence)
    seen = check_integer(violated, "violated", 0, n) / n
    complexity = (2 * kept + math.log(4 * math.e / delta)) / n
    return seen + math.sqrt(72 * seen * complexity) + 32 * complexity
