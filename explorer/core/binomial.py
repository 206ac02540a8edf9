"""Exact confidence limits for a proportion."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.beta import beta_quantile
from explorer.core.quantity import Basis, Quantity, percent_range
from explorer.core.types import Bools, Floats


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


@dataclass(frozen=True)
class Tally:
    """`hits` among `count` i.i.d. rows, with Clopper and Pearson's limits on their chance."""

    hits: int
    count: int
    low: float
    high: float

    @classmethod
    def of(cls, flags: Bools, confidence: float) -> Self:
        hits = int(np.count_nonzero(flags))
        low, high = clopper_pearson(hits, len(flags), 1 - confidence)
        return cls(hits, len(flags), float(low), float(high))

    @property
    def share(self) -> Quantity:
        return Quantity(self.hits / self.count, Basis.OBSERVED)

    @property
    def interval(self) -> str:
        return percent_range(self.low, self.high)
