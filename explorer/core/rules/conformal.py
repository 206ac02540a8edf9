"""The FullCP region and its hull as rules. Their k is a vote rank, not a boundary size."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from explorer.core.calibrated.coordinates import Coordinates
from explorer.core.calibrated.split import check_split, split
from explorer.core.checks import check_integer
from explorer.core.fit import Fit
from explorer.core.fullcp import Region, fullcp
from explorer.core.fullcp.batch import outlines
from explorer.core.fullcp.region_hull import RegionHull
from explorer.core.fullcp.score import check_power
from explorer.core.fullcp.whitened import WhitenedRegion, round_coordinates, whitening_rows
from explorer.core.quantity import Basis
from explorer.core.ranks import rank_note, vote_rank
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.rules.base import Rule
from explorer.core.rules.hull import ConvexHull, Polygons
from explorer.core.types import Floats, Ints

# Still under a pixel on the board, with a third of the rays.
_PREVIEW_TOLERANCE = 1e-2


@dataclass(frozen=True)
class FullCP(Rule):
    """`epsilon` is the level that `at_level` took the rank from. It only serves messages.

    With `whiten`, a few points are set aside to make the cloud round, and the others vote.
    """

    name = "fullcp"
    label = noun = "FullCP region"
    summary = "Accept a point if at least k sample points are as far from the rest as it is."
    size_unit = "vote"
    roles = "whiten it", "vote"
    has_boundary = False
    proper = False
    measures_distance = True
    risk_basis = Basis.APPROXIMATE

    rank: int = 1
    power: float = 1.5
    epsilon: float | None = field(default=None, repr=False)
    whiten: bool = False
    split_seed: int = field(default=0, repr=False)
    skipped: tuple[int, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        check_integer(self.rank, "rank", 0, MAX_SAMPLES + 1)
        check_power(self.power)
        check_split(self.split_seed, self.skipped)
        if not self.whiten:
            # So that equal regions have equal rules, and share their simulations.
            vars(self).update(split_seed=0, skipped=())

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "epsilon"}

    @property
    def fixed_size(self) -> int:
        return self.rank

    @property
    def fewest_points(self) -> int:
        return max(self.rank, 2)

    def counted(self, n: int) -> int:
        return n - whitening_rows(n) if self.whiten else n

    def with_size(self, k: int) -> Rule:
        return replace(self, rank=k, epsilon=None)

    def at_level(self, n: int, epsilon: float, confidence: float) -> Rule:
        return replace(self, rank=vote_rank(self.counted(n), epsilon), epsilon=epsilon)

    def caveat(self, n: int) -> str:
        return rank_note(self.counted(n), self.rank, self.epsilon)

    def effort(self, n: int) -> int:
        return n * n // 10 + 30 * n + (5_000 if self.whiten else 200)

    def sizes(self, samples: Floats) -> Ints:
        return np.full(len(samples), min(self.rank, samples.shape[1]))

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        count = samples.shape[1]
        check_integer(self.rank, "rank", 1, self.counted(count))
        if self.counted(count) == count:
            return self.sizes(samples), Polygons(outlines(samples, self.rank, self.power))
        aside, voters = self._split(count)
        maps = [round_coordinates(sample[aside]) for sample in samples]
        placed = np.array(list(map(Coordinates.apply, maps, samples[:, voters])))
        rings = outlines(placed, self.rank, self.power)
        return self.sizes(samples), Polygons(np.array(list(map(Coordinates.undo, maps, rings))))

    def _fit(self, cloud: Floats) -> Fit:
        return self._region(cloud)

    def refit(self, points: Floats, earlier: Fit) -> Fit:
        return self._region(points, tol=_PREVIEW_TOLERANCE, like=earlier)

    def _split(self, count: int) -> tuple[Ints, Ints]:
        return split(count, count - self.counted(count), self.split_seed, self.skipped)

    def _region(self, cloud: Floats, like: Fit | None = None, **options: Any) -> Fit:
        like = like.inner if isinstance(like, WhitenedRegion) else like
        if self.counted(len(cloud)) == len(cloud):
            return self._plain(cloud, like=like, **options)
        aside, voters = self._split(len(cloud))
        coordinates = round_coordinates(cloud[aside])
        inner = self._plain(coordinates.apply(cloud[voters]), like=like, **options)
        return WhitenedRegion(self, cloud, voters, coordinates, inner)

    def _plain(self, cloud: Floats, **options: Any) -> Region:
        region = fullcp(cloud, k=min(self.rank, len(cloud) + 1), power=self.power, **options)
        return replace(region, epsilon=self.epsilon)


@dataclass(frozen=True)
class FullCPHull(FullCP):
    name = "fullcp_hull"
    label, noun = "Hull of FullCP", "hull of FullCP"
    summary = "Accept the convex hull of the FullCP region."

    @property
    def inner_rule(self) -> Rule:
        return FullCP(**vars(self))

    def around(self, inner: Fit) -> Fit:
        if isinstance(inner, WhitenedRegion):
            return replace(inner, rule=self, inner=self.around(inner.inner))
        assert isinstance(inner, Region)
        return RegionHull(self, inner)

    def _fit(self, cloud: Floats) -> Fit:
        return self.around(self.inner_rule.fit(cloud))

    def effort(self, n: int) -> int:
        return super().effort(n) + 200

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        sizes, regions = super().batch(samples)
        return sizes, ConvexHull().batch(regions.vertices)[1]
