"""Simultaneous confidence bands on a simulated profile."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.binomial import clopper_pearson
from explorer.core.checks import InputError, check_choice, check_integer, check_number
from explorer.core.risk.profiles import whole_numbers
from explorer.core.types import Floats, Ints

BANDS = {"clopper_pearson": "Clopper–Pearson", "hoeffding": "Hoeffding (the paper's)"}


@dataclass(frozen=True, eq=False)
class ProfileBand:
    """low <= p_n(k) <= high at all `sizes` n at once, except with probability `failure`."""

    k: int
    sizes: Ints
    estimate: Floats
    low: Floats
    high: Floats
    failure: float


def profile_sizes(n: int, k: int) -> Ints:
    """The sample sizes worth simulating for a certificate at (n, k).

    Small sizes matter most: only they limit the mass at large risks.

    >>> profile_sizes(20, 3).tolist()
    [3, 4, 5, 6, 8, 10, 14, 20, 28, 40]
    """
    k = check_integer(k, "k", 1, n)
    widest = 2 * n - k
    extra = np.geomspace(1, widest, int(np.log(widest) / np.log(1.45)) + 1).round().astype(np.intp)
    return np.unique([k, n, *(k + extra)])


def profile_band(
    k: int,
    sizes: ArrayLike,
    hits: ArrayLike,
    runs: int,
    failure: float = 0.01,
    method: str = "clopper_pearson",
) -> ProfileBand:
    """The band from `hits`: how many of `runs` samples of each size had K = k.

    A union bound joins the sizes, so their samples may share points.
    """
    k, runs = check_integer(k, "k", 1, 10**6), check_integer(runs, "runs", 1, 10**12)
    lengths, counts = whole_numbers(sizes, "size", k), whole_numbers(hits, "hits", 0, runs)
    if lengths.ndim != 1 or counts.shape != lengths.shape or not lengths.size:
        raise InputError(f"Give one count for each size, not {counts.shape} for {lengths.shape}.")
    each = check_number(failure, "failure", 0, 1, strict=True) / len(lengths)
    estimate = counts / runs
    if check_choice(method, "band", BANDS) == "hoeffding":
        radius = np.sqrt(np.log(2 / each) / (2 * runs))
        low, high = np.maximum(estimate - radius, 0), np.minimum(estimate + radius, 1)
    else:
        low, high = clopper_pearson(counts, runs, each)
    return ProfileBand(k, lengths, estimate, low, high, failure)
