"""Batched trials against a Python loop that hands each sample to a compiled library."""

from collections.abc import Callable, Iterator
from functools import partial

import moocore
import numpy as np
from scipy.spatial import ConvexHull

from benchmarks.measure import Comparison, median_seconds
from explorer.core.clouds import distribution
from explorer.core.rules import RULES
from explorer.core.seeds import random_stream
from explorer.core.trials.run import run_trials
from explorer.core.types import Floats

# Each takes a sample of the unit square and k, and gives its risk if K = k.
Trial = Callable[[Floats, int], float | None]


def _moocore_trial(sample: Floats, k: int) -> float | None:
    on_front = moocore.is_nondominated(sample, maximise=True)
    if np.count_nonzero(on_front) != k:
        return None
    return 1 - moocore.hypervolume(sample[on_front], ref=0, maximise=True)


def _qhull_trial(sample: Floats, k: int) -> float | None:
    hull = ConvexHull(sample)
    return 1 - hull.volume if len(hull.vertices) == k else None


def _loop(trial: Trial, n: int, k: int, wanted: int) -> list[float]:
    rng, risks = random_stream(0), []
    while len(risks) < wanted:
        if (risk := trial(rng.random((n, 2)), k)) is not None:
            risks.append(risk)
    return risks


def run() -> Iterator[Comparison]:
    square = distribution("square")
    for name, trial, peer, n, k, wanted, target in [
        ("pareto", _moocore_trial, "moocore", 20, 3, 10_000, 1 / 10),
        ("pareto", _moocore_trial, "moocore", 200, 6, 2_000, 1 / 2),
        ("pareto", _moocore_trial, "moocore", 2_000, 8, 300, 1 / 2),
        ("pareto", _moocore_trial, "moocore", 20_000, 10, 30, 1 / 2),
        ("hull", _qhull_trial, "Qhull", 20, 8, 1_000, 1 / 2),
        ("hull", _qhull_trial, "Qhull", 200, 14, 500, 1 / 2),
        ("hull", _qhull_trial, "Qhull", 2_000, 20, 100, 1 / 2),
    ]:
        ours = partial(run_trials, RULES[name], square, n, wanted, seed=0, k=k)
        theirs = partial(_loop, trial, n, k, wanted)
        np.testing.assert_allclose(ours().risks, theirs(), atol=1e-9)
        mine, baseline = median_seconds(ours, theirs, repeats=3)
        what = f"{wanted:,} trials, {RULES[name].label}, N = {n:,}, K = {k}"
        yield Comparison(what, mine, baseline, f"a loop over {peer}", target)
