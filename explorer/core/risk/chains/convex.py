"""Sums over all convex polygons that touch every side of a square or a triangle.

Between two touching points lies a corner triangle, which holds a convex chain. With Poisson(x)
points in that triangle, the chain has j further vertices with chance phi_j(x), where phi_0 is
exp(-x) and phi_j' + phi_j is 2 / x^2 times the integral of (x - y) phi_(j-1)(y) from 0 to x.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev, legendre

from explorer.core.types import Complexes, Floats, Ints
from explorer.core.waiting import still_working


@dataclass(frozen=True)
class Frame:
    """The smallest copy of the shape, with parallel sides, that holds a sample.

    `corner` is the share of it between the far ends of two sides that meet. `ways[c]` weighs the
    samples with c points in its corners. Minus the log of its area is a sum of exponentials, with
    rates n minus `shortfalls`.
    """

    sides: int
    corner: float
    ways: tuple[int, ...]
    shortfalls: tuple[float, ...]

    def total(self, n: int) -> float:
        """The weight of all the ways for n points to touch every side."""
        return sum(
            ways * float(np.prod(np.arange(n, n - self.sides + cornered, -1.0)))
            for cornered, ways in enumerate(self.ways)
        )


BOX = Frame(4, 0.5, (1, 4, 2), (0, 0, 1, 1))
WEDGE = Frame(3, 1.0, (2, 3), (0, 0.5, 1))


class HullTransform:
    """The transform of the share of a frame that a hull misses. `fineness` scales every grid."""

    def __init__(self, frame: Frame, n: int, sizes: Ints, fineness: float) -> None:
        self.frame, self.sizes = frame, sizes
        # Functions of an area change on the scale of its logarithm, down to about 1 / (n - k).
        span = np.log(2 + (n - sizes[-1]) / 2)
        nodes = chebyshev.chebpts2(int(fineness * (18 + 3 * span + sizes[-1])))
        self._areas = np.expm1(span * (nodes + 1) / 2) / np.expm1(span)
        to_series = np.linalg.inv(chebyshev.chebvander(nodes, len(nodes) - 1))
        slopes = chebyshev.chebvander(nodes, len(nodes) - 2) @ chebyshev.chebder(to_series)
        self._slopes = slopes * (2 / span / (self._areas + 1 / np.expm1(span)))[:, None]
        # The double integral is two running means, which stay accurate at the smallest areas.
        scaled, one = self._areas[:, None] * self._slopes, np.eye(len(nodes))
        self._peel = 2 * np.linalg.inv((scaled + one) @ (scaled + 2 * one))

        places, self._weights = _along_side(int(fineness * (9 + 3 * span + sizes[-1] / 4)), span)
        self._corners = np.outer(1 - np.append(places, 0), np.append(places, 1)).ravel()
        at = 2 * np.log1p(self._corners * np.expm1(span)) / span - 1
        self._to_corners = chebyshev.chebvander(at, len(nodes) - 1) @ to_series
        self._turns = 2 * int(3 + 2 * fineness + 1.6 * np.sqrt(sizes[-1])) + 1

    def transform(self, points: Complexes) -> Complexes:
        """log of the sum of mass * exp(-s D) over polygons, for each s and each size.

        The sizes are the coefficients of a series in z, read off a circle through its saddle.
        """
        rate = points[0].real
        radii = np.geomspace(0.05, 10 + self.sizes[-1] ** 3 / rate, 32)
        with np.errstate(all="ignore"):
            totals = self._series(np.array(rate), radii, rate)
            heights = np.log(totals) - self.sizes.mean() * np.log(radii)
        radius = radii[np.argmin(np.where(np.isfinite(heights), heights, np.inf))]
        circle = radius * np.exp(2j * np.pi * np.arange(self._turns) / self._turns)
        series = []
        for s in points:
            still_working()
            series.append(self._series(s, circle, rate))
        coefficients = np.fft.fft(series)[:, self.sizes % self._turns] / self._turns
        return np.log(coefficients) - self.sizes * np.log(radius * rate)

    def _chains(self, s: Complexes, rate: float) -> Complexes:
        """phi_j(s * area) * (rate / s)^j, as (areas, j), from j = 1."""
        pull = self.frame.corner * s
        system, source = self._slopes + pull * np.eye(len(self._areas)), self._peel.copy()
        system[0], source[0] = np.eye(len(system))[0], 0
        step = np.linalg.solve(system, self.frame.corner * rate * source)
        chains = [np.exp(-pull * self._areas)]
        for _ in range(self.sizes[-1] - 2):
            chains.append(step @ chains[-1])
        return np.column_stack(chains[1:])

    def _series(self, s: Complexes, z: Complexes, rate: float) -> Complexes:
        """The sum over sizes k of (rate * z)^k times the transform."""
        values = self._chains(s, rate) @ z ** np.arange(1, self.sizes[-1] - 1)[:, None]
        side = len(self._weights) + 1
        # The last row starts in a corner of the frame, and the last column ends in one.
        links = (self._to_corners @ values.view(float)).view(values.dtype)
        straight = np.exp(-self.frame.corner * s * self._corners)
        links = np.add(links.T, straight, order="C").reshape(len(z), side, side)
        weighted = links[:, :, :-1] * self._weights
        two = weighted @ links[:, :-1]
        loops = two[:, :-1, :-1] * self._weights
        if self.frame.sides == 3:
            terms = [np.einsum("zij,zji->z", loops, weighted[:, :-1]), two[:, -1, -1]]
        else:
            three = (weighted[:, -1] * two[:, :-1, -1]).sum(axis=1)
            terms = [np.einsum("zij,zji->z", loops, loops), three, links[:, -1, -1] ** 2]
        powers = (rate * z) ** (self.frame.sides - np.arange(len(terms)))[:, None]
        return np.array(self.frame.ways) @ (powers * terms)


def _along_side(count: int, span: float) -> tuple[Floats, Floats]:
    """Gauss's rule on [0, 1], crowded towards both ends."""
    nodes, weights = legendre.leggauss(count)
    bend = span / 2 + 0.5
    places = (1 + np.tanh(bend * nodes) / np.tanh(bend)) / 2
    return places, weights * bend / np.cosh(bend * nodes) ** 2 / (2 * np.tanh(bend))
