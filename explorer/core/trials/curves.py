"""The law of the risk as a tail, a distribution function or a density, ready to draw."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer.core.risk.laws import Law
from explorer.core.trials.estimates import Estimate, histogram_estimate, tail_estimate
from explorer.core.types import Floats

_LEVELS = 200
_FEWEST_BINNED = 30


@dataclass(frozen=True, eq=False)
class Curves:
    """`kind` is tail, cdf or density. The tables are keyed by the caller's own names."""

    kind: str
    levels: Floats
    laws: dict[str, Floats]
    estimates: dict[str, Estimate]
    few: dict[str, Floats]
    """Risks that are too few for a histogram, to be marked one by one."""
    confidence: float | None
    quantiles: dict[str, float]
    """Each law's, at that confidence, where it reaches so far."""
    least_tail: float = 0.0
    """Below this, some law's tail drowns in its error."""


def curves(
    kind: str,
    laws: Mapping[str, Law],
    risks: Mapping[str, Floats],
    smallest_tail: float = 1e-3,
    confidence: float | None = None,
) -> Curves:
    """Laws and simulated risks over one range, which ends where the tails get this small."""
    runs = {name: values for name, values in risks.items() if len(values)}
    quantiles = {
        name: limit.value
        for name, law in laws.items()
        if confidence and (limit := law.limit(confidence))
    }
    smallest_tail = max([smallest_tail, *(law.least_tail for law in laws.values())])
    ends = [float(law.isf(smallest_tail)) for law in laws.values()] + [*quantiles.values()]
    # A risk of 1 means that the rule gave up, and would squash the rest of the picture.
    usual = [values[values < 1] for values in runs.values() if values.min() < 1]
    ends += [float(np.quantile(values, 1 - smallest_tail)) for values in usual]
    levels = np.linspace(0, round_end(max(ends)), _LEVELS)
    method = {"tail": Law.sf, "cdf": Law.cdf, "density": Law.pdf}[kind]
    few = {name: v for name, v in runs.items() if kind == "density" and len(v) < _FEWEST_BINNED}
    return Curves(
        kind,
        levels,
        {name: method(law, levels) for name, law in laws.items()},
        {name: _estimate(kind, values, levels) for name, values in runs.items() if name not in few},
        few,
        confidence,
        quantiles,
        max((law.least_tail for law in laws.values()), default=0.0),
    )


def resolved_tail(law: Law, risks: Floats) -> Floats:
    """P(V > risk), or NaN where that drowns in the law's error."""
    tail = law.sf(risks)
    return np.where(tail >= law.least_tail, tail, np.nan)


def round_end(risk: float) -> float:
    """A round number at or above a risk, so that an axis stays still while its contents change."""
    step = 10 ** math.floor(math.log10(risk)) / 2
    return min(1.0, math.ceil(risk / step) * step)


def _estimate(kind: str, risks: Floats, levels: Floats) -> Estimate:
    if kind == "density":
        bins = 25 if len(risks) < 5_000 else 50
        return histogram_estimate(risks, np.linspace(0, levels[-1], bins + 1))
    tail = tail_estimate(risks, levels)
    return tail if kind == "tail" else Estimate(levels, 1 - tail.y, 1 - tail.high, 1 - tail.low)
