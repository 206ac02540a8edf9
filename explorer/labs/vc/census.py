"""The index of one given cloud: exact within each family's limit, and otherwise bounded."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats, Progress, no_progress
from explorer.labs.vc.families import FAMILIES
from explorer.labs.vc.ties import sites

STEPS = 8


@dataclass(frozen=True)
class Index:
    """`value` is the index if `exact`, and otherwise the most that the distinct points allow."""

    points: int
    distinct: int
    value: int
    exact: bool

    @property
    def bits(self) -> float:
        return math.log2(self.value)


def index_of(points: Floats, family: str) -> Index:
    if not len(points):
        return Index(0, 0, 1, exact=True)
    sets, distinct = FAMILIES[family], sites(points)
    exact = len(distinct) <= sets.most_points
    value = sets.count(distinct) if exact else sets.ceiling(len(distinct))
    return Index(len(points), len(distinct), value, exact)


def growth_of(points: Floats, family: str) -> tuple[Index, ...]:
    """The index of the first few points, of more and more, and last of them all."""
    sizes = np.unique(np.geomspace(1, max(len(points), 1), STEPS).round().astype(int))
    return tuple(index_of(points[:size], family) for size in sizes)


def census(points: Floats, progress: Progress = no_progress) -> dict[str, Index]:
    """The index for every family."""
    indices = {}
    for done, family in enumerate(FAMILIES):
        progress(done / len(FAMILIES))
        indices[family] = index_of(points, family)
    return indices
