"""The exact laws and the bounds, from cold caches, against simulation and term-by-term sums."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import optimize, special

from benchmarks.clouds import SIZES
from benchmarks.measure import Comparison, median_seconds
from explorer.core.assumptions import INDEPENDENT, Assumptions
from explorer.core.risk import bounds, pareto_law
from explorer.core.risk.sample_size import plans
from explorer.core.rules import RULES
from explorer.core.seeds import random_stream
from explorer.core.types import Floats

_RISKS = np.linspace(0, 1, 200)


def _forget() -> None:
    for module in pareto_law, bounds:
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def _exact_curve(n: int, k: int, risks: Floats = _RISKS) -> Floats:
    _forget()
    return pareto_law.pareto_law(n, k).sf(risks)


def _simulated_curve(n: int = 20, k: int = 3, draws: int = 160_000) -> Floats:
    """Rejection in cache-sized batches. It sorts nothing that it rejects."""
    rng, found, count = random_stream(0), [], 0
    while count < draws:
        # In order of falling x the heights are still i.i.d., and the corners are their records.
        y = rng.random((n, 4096))
        tops = np.maximum.accumulate(y, axis=0)
        tops = tops[:, np.count_nonzero(y == tops, axis=0) == k].T
        x = np.sort(rng.random(tops.shape), axis=1)
        found.append(1 - (np.diff(x, axis=1, prepend=0) * tops[:, ::-1]).sum(axis=1))
        count += len(tops)
    return 1 - np.searchsorted(np.sort(np.concatenate(found)[:draws]), _RISKS) / draws


def _bound(n: int, k: int) -> float:
    _forget()
    return bounds.risk_bound(n, k)


def _summed_bound(n: int, k: int) -> float:
    i = np.arange(k, n + 1)
    ways = special.gammaln(i + 1) - special.gammaln(i - k + 1)
    ways, powers = ways[:-1] - ways[-1] + np.log(0.05 / n), i[:-1] - n
    return optimize.brentq(
        lambda risk: special.logsumexp(ways + powers * np.log1p(-risk)), k / n, 1 - 1e-9, xtol=1e-15
    )


def _plan(target: float) -> None:
    _forget()
    plans(RULES["pareto"], 3, target, 0.95, Assumptions(INDEPENDENT))


def run() -> Iterator[Comparison]:
    np.testing.assert_allclose(_exact_curve(20, 3), _simulated_curve(), atol=0.005)
    ours, theirs = median_seconds(partial(_exact_curve, 20, 3), _simulated_curve, repeats=9)
    what = "Exact tail at 200 risks, cold"
    yield Comparison(f"{what}, N = 20, K = 3", ours, theirs, "160,000 conditional draws", 1 / 20)
    for n, k in (2_000, 8), (200_000, 13), (1_000, 1_000), (200_000, 1_000):
        (ours,) = median_seconds(partial(_exact_curve, n, k))
        yield Comparison(f"{what}, N = {n:,}, K = {k:,}", ours)
    for n in SIZES:
        k = round(np.log(n))
        np.testing.assert_allclose(_bound(n, k), _summed_bound(n, k), rtol=1e-8)
        ours, theirs = median_seconds(partial(_bound, n, k), partial(_summed_bound, n, k))
        what = f"Distribution-free bound, cold, N = {n:,}"
        yield Comparison(what, ours, theirs, "Brent's method on the sum", 1 / 2)
    for target in 0.05, 0.0002:
        (ours,) = median_seconds(partial(_plan, target), repeats=3)
        yield Comparison(f"Samples needed for a staircase risk of {target:g}, cold", ours)
