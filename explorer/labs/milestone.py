"""One inequality from a proof, with both of its sides measured on the current run."""

import math
from dataclasses import dataclass, replace

from explorer.core.quantity import NOISE, Basis, Quantity, side_by_side

# A simulated side may stray this many standard errors before the inequality counts as broken.
STANDARD_ERRORS = 3
ROUNDING = 1e-7


@dataclass(frozen=True)
class Milestone:
    """The claim `left <= right`, or `left == right`. `unmet` names a hypothesis that is missing."""

    name: str
    statement: str
    left: Quantity
    right: Quantity
    unmet: str = ""
    equality: bool = False

    @property
    def holds(self) -> bool:
        left, right = self.left.value, self.right.value
        if isinstance(left, int) and isinstance(right, int):
            return left == right if self.equality else left <= right
        slack = STANDARD_ERRORS * math.hypot(self.left.error or 0, self.right.error or 0)
        excess = abs(left - right) if self.equality else left - right
        return excess <= slack + ROUNDING * max(abs(left), abs(right)) + NOISE

    @property
    def figures(self) -> tuple[str, str]:
        """Both sides, without the differences that `holds` forgives."""
        return side_by_side(_with_rounding(self.left), _with_rounding(self.right))


def _with_rounding(side: Quantity) -> Quantity:
    if side.basis is not Basis.EXACT or isinstance(side.value, int) or not side.value:
        return side
    value = side.value if abs(side.value) > NOISE else 0.0
    return replace(side, value=value, error=max(NOISE, ROUNDING * abs(value)))


def exact(value: float) -> Quantity:
    return Quantity(value if isinstance(value, int) else float(value), Basis.EXACT)
