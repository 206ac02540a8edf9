"""Side-by-side timing: both routes run in turn, so that both meet the same machine."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """Our time beside a baseline's, in seconds. The target is the largest allowed ours/baseline."""

    what: str
    ours: float
    baseline: float | None = None
    baseline_name: str = ""
    target: float | None = None
    note: str = ""


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def median_seconds(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """The median time of each job, over rounds that run every job once."""
    rounds = [[seconds(job) for job in jobs] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
