"""From the Laplace transform of a boundary's missed mass to its law.

Given K = k, the mass v that a boundary misses has a density proportional to (1 - v)^(n - k) m_k(v).
The transform of m_k along a vertical line holds the Fourier coefficients of exp(-rate v) m_k(v).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.risk.tabulated import NODES
from explorer.core.types import Complexes, Floats, Ints

# From evenly spaced values of s to the logarithms of the transforms, (values, sizes).
Transform = Callable[[Complexes], Complexes]


@dataclass(frozen=True, eq=False)
class RiskTable:
    """P(V <= risk | K = k) at rising risks, and the log of P(K = k)."""

    risks: Floats
    below: Floats
    log_chance: float

    @classmethod
    def scaled(cls, risks: Floats, chances: Floats, log_factor: float = 0.0) -> "RiskTable":
        """From P(K = k and V <= risk), which is exp(log_factor) times `chances`."""
        # A grid that is far too coarse may give a negative total, and is then told by its error.
        return cls(risks, chances / chances[-1], log_factor + np.log(abs(chances[-1])))

    def distance(self, other: "RiskTable") -> float:
        return float(np.abs(np.interp(self.risks, other.risks, other.below) - self.below).max())


def matching_rate(transform: Transform, n: int, sizes: Ints) -> float:
    """The rate at which exp(-rate v) falls as (1 - v)^(n - k) does, where the laws lie."""
    rate = _slope(n, sizes, sizes / (1.5 * n))
    for _ in range(8):
        wanted = _slope(n, sizes, moments(transform, rate)[0])
        if abs(wanted - rate) <= 0.25 * rate + 1:
            return wanted
        # A full step would overshoot, as a larger rate lowers the means.
        rate = np.sqrt(rate * wanted)
    return rate


def _slope(n: int, sizes: Ints, risks: Floats) -> float:
    return max(float(np.mean((n - sizes) / (1 - np.minimum(risks, 0.99)))), 1.0)


def moments(transform: Transform, rate: float) -> tuple[Floats, Floats]:
    """The mean and the standard deviation of v under exp(-rate v) m_k(v), for each size."""
    step = 3e-3 * rate + 0.05
    change = np.diff(transform(rate + np.array([0, 1j * step])), axis=0)[0]
    turn = np.angle(np.exp(-1j * change.imag))
    return turn / step, np.sqrt(np.abs(2 * change.real)) / step


@dataclass(frozen=True, eq=False)
class Series:
    """A Fourier series for each size, on a range of v that holds all but 1e-6 of its law."""

    n: int
    sizes: Ints
    rate: float
    starts: Floats
    period: float

    @classmethod
    def fitted(cls, transform: Transform, n: int, sizes: Ints, rate: float) -> "Series":
        means, spreads = moments(transform, rate)
        starts = np.maximum(means - 6 * spreads, 0)
        ends = np.minimum(means + 5.5 * spreads + 10 * np.minimum(spreads, 1 / rate), 1)
        return cls(n, sizes, rate, starts, 1.05 * float((ends - starts).max()))

    def points(self, first: int, last: int) -> Complexes:
        """The values of s for these terms."""
        return np.asarray(self.rate + 2j * np.pi * np.arange(first, last) / self.period, complex)

    def terms(self, transform: Transform, small: float, most: int) -> Complexes:
        """The log-transforms, until they are this small beside the first."""
        logs = transform(self.points(0, 11))
        while len(logs) < most and (logs[-1] - logs[0]).real.max() > np.log(small):
            more = len(logs) // 3
            logs = np.vstack([logs, transform(self.points(len(logs), len(logs) + more))])
        return logs

    def tables(self, logs: Complexes, has_many_edges: bool = False) -> list[RiskTable]:
        """The series is continued past one edge of m_k, or else faded out."""
        points = self.points(0, len(logs))
        shifted = logs - logs[0].real + 1j * np.outer(points.imag, self.starts)
        fading = 20 * (np.arange(len(logs))[:, None] / len(logs)) ** 10
        whole = shifted - fading if has_many_edges else self._continued(shifted)
        densities = np.fft.irfft(np.exp(whole).T, NODES)
        parts = zip(self.sizes, self.starts, densities, logs[0].real, strict=True)
        return [self._table(*part) for part in parts]

    def _table(self, k: int, start: float, density: Floats, log_first: float) -> RiskTable:
        nodes = start + self.period * np.arange(NODES) / NODES
        risks = np.minimum(nodes[: np.searchsorted(nodes, 1) + 1], 1)
        if risks[-1] == 1 and k == self.n:
            # A density may jump at 1. Folding back what spills there cancels the ripples.
            spill = nodes <= (1 + nodes[-1]) / 2
            folded = np.interp(2 - risks, nodes[spill], density[spill], right=0)
            density = np.interp(risks, nodes, density) + folded
        log_weights = scipy.special.xlog1py(self.n - k, -risks) + self.rate * risks
        top = log_weights.max()
        heights = density[: len(risks)] * np.exp(log_weights - top) * NODES / self.period
        chances = np.append(0, np.cumsum((heights[1:] + heights[:-1]) * np.diff(risks))) / 2
        log_choices = np.log(np.arange(self.n - k + 1, self.n + 1)).sum()
        return RiskTable.scaled(risks, chances, log_choices + log_first + top)

    def _continued(self, logs: Complexes) -> Complexes:
        """With further terms like s^-p exp(-s v), which is what an edge of m_k at v gives."""
        points = self.points(0, NODES // 4) * self.period
        known, fitted = len(logs), slice(len(logs) // 2, len(logs))
        shapes = np.column_stack([np.log(points), 1j * points.imag, np.ones(len(points))])
        logs = logs.real + 1j * np.unwrap(logs.imag, axis=0)
        basis, wanted = (np.vstack([z[fitted].real, z[fitted].imag]) for z in (shapes, logs))
        weights = np.linalg.lstsq(basis, wanted)[0]
        weights[0] = np.minimum(weights[0], -1)
        return np.vstack([logs, logs[-1] + (shapes[known:] - shapes[known - 1]) @ weights])
