"""Reserve sizing: each of H independent regions holds its largest past demand in reserve.

Every boundary is one point, so the profile is stable and the regions' shortage probabilities are
independent Beta(N, 1) tails. The joint promises use that; Bonferroni's use only the union bound.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.checks import check_confidence, check_integer
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.laws import MAX_SAMPLES, beta_law
from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Seed

MAX_REGIONS = 1000
_LOG_SPREAD = 0.3


@dataclass(frozen=True)
class ReservePromises:
    """Limits on the chance of a shortage in `each` region at once, and `anywhere`."""

    regions: int
    each_joint: Quantity
    each_bonferroni: Quantity
    anywhere_joint: Quantity
    anywhere_bonferroni: Quantity


@dataclass(frozen=True, eq=False)
class ReserveSample:
    """Past `demands` (regions, n), the `reserves` that cover them, and the true risks."""

    demands: Floats
    reserves: Floats
    risks: Floats
    anywhere: Quantity


def reserve_promises(regions: int, n: int, confidence: float) -> ReservePromises:
    """With n past demands in each region. Bonferroni's sum says nothing once it reaches 1.

    >>> promises = reserve_promises(10, 200, 0.95)
    >>> round(promises.anywhere_joint.value, 4), round(promises.anywhere_bonferroni.value, 4)
    (0.0755, 0.2614)
    """
    regions = check_integer(regions, "regions", 1, MAX_REGIONS)
    delta, law = 1 - check_confidence(confidence), beta_law(n, 1)
    joint = float(law.isf(-np.expm1(np.log(confidence) / regions)))
    split = float(law.isf(delta / regions))
    # Each -log(1 - V) is exponential with rate n, so their sum has a gamma law.
    anywhere = float(-np.expm1(-scipy.special.gammainccinv(regions, delta) / n))
    return ReservePromises(
        regions,
        Quantity(joint, Basis.EXACT),
        Quantity(split, Basis.UPPER_BOUND),
        Quantity(anywhere, Basis.EXACT),
        Quantity(regions * split, Basis.UPPER_BOUND),
    )


def sample_reserves(regions: int, n: int, seed: Seed) -> ReserveSample:
    """One history of log-normal demands, at a different level in each region."""
    regions = check_integer(regions, "regions", 1, MAX_REGIONS)
    n = check_integer(n, "n", 1, MAX_SAMPLES // regions)
    scores = random_stream(seed).standard_normal((regions, n))
    levels = 100 + 40 * np.sin(2 * np.arange(regions))
    demands = levels[:, None] * np.exp(_LOG_SPREAD * scores)
    risks = scipy.special.ndtr(-scores.max(axis=1))
    anywhere = Quantity(float(-np.expm1(np.log1p(-risks).sum())), Basis.EXACT)
    return ReserveSample(demands, demands.max(axis=1), risks, anywhere)
