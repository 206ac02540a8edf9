"""The worked examples of Feng's paper, computed afresh beside the values that it prints."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.fullcp.crps import crps_interval, median_set
from explorer.core.fullcp.region import Region, fullcp
from explorer.core.quantity import Basis, Quantity, bracketed
from explorer.core.risk.bisection import bisect_level
from explorer.core.types import Floats


@dataclass(frozen=True)
class Check:
    """`published` is None where the paper gives no number."""

    what: str
    computed: Quantity
    published: float | None


@dataclass(frozen=True, eq=False)
class Worked:
    """`marked` holds named candidates. An example with another score has no `region`."""

    points: Floats
    epsilon: float
    region: Region | None
    p_value: Callable[[Floats], Floats]
    marked: dict[str, Floats]
    checks: list[Check]
    median: tuple[float, float] | None = None


def _exact(what: str, value: ArrayLike, published: float | None) -> Check:
    return Check(what, Quantity(np.asarray(value).item(), Basis.EXACT), published)


def _worked(region: Region, marked: dict[str, Floats], checks: list[Check]) -> Worked:
    return Worked(region.points, region.epsilon or 0, region, region.p_value, marked, checks)


def _named(**candidates: tuple[float, ...]) -> dict[str, Floats]:
    return {name: np.array(point, dtype=float) for name, point in candidates.items()}


def _on_line(*values: float) -> dict[str, Floats]:
    return {f"{value:g}": np.array([value], dtype=float) for value in values}


def two_discs() -> Worked:
    region = fullcp([(-1, 0), (1, 0)], epsilon=0.5, power=1.5, tol=1e-6)
    verdict = region.convexity()
    low, high = (math.sqrt(area / math.pi) for area in region.area_bounds)
    radial, hausdorff = (
        bracketed(a * low, b * high) for a, b in (verdict.gap, verdict.hausdorff_gap)
    )
    checks = [
        Check("Area, 16π/3 + 2√3", bracketed(*region.area_bounds), 16 * math.pi / 3 + 2 * 3**0.5),
        Check("Equal-area radius", bracketed(low, high), 2.5369255259),
        Check("Radial gap, 2 − √3", radial, 2 - 3**0.5),
        Check("Hausdorff gap, √5 − 2", hausdorff, 5**0.5 - 2),
        Check("Radial gap over the radius", bracketed(*verdict.gap), 0.1056196525),
    ]
    return _worked(region, _named(A=(-1, 2), B=(1, 2), M=(0, 2)), checks)


def three_points() -> Worked:
    region = fullcp([(-1, 0), (1, 0), (0, 1.5)], epsilon=0.6, power=1.5, tol=1e-4)
    marked = _named(A=(0.58, -0.94), B=(-0.58, -0.94), M=(0, -0.94))
    at_a, at_m = region.margins(marked["A"]), region.margins(marked["M"])
    height = Quantity(float(region.star_center[1]), Basis.APPROXIMATE)
    checks = [
        Check("Height of the centre", height, 0.5247333004905788),
        _exact("Margin at A, point 1", at_a[0], 0.232492290498),
        _exact("Margin at A, point 2", at_a[1], -1.215637558202),
        _exact("Margin at A, point 3", at_a[2], 1.303611687945),
        _exact("Margin at M, points 1 and 2", at_m[0], -0.170268407563),
        _exact("Margin at M, point 3", at_m[2], 1.625412619066),
        _exact("Votes for A, and for B", region.votes([marked["A"], marked["B"]]).min(), 2),
        _exact("Votes for M", region.votes(marked["M"]), 1),
    ]
    return _worked(region, marked, checks)


def segment() -> Worked:
    region = fullcp([(-1, 0), (0, 0), (1, 0)], epsilon=0.75, power=1)
    left, _, right, _ = region.inner.bounds
    marked = _named(A=(0.5, 0), B=(0.5, 0.4))
    checks = [
        _exact("Left end", left, -1),
        _exact("Right end", right, 1),
        _exact("Area", region.area, 0),
        _exact("Votes for A, on the line", region.votes(marked["A"]), 3),
        _exact("Votes for B, off it", region.votes(marked["B"]), None),
    ]
    return _worked(region, marked, checks)


def half_power() -> Worked:
    region = fullcp([-1, 0, 2], epsilon=0.8, power=0.5)
    # F is concave between the points, so its minimum is at one of them.
    center = region.points[region.thresholds.low.argmin(), 0]
    checks = [
        _exact("Minimiser of the total", center, 0),
        _exact("p-value of 0, accepted", region.p_value(0), 1),
        _exact("p-value of 0.5, rejected", region.p_value(0.5), None),
        _exact("p-value of 1, accepted", region.p_value(1), 1),
    ]
    return _worked(region, _on_line(0, 0.5, 1), checks)


def disconnected() -> Worked:
    """The score of z against a set is the mean of |z - w^2| over the set, which is convex in z."""
    sample, epsilon = np.array([2.0, 2.0]), 0.5

    def p_value(candidates: Floats) -> Floats:
        flat = np.ravel(candidates)
        everyone = np.column_stack([np.tile(sample, (len(flat), 1)), flat])
        losses = np.abs(everyone[:, :, None] - everyone[:, None, :] ** 2)
        scores = (losses * (1 - np.eye(len(sample) + 1))).sum(axis=2)
        return (scores >= scores[:, -1:]).mean(axis=1)

    left, right = (_edge(p_value, epsilon, 0, far) for far in (-10, 10))
    checks = [
        Check("The left piece ends at", left, -4),
        Check("The right piece starts at", right, 2),
        _exact("p-value between them", p_value(np.zeros(1)), 1 / 3),
        _exact("p-value at both ends", p_value(np.array([-4.0, 2.0])).min(), 1),
    ]
    return Worked(sample[:, None], epsilon, None, p_value, _on_line(-4, 0, 2), checks)


def crps() -> Worked:
    """The paper states this case as a theorem, without numbers. The six values are our own."""
    values, epsilon = np.array([0.0, 2.0, 2.5, 4.0, 4.5, 9.0]), 0.3
    region, median = fullcp(values, epsilon, power=1), median_set(values)
    low, high = crps_interval(values, epsilon)
    accepted = region.contains(np.linspace(-20, 20, 4001))
    checks = [
        _exact("Lower end", low, None),
        _exact("Upper end", high, None),
        _exact("Separate pieces", np.count_nonzero(accepted[1:] & ~accepted[:-1]), 1),
        _exact("p-value on the median set", region.p_value(np.linspace(*median, 50)).min(), 1),
    ]
    return Worked(
        region.points, epsilon, region, region.p_value, _on_line(low, high), checks, median
    )


def _edge(
    p_value: Callable[[Floats], Floats], epsilon: float, out: float, within: float
) -> Quantity:
    """Where the accepted set begins, between a rejected value and an accepted one."""

    def accepts(share: float) -> bool:
        return bool(p_value(np.array([out + share * (within - out)]))[0] > epsilon)

    return Quantity(out + bisect_level(accepts, 0, 1) * (within - out), Basis.APPROXIMATE)


EXAMPLES: dict[str, Callable[[], Worked]] = {
    example.__name__: example
    for example in (two_discs, three_points, segment, half_power, disconnected, crps)
}
