"""The index of one given cloud: exact within each family's limit, and otherwise bounded."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats, Progress, no_progress
from explorer.labs.vc.families import FAMILIES
from explorer.labs.vc.ties import Sites, sites

STEPS = 10


@dataclass(frozen=True)
class Index:
    """`value` is the index if `exact`, and otherwise the most that the distinct points allow."""

    points: int
    value: int
    exact: bool

    @property
    def bits(self) -> float:
        return math.log2(self.value)


def index_of(points: Floats, family: str) -> Index:
    return _index(len(points), sites(points), family)


def _index(count: int, distinct: Sites, family: str) -> Index:
    sets = FAMILIES[family]
    exact = len(distinct) <= sets.most_points
    value = sets.count(distinct) if exact and count else sets.ceiling(len(distinct))
    return Index(count, value, exact)


def growth_of(points: Floats, family: str) -> tuple[Index, ...]:
    """The index of the first few points, then of more and more, short of them all."""
    sizes = np.unique(np.geomspace(1, max(len(points), 1), STEPS).round().astype(int))[:-1]
    return tuple(index_of(points[:size], family) for size in sizes)


def census(points: Floats, progress: Progress = no_progress) -> dict[str, Index]:
    """The index for every family."""
    indices, distinct = {}, sites(points)
    for done, family in enumerate(FAMILIES):
        progress(done / len(FAMILIES))
        indices[family] = _index(len(points), distinct, family)
    return indices
