"""A rule for which K = k means a terrible risk: Calafiore's theorem 10.2, on uniform [0, 1]."""

from dataclasses import dataclass

import numpy as np

from explorer.core.checks import check_integer, check_number
from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Ints, Seed

MAX_TRAP_POINTS = 50


@dataclass(frozen=True)
class Trap:
    """Accepts everything with K = 0, unless all n points fall in [0, `edge`].

    Then it accepts that stretch and k slivers whose places encode the k smallest points, so K = k
    and the risk is above `level`.
    """

    n: int
    k: int
    level: float

    def __post_init__(self) -> None:
        check_integer(self.n, "n", 1, MAX_TRAP_POINTS)
        check_integer(self.k, "k", 1, self.n)
        check_number(self.level, "level", 0, 1, strict=True)

    @property
    def edge(self) -> float:
        return 0.6 * (1 - self.level)

    @property
    def sliver(self) -> float:
        return 0.3 * (1 - self.level) / self.k

    @property
    def chance(self) -> float:
        """P(K = k)."""
        return self.edge**self.n

    def sizes(self, samples: Floats) -> Ints:
        """K for samples (..., n)."""
        return np.where(samples.max(axis=-1) <= self.edge, self.k, 0)

    def accepted(self, sample: Floats) -> Floats:
        """The acceptance set, as disjoint intervals (count, 2)."""
        if not self.sizes(sample):
            return np.array([[0.0, 1.0]])
        slot = (1 - self.edge) / self.k
        code = np.sort(sample)[: self.k] / self.edge
        starts = self.edge + slot * np.arange(self.k) + (slot - self.sliver) * code
        return np.vstack([(0, self.edge), np.column_stack([starts, starts + self.sliver])])

    def risk(self, sample: Floats) -> float:
        return 1 - float(np.diff(self.accepted(sample)).sum())


@dataclass(frozen=True, eq=False)
class TrapRun:
    """A sample of each kind, and how many of `draws` plain samples sprang the trap."""

    trap: Trap
    ordinary: Floats
    sprung: Floats
    draws: int
    hits: int


def run_trap(trap: Trap, seed: Seed = 0, draws: int = 100_000) -> TrapRun:
    rng = random_stream(seed)
    # Given K = k the points are uniform up to the edge, so even a rare case can be drawn exactly.
    sprung = trap.edge * rng.random(trap.n)
    samples = rng.random((draws, trap.n))
    sizes = trap.sizes(samples)
    return TrapRun(
        trap, samples[sizes.argmin()].copy(), sprung, draws, int(np.count_nonzero(sizes))
    )
