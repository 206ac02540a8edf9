"""Exact complexity profiles p_n(k) = P(K = k among n points), and the moments they imply.

A profile takes whole numbers or arrays of them, and broadcasts n against k. Those of the Pareto
staircase, the envelope and the box need independent continuous coordinates.
"""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike

from explorer.core.checks import MAX_POINTS, InputError, as_floats, quoted
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.types import Floats, Ints

Profile = Callable[[ArrayLike, ArrayLike], Floats]


def whole_numbers(values: ArrayLike, name: str, low: int, high: int = MAX_SAMPLES) -> Ints:
    numbers = as_floats(values, name)
    bad = numbers[~((numbers >= low) & (numbers <= high) & (numbers == np.floor(numbers)))]
    if bad.size:
        raise InputError(
            f"{name} must be a whole number from {low} to {high:,}, not {quoted(bad[0])}."
        )
    return numbers.astype(np.intp)


def pareto_profile(n: ArrayLike, k: ArrayLike) -> Floats:
    """c(n, k) / n!, with c the unsigned Stirling numbers of the first kind. Costs O(n k).

    >>> round(float(pareto_profile(20, 3)), 10)
    0.2748198358
    """
    # Room above the largest cloud, for the extra points of `acceptance_moment`.
    sizes, corners = np.broadcast_arrays(
        whole_numbers(n, "n", 1, 2 * MAX_POINTS), whole_numbers(k, "k", 0)
    )
    chances = np.zeros(sizes.shape)
    counts = np.arange(1, sizes.max(initial=1) + 1)
    column = 1 / counts
    for size in range(1, corners.max(initial=0) + 1):
        wanted = corners == size
        chances[wanted] = column[sizes[wanted] - 1]
        # Summing the Stirling recurrence over n: n p_n(k + 1) is the sum of p_j(k) over j < n.
        column = np.append(0, np.cumsum(column[:-1])) / counts
        if not column[-1]:
            break
    return chances[()]


def envelope_profile(n: ArrayLike, k: ArrayLike) -> Floats:
    """One point holds both maxima with probability 1 / n; otherwise there are two."""
    sizes, support = whole_numbers(n, "n", 1), whole_numbers(k, "k", 0)
    return np.select([support == 1, support == 2], [1 / sizes, 1 - 1 / sizes], 0.0)[()]


def box_profile(n: ArrayLike, k: ArrayLike) -> Floats:
    """The two extremes of one axis share two, one or no points with those of the other."""
    sizes, support = whole_numbers(n, "n", 1), whole_numbers(k, "k", 0)
    ways = np.select(
        [support == 2, support == 3, support == 4], [2, 4 * (sizes - 2), (sizes - 2) * (sizes - 3)]
    )
    return np.where(sizes == 1, support == 1, ways / np.maximum(sizes * (sizes - 1), 1))[()]


def log_choose(n: ArrayLike, k: ArrayLike) -> Floats:
    """log C(n, k)."""
    return -np.log1p(n) - scipy.special.betaln(np.subtract(n, k) + 1, np.add(k, 1))


def stable_moment(n: int, k: int, extra: ArrayLike) -> Floats:
    """C(n, k) / C(n + extra, k): the chance that n of n + extra points hold k given ones.

    It is E[(1 - V)^extra] under the beta law.
    """
    return np.exp(log_choose(n, k) - log_choose(n + whole_numbers(extra, "extra", 0), k))


def acceptance_moment(profile: Profile, n: int, k: int, extra: ArrayLike) -> Floats:
    """E[(1 - V)^extra | K = k]: the chance that so many new points are all accepted.

    This is theorem 4.1 of Calafiore, *Exact Risk-Complexity Laws for Projective Boundaries*.

    >>> round(1 - float(acceptance_moment(pareto_profile, 20, 3, 1)), 10)
    0.1573279001
    """
    chance = profile(n, k)
    if not chance >= np.finfo(float).tiny:
        raise InputError(f"K = {k:,} among {n:,} points has probability 0, or below 1e-307.")
    return profile(n + whole_numbers(extra, "extra", 0), k) / chance * stable_moment(n, k, extra)
