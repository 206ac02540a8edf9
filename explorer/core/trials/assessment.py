"""How the beta formula fares against the exact law, or against simulated risks."""

from dataclasses import dataclass

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.trials.estimates import simulated_mean, simulated_quantile, simulated_share
from explorer.core.trials.experiment import Experiment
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


def assess(experiment: Experiment, confidence: float, risks: Floats | None = None) -> Assessment:
    """From simulated risks where they are given, and else from the exact law."""
    beta_limit = float(experiment.beta.ppf(confidence))
    truth: list[Quantity | None] = [None, None, None]
    if risks is not None and len(risks):
        delivered = simulated_share(int(np.count_nonzero(risks <= beta_limit)), len(risks))
        limit = simulated_quantile(risks, confidence)
        truth = [simulated_mean(risks), limit, None if limit is None else delivered]
    elif risks is None and (law := experiment.law):
        values = law.mean(), law.ppf(confidence), law.cdf(beta_limit)
        truth = [Quantity(float(value), Basis.EXACT) for value in values]
    formula = (Quantity(value, Basis.REFERENCE) for value in (experiment.beta.mean(), beta_limit))
    return Assessment(experiment.k, confidence, truth[0], truth[1], truth[2], *formula)
