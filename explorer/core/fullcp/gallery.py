"""The deepest pockets that long searches have found, beside those of ordinary clouds.

Only the clouds are stored. Their gaps are certified afresh, and none is proved to be the deepest.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from explorer.core.fullcp.convexity import Convexity
from explorer.core.fullcp.region import Region, fullcp
from explorer.core.immutable import Immutable
from explorer.core.lazy import lazy
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import standard_error
from explorer.core.types import Floats, Progress, no_progress

FILE = Path(__file__).with_suffix(".json")
POWERS = (1.0, 1.5)
SIZES = (2, 3, 4, 6, 10, 20, 50)
RESOLUTION = 1e-5
TYPICAL_CLOUDS = 25
RANKS = {"k = 1": lambda n: 1, "k = N ÷ 2": lambda n: n // 2, "k = N − 1": lambda n: n - 1}


@dataclass(frozen=True, eq=False)
class Find(Immutable):
    """A cloud that a search ended on. `aim` is the gap that it sought: radial or hausdorff."""

    power: float
    k: int
    aim: str
    points: Floats

    @lazy
    def region(self) -> Region:
        return fullcp(self.points, k=self.k, power=self.power)

    @lazy
    def verdict(self) -> Convexity:
        return self.region.convexity(RESOLUTION)


@dataclass(frozen=True, eq=False)
class Trend(Immutable):
    """Radial gaps over r_eq at each of SIZES. `error` is the standard error of `typical`."""

    deepest: Floats
    typical: Floats
    error: Floats


@cache
def finds() -> dict[tuple[float, int, int, str], Find]:
    """By the power, the number of points, the votes needed and the aim."""
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    found = (Find(**entry | {"points": np.array(entry["points"])}) for entry in stored)
    return {(find.power, len(find.points), find.k, find.aim): find for find in found}


def trends(power: float, progress: Progress = no_progress) -> dict[str, Trend]:
    """For each of RANKS: the deepest gap found, and the mean over round Gaussian clouds."""
    result = {}
    for done, (name, rank) in enumerate(RANKS.items()):
        typical = []
        for place, n in enumerate(SIZES):
            progress((done + place / len(SIZES)) / len(RANKS))
            typical.append(_typical(power, n, rank(n)))
        deepest = [finds()[power, n, rank(n), "radial"].verdict.gap[0] for n in SIZES]
        result[name] = Trend(np.array(deepest), *np.transpose(typical))
    return result


@cache
def _typical(power: float, n: int, k: int) -> tuple[float, float]:
    clouds = random_stream(n).normal(size=(TYPICAL_CLOUDS, n, 2))
    gaps = [fullcp(cloud, k=k, power=power).convexity(RESOLUTION).gap[0] for cloud in clouds]
    return float(np.mean(gaps)), float(standard_error(np.array(gaps)))
