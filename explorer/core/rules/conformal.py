"""The FullCP region and its hull as rules. Their k is a vote rank, not a boundary size."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.checks import MAX_POINTS, InputError, check_integer
from explorer.core.clouds import Distribution
from explorer.core.fullcp import Region, fullcp
from explorer.core.fullcp.batch import outlines
from explorer.core.hull import hull
from explorer.core.quantity import Basis
from explorer.core.rules.base import Boundary, Rule
from explorer.core.rules.hull import ConvexHull, Polygons, Shell
from explorer.core.types import Bools, Floats, Ints

# Ranking every point's score costs O(n^2).
MAX_RANKED = 2_000


@dataclass(frozen=True, eq=False)
class Star:
    region: Region

    def contains(self, rows: Floats) -> Bools:
        return self.region.contains(rows)

    def probability(self, distribution: Distribution) -> Floats:
        return distribution.polygon_probability(self.ring(distribution.reach))

    def ring(self, box: Floats) -> Floats:
        assert self.region.outline is not None
        return self.region.outline


@dataclass(frozen=True)
class FullCP(Rule):
    """The nominal boundary is the `rank` points with the worst scores."""

    name = "fullcp"
    label = "FullCP region"
    summary = "Accept a point if at least k sample points are as far from the rest as it is."
    proper = False
    measures_distance = True
    risk_basis = Basis.APPROXIMATE

    rank: int = 1
    power: float = 1.5

    def __post_init__(self) -> None:
        check_integer(self.rank, "rank", 1, MAX_POINTS)

    @property
    def fixed_size(self) -> int:
        return self.rank

    @property
    def fewest_points(self) -> int:
        return max(self.rank, 2)

    def with_size(self, k: int) -> Rule:
        return replace(self, rank=k)

    def effort(self, n: int) -> int:
        return n * n // 10 + 30 * n + 200

    def sizes(self, samples: Floats) -> Ints:
        return np.full(len(samples), min(self.rank, samples.shape[1]))

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        return self.sizes(samples), Polygons(outlines(samples, self.rank, self.power))

    def _fit(self, cloud: Floats) -> Boundary:
        if len(cloud) > MAX_RANKED:
            raise InputError(
                f"As a boundary rule, FullCP takes up to {MAX_RANKED:,} points, not {len(cloud):,}."
            )
        region = fullcp(cloud, k=self.rank, power=self.power)
        scores = region.score.totals(region.score.columns.T)
        return Boundary(np.sort(np.argsort(scores)[-self.rank :]), Star(region))


@dataclass(frozen=True)
class FullCPHull(FullCP):
    name = "fullcp_hull"
    label = "Hull of FullCP"
    summary = "Accept the convex hull of the FullCP region."

    def effort(self, n: int) -> int:
        return super().effort(n) + 200

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        sizes, regions = super().batch(samples)
        return sizes, ConvexHull().batch(regions.vertices)[1]

    def _fit(self, cloud: Floats) -> Boundary:
        star = super()._fit(cloud)
        return Boundary(star.indices, Shell(hull(star.outline(cloud[:2]))))
