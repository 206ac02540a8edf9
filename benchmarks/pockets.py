"""Deepening the pocket of four random points, at power 1 and k = 3."""

from collections.abc import Iterator

import numpy as np

from benchmarks.measure import Comparison, seconds
from explorer.core.fullcp.deepen import deepen
from explorer.core.seeds import random_stream

_STARTS = 11


def _search(seed: int) -> tuple[float, float]:
    points, found = random_stream(seed).normal(size=(4, 2)), []
    took = seconds(lambda: found.append(deepen(points, k=3, power=1, seed=seed)))
    return took, found[0].convexity().gap[0]


def run() -> Iterator[Comparison]:
    times, gaps = np.transpose([_search(seed) for seed in range(_STARTS)])
    note = f"median gap {np.median(gaps):.1%} of {_STARTS} starts, least {gaps.min():.1%}"
    yield Comparison("One search", float(np.median(times)), 10, "10 s allowed", 1, note)
