"""One way to reach a target risk, and what it takes."""

from dataclasses import dataclass, field

import numpy as np

from explorer.core.immutable import Immutable
from explorer.core.quantity import Quantity, counted, percent
from explorer.core.risk.statement import Certificate
from explorer.core.types import Floats, Ints


@dataclass(frozen=True, eq=False, repr=False)
class Plan(Immutable):
    """One certificate against N: it promises `risks` at `sizes`, and the target from `needed` on.

    `promise` is the certificate at the last size that counts: `needed`, or where that is None, the
    size at which the search stopped. `assumed_k` is None where the plan holds whatever K is.
    Otherwise the target is met if the sample shows at most that K, which it does with `chance`,
    where that is known.
    """

    key: str
    name: str
    target: float
    promise: Certificate
    needed: int | None = None
    assumed_k: int | None = None
    chance: Quantity | None = None
    sizes: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    risks: Floats = field(default_factory=lambda: np.empty(0))

    def __repr__(self) -> str:
        return f"<{self.name}: {self.figure}>"

    def __str__(self) -> str:
        """The whole plan in plain words."""
        promise = self.promise
        if promise.confidence is None:
            return promise.reason
        level = f"{'roughly ' if promise.approximate else ''}{percent(promise.confidence)}"
        goal = f"a risk of at most {percent(self.target)} with {level} confidence"
        if self.needed is None:
            return (
                f"No plan was found for {goal}: the search stops at "
                f"{counted(int(self.sizes[-1]), 'point')}, where the promise is {promise.figure}."
            )
        parts = f"{promise.premise}, {goal} takes {self.figure}.", self.proviso, promise.caveat
        return " ".join(filter(None, parts))

    @property
    def allows_for_growth(self) -> bool:
        """Whether it reckons with the K of the larger sample."""
        return self.assumed_k is None or self.chance is not None

    @property
    def figure(self) -> str:
        return "not found" if self.needed is None else counted(self.needed, "point")

    @property
    def proviso(self) -> str:
        """A sentence on what the plan needs of K, or nothing."""
        if self.assumed_k is None:
            return ""
        need = f"It needs at most {counted(self.assumed_k, 'boundary point')}"
        if self.chance is None:
            return f"{need}, but their number tends to grow with N."
        share = self.chance.text(percent=True)
        return f"{need}, as in {share} of such samples from this distribution."
