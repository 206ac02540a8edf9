"""Acceptance sets held as arrays, so that one class serves one sample and a batch of them."""

from abc import abstractmethod
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.fit import Fit
from explorer.core.immutable import Immutable
from explorer.core.plane import box_ring, dot, signed_area
from explorer.core.quantity import Basis, Quantity, counted, probability
from explorer.core.rules.base import Rule
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

# From this many points on, it pays to drop the plainly interior ones before solving.
THIN_FROM = 100
_BOX_NORMALS = np.array([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)])


@dataclass(frozen=True, eq=False)
class Stacked(Immutable):
    """Arrays whose first axis runs over samples. Indexing picks samples."""

    def __getitem__(self, rows: Ints | int) -> Self:
        return type(self)(*(getattr(self, part.name)[rows] for part in fields(self)))


class AcceptedSet(Stacked):
    """`probability` takes any batch; `contains` and `ring` take a single set."""

    @abstractmethod
    def probability(self, distribution: Distribution) -> Floats: ...

    @abstractmethod
    def contains(self, rows: Floats) -> Bools: ...

    @abstractmethod
    def ring(self, box: Floats) -> Floats:
        """A polygon that agrees with the set inside the box."""

    def area(self, box: Floats) -> float:
        return abs(signed_area(self.ring(box)))


@dataclass(frozen=True, eq=False, repr=False)
class SolvedFit(Fit):
    """Without a shape, nothing is accepted, and `note` says why."""

    rule: Rule
    points: Floats
    indices: Ints
    shape: AcceptedSet | None = None
    note: str = ""

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        return np.zeros(len(rows), dtype=bool) if self.shape is None else self.shape.contains(rows)

    def rings(self, box: Floats) -> list[Floats]:
        return [] if self.shape is None else [self.shape.ring(box)]

    def true_risk(self, distribution: Distribution) -> Quantity:
        mass = 0.0 if self.shape is None else float(self.shape.probability(distribution))
        return probability(1 - mass, self.rule.risk_basis)

    def area_in(self, box: Floats) -> Quantity:
        return Quantity(0.0 if self.shape is None else self.shape.area(box), Basis.EXACT)

    @property
    def marks(self) -> dict[str, Floats]:
        return {} if self.shape is None else super().marks


class BatchedRule(Rule):
    """A rule with one solver, which treats a single cloud as a batch of one."""

    @abstractmethod
    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        """Which points are in each boundary (runs, n), and the acceptance sets."""

    def shortfall(self, cloud: Floats) -> str:
        """Why the rule accepts nothing on this cloud, or an empty string."""
        enough = len(cloud) >= self.fewest_points
        return "" if enough else f"This rule needs {counted(self.fewest_points, 'point')}."

    def _fit(self, cloud: Floats) -> SolvedFit:
        if shortfall := self.shortfall(cloud):
            return SolvedFit(self, cloud, np.arange(len(cloud)), note=shortfall)
        members, shapes = self.solve(cloud[None])
        return SolvedFit(self, cloud, np.flatnonzero(members[0]), shapes[0])

    def batch(self, samples: Floats) -> tuple[Ints, AcceptedSet]:
        members, shapes = self.solve(samples)
        return np.count_nonzero(members, axis=1), shapes


def marked(samples: Floats, positions: Ints) -> Bools:
    """A (runs, n) mask from (runs, s) positions, which may repeat."""
    members = np.zeros(samples.shape[:2], dtype=bool)
    np.put_along_axis(members, positions, True, axis=1)
    return members


def picked(samples: np.ndarray, positions: Ints) -> np.ndarray:
    """The entries at (runs,) or (runs, s) positions of each sample."""
    runs = np.arange(len(samples))
    return samples[runs if positions.ndim == 1 else runs[:, None], positions]


def thinned(x: Floats, y: Floats, keep: Bools, filler: tuple[Floats, Floats]) -> Floats:
    """x and y (runs, n) cut down to the kept points, each row padded with its own filler point."""
    flat, counts = np.flatnonzero(keep), np.count_nonzero(keep, axis=1)
    used = np.arange(counts.max()) < counts[:, None]
    thin = np.repeat(np.array(filler)[..., None], used.shape[1], axis=-1)
    thin[0][used], thin[1][used] = x.take(flat), y.take(flat)
    return thin


def clipped(ring: Floats, normals: Floats, offsets: Floats) -> Floats:
    """The part of a polygon where normal . z <= offset for every half-plane."""
    for normal, offset in zip(normals, offsets, strict=True):
        excess = dot(ring, normal) - offset
        kept = []
        for here in range(len(ring)):
            before = here - 1
            if (excess[here] > 0) != (excess[before] > 0):
                share = excess[before] / (excess[before] - excess[here])
                kept.append(ring[before] + share * (ring[here] - ring[before]))
            if excess[here] <= 0:
                kept.append(ring[here])
        ring = np.reshape(kept, (-1, 2))
    return ring


def clipped_to_box(ring: Floats, box: Floats) -> Floats:
    return clipped(ring, _BOX_NORMALS, np.concatenate([box[1], -box[0]]))


@dataclass(frozen=True, eq=False)
class Box(AcceptedSet):
    """low <= z <= high on both axes; any side may be infinite."""

    low: Floats
    high: Floats

    def contains(self, rows: Floats) -> Bools:
        inside = (self.low <= rows) & (rows <= self.high)
        return inside[:, 0] & inside[:, 1]

    def probability(self, distribution: Distribution) -> Floats:
        return distribution.polygon_probability(self.ring(distribution.reach))

    def ring(self, box: Floats) -> Floats:
        return box_ring(np.clip(self.low, *box), np.clip(self.high, *box))


def between(axis: int, low: Floats | float, high: Floats) -> Box:
    """The boxes that bound one axis only."""
    corners = np.full((2, len(high), 2), np.inf)
    corners[0] = -np.inf
    corners[0, :, axis], corners[1, :, axis] = low, high
    return Box(*corners)
