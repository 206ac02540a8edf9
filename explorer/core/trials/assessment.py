"""The one verdict on the beta formula: against a law, or against simulated risks."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import Law, beta_law
from explorer.core.trials.estimates import simulated_mean, simulated_quantile, simulated_share
from explorer.core.trials.law import SimulatedLaw
from explorer.core.types import Floats


@dataclass(frozen=True)
class Assessment:
    """The truth given K = k beside the beta formula. A figure is None when trials are too few.

    `limit` is the quantile at the confidence asked for, and `delivered` is the chance that V stays
    under the beta formula's limit.
    """

    k: int
    confidence: float
    mean: Quantity | None
    limit: Quantity | None
    delivered: Quantity | None
    beta_mean: Quantity
    beta_limit: Quantity

    @property
    def failure(self) -> Quantity | None:
        """How often the risk exceeds the beta formula's limit."""
        return self.delivered and replace(self.delivered, value=1 - self.delivered.value)

    @property
    def verdict(self) -> str:
        """Right, overconfident, conservative, close (within simulation error) or unknown."""
        if self.delivered is None:
            return "unknown"
        if self.limit is not None and self.limit.value == self.beta_limit.value:
            return "right"
        excess = self.delivered.value - self.confidence
        if abs(excess) <= 3 * (self.delivered.error or 0):
            return "close"
        return "conservative" if excess > 0 else "overconfident"


def assess(case: Case, truth: Law | Floats | None) -> Assessment:
    """`truth` is a law or simulated risks. A law other than the case's own is only a reference."""
    beta = beta_law(case.counted, case.k)
    beta_mean, beta_limit, _ = _figures(beta, beta, case.confidence)
    found: list[Quantity | None] = [None, None, None]
    if isinstance(truth, SimulatedLaw):
        truth = truth.risks
    if isinstance(truth, Law):
        basis = truth.basis if truth == case.law or truth.basis != Basis.EXACT else Basis.REFERENCE
        found = [Quantity(value, basis) for value in _figures(truth, beta, case.confidence)]
    elif truth is not None and len(truth):
        delivered = simulated_share(int(np.count_nonzero(truth <= beta_limit)), len(truth))
        limit = simulated_quantile(truth, case.confidence)
        found = [simulated_mean(truth), limit, None if limit is None else delivered]
    formula = (Quantity(value, Basis.REFERENCE) for value in (beta_mean, beta_limit))
    return Assessment(case.k, case.confidence, found[0], found[1], found[2], *formula)


@lru_cache(maxsize=1024)
def _figures(law: Law, beta: Law, confidence: float) -> tuple[float, float, float]:
    """Remembered, as a drag asks the same laws the same questions at every step."""
    return law.mean(), float(law.ppf(confidence)), float(law.cdf(beta.ppf(confidence)))
