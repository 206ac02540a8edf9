"""The search outlook beside moocore's hypervolume at the same steps of the growth curve alone."""

from collections.abc import Iterator

import moocore

from benchmarks.clouds import cloud
from benchmarks.measure import Comparison, median_seconds
from explorer import search_outlook


def run() -> Iterator[Comparison]:
    return map(_compare, (100, 2_000, 200_000))


def _compare(size: int) -> Comparison:
    points = cloud("Gaussian", size)
    known = search_outlook(points, ("min", "min"))

    def ours() -> object:
        outlook = search_outlook(points, ("min", "min"))
        return str(outlook), outlook.growth

    def theirs() -> object:
        ends = known.growth.trials
        return [moocore.hypervolume(points[:end], ref=known.reference) for end in ends]

    times = median_seconds(ours, theirs, repeats=3)
    return Comparison(f"The whole outlook, {size:,} trials", *times, "moocore, growth alone")
