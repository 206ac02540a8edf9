"""Exact confidence limits for a proportion."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.beta import beta_quantile
from explorer.core.types import Floats


def clopper_pearson(hits: ArrayLike, count: int, failure: float) -> tuple[Floats, Floats]:
    """Limits that miss the true chance with probability at most `failure`, half on each side.

    >>> [round(float(end), 4) for end in clopper_pearson(3, 20, 0.05)]
    [0.0321, 0.3789]
    """
    hits = np.asarray(hits)
    misses = count - hits
    low = beta_quantile(np.maximum(hits, 1), misses + 1, failure / 2, upper=False)
    high = beta_quantile(hits + 1, np.maximum(misses, 1), failure / 2, upper=True)
    return np.where(hits > 0, low, 0.0), np.where(misses > 0, high, 1.0)
