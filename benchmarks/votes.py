"""Exact FullCP votes from raw points, beside computing every threshold."""

from collections.abc import Iterator

from benchmarks.clouds import cloud
from benchmarks.measure import Comparison, seconds
from explorer.core.fullcp import fullcp

_TIMED_THRESHOLDS = 200


def _compared(size: int, shape: str) -> Iterator[Comparison]:
    points, candidates = cloud(shape, size), cloud(shape, 100, seed=1)
    score = fullcp(points).score
    some = seconds(lambda: score.totals(score.columns.T[:_TIMED_THRESHOLDS]))
    beside = some * size / _TIMED_THRESHOLDS, "every threshold, scaled up from 200"
    many = seconds(lambda: fullcp(points).p_value(candidates))
    yield Comparison(f"100 p-values, {size:,} points, {shape}", many, *beside)
    one = seconds(lambda: fullcp(points, power=0.5).contains(candidates[0]))
    yield Comparison(f"One membership at power 0.5, {size:,} points, {shape}", one, *beside)


def run() -> Iterator[Comparison]:
    for size in 2_000, 20_000, 200_000:
        yield from _compared(size, "Gaussian")
    yield from _compared(200_000, "heavy tails")
