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
    """The truth given K = k beside the beta formula. A figure is None when out of reach.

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
        """Right, overconfident, conservative, close (within the error) or unknown."""
        if self.delivered is None:
            return "unknown"
        if self.limit is not None and self.limit.value == self.beta_limit.value:
            return "right"
        excess = self.delivered.value - self.confidence
        errors = 3 if self.delivered.basis is Basis.SIMULATED else 1
        if abs(excess) <= errors * (self.delivered.error or 0):
            return "close"
        return "conservative" if excess > 0 else "overconfident"


def assess(case: Case, truth: Law | Floats | None) -> Assessment:
    """`truth` is a law or simulated risks. A law other than the case's own is only a reference."""
    beta = beta_law(case.counted, case.k)
    beta_mean, beta_limit = beta.mean(), _quantile(beta, case.confidence)
    found: list[Quantity | None] = [None, None, None]
    if isinstance(truth, SimulatedLaw):
        truth = truth.risks
    if isinstance(truth, Law):
        found = list(_figures(truth, beta, case.confidence))
        if truth != case.law and truth.basis == Basis.EXACT:
            found = [figure and replace(figure, basis=Basis.REFERENCE) for figure in found]
    elif truth is not None and len(truth):
        delivered = simulated_share(int(np.count_nonzero(truth <= beta_limit)), len(truth))
        limit = simulated_quantile(truth, case.confidence)
        found = [simulated_mean(truth), limit, None if limit is None else delivered]
    formula = (Quantity(value, Basis.REFERENCE) for value in (beta_mean, beta_limit))
    return Assessment(case.k, case.confidence, found[0], found[1], found[2], *formula)


@lru_cache(maxsize=1024)
def _quantile(law: Law, confidence: float) -> float:
    return float(law.ppf(confidence))


@lru_cache(maxsize=1024)
def _figures(law: Law, beta: Law, confidence: float) -> tuple[Quantity | None, ...]:
    """The mean, the limit and what beta's limit delivers. Remembered, as a drag asks again."""
    error = law.error if law.least_tail else None
    # The mean is the integral of the tail, which is wrong only where the law has mass.
    mean = Quantity(law.mean(), law.basis, error and error * float(law.isf(law.least_tail)))
    limit = law.limit(confidence)
    return (
        mean,
        limit,
        limit and Quantity(float(law.cdf(_quantile(beta, confidence))), law.basis, error),
    )
