"""What a simulation says of one tail so far, ready to draw."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.laws import Law
from explorer.core.trials.estimates import Estimate, tail_estimate
from explorer.core.trials.law import PooledLaw, SimulatedLaw, Simulation

_LEVELS = 200
_SMALLEST_TAIL = 1e-4


@dataclass(frozen=True, eq=False)
class SimulatedTail:
    """`curve` is the law's P(V > x) with its band. Both are None when too few trials counted."""

    law: Law | None
    curve: Estimate | None
    caption: str


def simulated_tail(simulation: Simulation, k: int) -> SimulatedTail:
    if (law := simulation.law(k)) is None:
        return SimulatedTail(None, None, simulation.why_no_law(k))
    margin = Quantity(law.error, Basis.UPPER_BOUND).figure(percent=True, digits=2)
    if isinstance(law, SimulatedLaw):
        count = len(law.risks)
        source = f"{count:,} samples" + (f" with K = {k:,}" if count < law.draws else "")
        if isinstance(law, PooledLaw):
            source = f"{count:,} samples with K within {law.reach} of {k:,}, adjusted to it"
        caption = f"Simulated from {source}, with a 95% band of ±{margin} at most."
    else:
        caption = f"Simulations put the true tail within ±{margin} of this approximate one."
    return SimulatedTail(law, _curve(law), caption)


@lru_cache(maxsize=32)
def _curve(law: Law) -> Estimate:
    """Remembered, as a drag asks for the same few at every step."""
    levels = np.linspace(0, min(1.0, 1.1 * float(law.isf(_SMALLEST_TAIL))), _LEVELS)
    if isinstance(law, SimulatedLaw):
        return tail_estimate(law.risks, levels)
    tail = law.sf(levels)
    return Estimate(levels, tail, np.maximum(tail - law.error, 0), np.minimum(tail + law.error, 1))
