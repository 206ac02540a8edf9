"""Theorem 1.1 of Candès and Tao: whether it applies, what it promises, and how surely."""

import math
from dataclasses import dataclass
from functools import lru_cache

from explorer.labs.dantzig.designs import design_matrix
from explorer.labs.dantzig.isometry import (
    TIGHT,
    Bracket,
    isometry_constant,
    orthogonality_constant,
)


@dataclass(frozen=True)
class Theorem:
    """`level` is lambda. `theta` is None when 3S > p leaves it undefined."""

    columns: int
    sparsity: int
    level: float
    delta: Bracket
    theta: Bracket | None

    @property
    def total(self) -> Bracket | None:
        """delta(2S) + theta(S, 2S), which has to be below 1."""
        if self.theta is None:
            return None
        return Bracket(self.delta.low + self.theta.low, self.delta.high + self.theta.high)

    @property
    def design_passes(self) -> bool | None:
        """None when the brackets straddle 1."""
        if self.total is None or self.total.low >= 1 - TIGHT:
            return False
        return True if self.total.high < 1 - TIGHT else None

    @property
    def least_level(self) -> float:
        return math.sqrt(2 * math.log(self.columns))

    @property
    def level_passes(self) -> bool:
        return self.level >= self.least_level

    @property
    def applies(self) -> bool:
        return bool(self.design_passes) and self.level_passes

    @property
    def design_fault(self) -> str:
        if self.total is None:
            return "3S is more than p"
        if self.design_passes is None:
            return "δ + θ < 1 could not be settled within the budget"
        return "" if self.design_passes else "δ + θ is not below 1"

    @property
    def fault(self) -> str:
        """Why the theorem is silent; empty when it applies."""
        faults = [self.design_fault, "" if self.level_passes else "λ is below √(2 ln p)"]
        return " and ".join(filter(None, faults))

    @property
    def probability(self) -> float | None:
        """The bound holds with more than this probability."""
        if not self.applies:
            return None
        excess = (self.level / self.least_level) ** 2 - 1
        return 1 - self.columns**-excess / math.sqrt(math.pi * math.log(self.columns))

    def formula(self, noise: float) -> float | None:
        """C^2 lambda^2 S sigma^2 with C = 4/(1 - delta - theta). A bound only if `applies`."""
        if self.total is None or not self.design_passes:
            return None
        return (4 / (1 - self.total.high) * self.level * noise) ** 2 * self.sparsity


@lru_cache(maxsize=64)
def _constants(design: str, sparsity: int) -> tuple[int, Bracket, Bracket | None]:
    matrix = design_matrix(design)
    columns = matrix.shape[1]
    defined = 3 * sparsity <= columns
    theta = orthogonality_constant(matrix, sparsity, 2 * sparsity) if defined else None
    return columns, isometry_constant(matrix, 2 * sparsity), theta


def theorem(design: str, sparsity: int, level: float) -> Theorem:
    columns, delta, theta = _constants(design, sparsity)
    return Theorem(columns, sparsity, level, delta, theta)
