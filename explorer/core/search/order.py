"""Whether the rows' order could be that of independent trials."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from explorer.core.notices import centred_ranks
from explorer.core.seeds import random_stream
from explorer.core.types import Floats

FALSE_ALARMS = 0.05
# The random trials with which Optuna's TPE and most Bayesian optimisers begin.
START_UP = 10
_SHUFFLES = 999
_MOST_ROWS = 400

Pattern = Literal["", "improves", "worsens", "drifts", "sorted"]


@dataclass(frozen=True)
class Order:
    """`pattern` is empty unless the permutation test's `p_value` is at most FALSE_ALARMS."""

    p_value: float
    pattern: Pattern


def order_of(scores: Floats) -> Order:
    """Larger scores are better. The test holds its level for any distribution, ties included.

    Its statistic is the largest correlation between a row's place and its rank on either axis,
    or the number of rows that dominate it.
    """
    if len(scores) > _MOST_ROWS:
        # A sampler learns most at the start, so early rows are taken more densely.
        spread = np.linspace(0, 1, _MOST_ROWS) ** 2 * (len(scores) - _MOST_ROWS)
        scores = scores[np.arange(_MOST_ROWS) + spread.astype(np.intp)]
    x, y = scores.T
    beaten_by = ((x >= x[:, None]) & (y >= y[:, None]) & ((x > x[:, None]) | (y > y[:, None]))).sum(
        1
    )
    merits = beaten_by.mean() - beaten_by, centred_ranks(x), centred_ranks(y)
    correlations = _places(len(scores)) @ np.column_stack(list(map(_unit, merits)))
    largest = np.abs(correlations).max(axis=(1, 2))
    p_value = float(np.mean(largest >= largest[0] - 1e-9))
    if p_value > FALSE_ALARMS:
        return Order(p_value, "")
    if any(np.ptp(steps) < 2 and steps.any() for steps in np.sign(np.diff(scores, axis=0)).T):
        return Order(p_value, "sorted")
    trend = correlations[0, :, 0]
    sigmas = trend[np.abs(trend).argmax()] * np.sqrt(len(scores) - 1)
    return Order(p_value, "improves" if sigmas > 1.5 else "worsens" if sigmas < -1.5 else "drifts")


@lru_cache(maxsize=2)
def _places(count: int) -> Floats:
    """Three measures of a row's place, (orders, 3, count): as given, and then shuffled.

    They suit a steady trend, a step after the start-up, and that step with the newest row first.
    """
    place = np.arange(count)
    shapes = place, place >= START_UP, place >= count - START_UP
    measures = np.array([_unit(shape - shape.mean()) for shape in shapes])
    orders = np.tile(np.arange(count), (_SHUFFLES + 1, 1))
    orders[1:] = random_stream(0).permuted(orders[1:], axis=1)
    return np.ascontiguousarray(measures[:, orders].swapaxes(0, 1))


def _unit(values: Floats) -> Floats:
    return values / (np.linalg.norm(values) or 1.0)
