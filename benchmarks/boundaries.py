"""The Pareto front and the hull beside the compiled libraries."""

from collections.abc import Iterator
from functools import partial

import moocore
from scipy.spatial import ConvexHull

import explorer
from benchmarks.clouds import SHAPES, SIZES, cloud
from benchmarks.measure import Comparison, median_seconds

FRONT_TARGETS = {"Gaussian": 0.5, "uniform": 0.5, "heavy tails": 0.5, "all on the front": 2.0}


def run() -> Iterator[Comparison]:
    cases = [("Gaussian", size) for size in SIZES[:-1]] + [(shape, SIZES[-1]) for shape in SHAPES]
    rivals = [
        ("Pareto front", explorer.pareto, "moocore", FRONT_TARGETS),
        ("Hull", explorer.hull, "SciPy", {"Gaussian": 0.5}),
    ]
    peers = {"moocore": partial(moocore.is_nondominated, maximise=True), "SciPy": ConvexHull}
    for name, ours, peer, targets in rivals:
        for shape, size in cases:
            points = cloud(shape, size)
            mine, theirs = median_seconds(partial(ours, points), partial(peers[peer], points))
            target = targets.get(shape) if size == SIZES[-1] else None
            yield Comparison(f"{name}, {size:,} points, {shape}", mine, theirs, peer, target)
