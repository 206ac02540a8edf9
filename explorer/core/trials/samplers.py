"""Batches of a rule's decisions on fresh samples, by the quickest route that keeps their law."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.hull import hull
from explorer.core.rules import Rule
from explorer.core.rules.base import Regions
from explorer.core.rules.hull import ConvexHull, Polygons
from explorer.core.trials.layers import Layers, layers_of
from explorer.core.trials.outer_hulls import outer_hulls
from explorer.core.trials.sizes import batch_lengths
from explorer.core.types import Floats, Ints

_LAYERED_FROM = 500


@dataclass(frozen=True, eq=False)
class Batch:
    """K and the acceptance set of each sample. `sample` gives the points of one of them."""

    sizes: Ints
    regions: Regions
    sample: Callable[[int], Floats]


class Sampler:
    """`effort` is the cost of one sample, in the units of `Rule.effort`."""

    def __init__(self, rule: Rule, distribution: Distribution, n: int) -> None:
        self.rule, self.distribution, self.n = rule, distribution, n
        layered = isinstance(rule, ConvexHull) and n >= _LAYERED_FROM
        self._layers = layers_of(distribution) if layered else None
        # The disc's hull needs the most outer points, and they grow like the cube root of n.
        self.effort = int(40 * n ** (1 / 3)) if self._layers else rule.effort(n)

    def batches(self, runs: int, rng: np.random.Generator) -> Iterator[Batch]:
        if self._layers:
            for length in batch_lengths(runs, self.effort // 4):
                yield self._outer(self._layers, length, rng)
        else:
            for length in batch_lengths(runs, max(self.n, self.effort // 10)):
                samples = self.distribution.sample(rng, (length, self.n))
                yield Batch(*self.rule.batch(samples), samples.__getitem__)

    def _outer(self, layers: Layers, length: int, rng: np.random.Generator) -> Batch:
        sizes, rings = outer_hulls(layers, self.n, length, rng)

        def sample(row: int) -> Floats:
            # Given the hull, the other points are independent draws from within it.
            vertices, others = rings[row, : sizes[row]], self.distribution.sample(rng, 2 * self.n)
            return np.vstack([vertices, others[hull(vertices).contains(others)]])[: self.n]

        return Batch(sizes, Polygons(rings), sample)
