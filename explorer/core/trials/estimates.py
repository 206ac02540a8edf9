"""What simulated values say, each estimate with its error."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.binomial import clopper_pearson
from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Floats

BAND_CONFIDENCE = 0.95


@dataclass(frozen=True, eq=False)
class Estimate:
    """A simulated curve with a band that holds the true one everywhere at once."""

    x: Floats
    y: Floats
    low: Floats
    high: Floats


def standard_error(runs: Floats) -> Floats:
    """Of the mean over the first axis."""
    return runs.std(axis=0, ddof=1) / math.sqrt(len(runs))


def simulated_mean(values: Floats) -> Quantity | None:
    """None for fewer than two values, which give no error."""
    return mean_of_runs(values) if len(values) >= 2 else None


def mean_of_runs(values: Floats) -> Quantity:
    """Of two or more values."""
    return Quantity(float(values.mean()), Basis.SIMULATED, float(standard_error(values)))


def simulated_share(hits: int, count: int) -> Quantity:
    """A proportion, whose error does not vanish at 0 or 1."""
    middle = (hits + 0.5) / (count + 1)
    return Quantity(hits / count, Basis.SIMULATED, math.sqrt(middle * (1 - middle) / (count + 1)))


def share_above(risks: Floats, level: float) -> Quantity:
    return simulated_share(int(np.count_nonzero(risks > level)), len(risks))


def simulated_quantile(risks: Floats, level: float) -> Quantity | None:
    """None until five values are expected on each side of it."""
    if len(risks) * min(level, 1 - level) < 5 - 1e-9:
        return None
    wobble = 2 * math.sqrt(level * (1 - level) / len(risks))
    low, value, high = np.quantile(risks, [level - wobble, level, level + wobble])
    return Quantity(float(value), Basis.SIMULATED, float(high - low) / 4)


def band_margin(count: int) -> float:
    """The largest half-width of `tail_estimate`'s band on so many values."""
    return math.sqrt(math.log(4 / (1 - BAND_CONFIDENCE)) / (2 * count))


def tail_estimate(risks: Floats, levels: Floats) -> Estimate:
    """The share of risks above each level.

    Half of the band's failure chance goes to the Dvoretzky-Kiefer-Wolfowitz band, which is narrow
    in the middle, and half to binomial limits on every order statistic, narrow in the tails.
    """
    count, failure = len(risks), (1 - BAND_CONFIDENCE) / 2
    above = count - np.searchsorted(np.sort(risks), levels, side="right")
    low, high = clopper_pearson(above, count, failure / count)
    share, margin = above / count, band_margin(count)
    return Estimate(
        levels, share, np.maximum(low, share - margin), np.minimum(high, share + margin)
    )


def histogram_estimate(risks: Floats, edges: Floats) -> Estimate:
    """The mean density in each bin, at the bin's middle."""
    counts, widths = np.histogram(risks, edges)[0], np.diff(edges)
    low, high = clopper_pearson(counts, len(risks), (1 - BAND_CONFIDENCE) / len(counts))
    return Estimate(
        edges[1:] - widths / 2, counts / len(risks) / widths, low / widths, high / widths
    )
