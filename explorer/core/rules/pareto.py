"""The Pareto rule: accept whatever some sample point dominates."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import Family, Source
from explorer.core.clouds import Distribution
from explorer.core.front import Front, check_sense, far_corner, pareto, signs_of
from explorer.core.risk.chains.staircase import STAIRCASE_ERROR, staircase_chance, staircase_law
from explorer.core.risk.laws import Law
from explorer.core.risk.mixtures import mixed_law
from explorer.core.risk.pareto_law import pareto_law, pareto_overall_law
from explorer.core.risk.profiles import pareto_profile
from explorer.core.rules.base import Rule
from explorer.core.rules.shapes import THIN_FROM, picked, thinned
from explorer.core.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Staircases:
    """Samples turned to (max, max), in order of falling x, with the highest y met so far."""

    signs: Floats
    x: Floats
    order: Ints
    tops: Floats
    records: Bools

    def __getitem__(self, rows: Ints) -> "Staircases":
        parts = self.x[rows], self.order[rows], self.tops[rows], self.records[rows]
        return Staircases(self.signs, *parts)

    def probability(self, distribution: Distribution) -> Floats:
        left, floor = far_corner(distribution.reach, self.signs) * self.signs
        runs, places = np.nonzero(self.records)
        x, y = self.x[runs, self.order[runs, places]], self.tops[runs, places]
        first = places == 0
        last = np.roll(first, -1)
        # Each corner has a riser below it and a tread to its left; two more edges close the ring.
        corner, foot, end = (
            np.column_stack(pair) * self.signs
            for pair in [
                (x, y),
                (x, np.where(first, floor, np.roll(y, 1))),
                (np.where(last, left, np.roll(x, -1)), y),
            ]
        )
        origin = np.broadcast_to(self.signs * (left, floor), end[last].shape)
        edge = distribution.edge_mass
        steps = np.bincount(runs, edge(foot, corner) + edge(corner, end), len(self.x))
        return np.minimum(np.abs(steps + edge(end[last], origin) + edge(origin, foot[first])), 1)


@dataclass(frozen=True)
class Pareto(Rule):
    name = "pareto"
    label = "Pareto staircase"
    summary = "Accept a point if some sample point is at least as extreme on both axes."
    noun = "staircase"
    size_unit = "corner"

    sense: tuple[str, str] = ("max", "max")

    def __post_init__(self) -> None:
        object.__setattr__(self, "sense", check_sense(self.sense))

    def law(self, n: int, k: int, source: Source) -> Law | None:
        if source.independent:
            return pareto_law(n, k) if k in self.sizes_possible(n) else None
        return None if isinstance(source, Family) else staircase_law(source, self.sense, n, k)

    def overall_law(self, n: int, source: Source) -> Law | None:
        if source.independent:
            return pareto_overall_law(n)
        return None if isinstance(source, Family) else mixed_law(self, source, n)

    def profile(self, n: int, k: int, source: Source) -> float | None:
        if source.independent:
            return float(pareto_profile(n, k))
        return None if isinstance(source, Family) else staircase_chance(source, self.sense, n, k)

    def law_error(self, source: Source) -> float:
        return 0.0 if source.independent or isinstance(source, Family) else STAIRCASE_ERROR

    def _fit(self, cloud: Floats) -> Front:
        return pareto(cloud, self.sense)

    def batch(self, samples: Floats) -> tuple[Ints, Staircases]:
        signs = signs_of(self.sense)
        x, y = samples[..., 0] * signs[0], samples[..., 1] * signs[1]
        if x.shape[1] >= THIN_FROM:
            pivot = (x + y).argmax(axis=1)
            keep = (x >= picked(x, pivot)[:, None]) | (y >= picked(y, pivot)[:, None])
            x, y = thinned(x, y, keep, (lowest := np.full(len(x), -np.inf), lowest))
        order = np.argsort(-x, axis=1)
        heights = y.take(order + np.arange(0, y.size, y.shape[1])[:, None])
        tops = np.maximum.accumulate(heights, axis=1)
        records = heights == tops
        return np.count_nonzero(records, axis=1), Staircases(signs, x, order, tops, records)
