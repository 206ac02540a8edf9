"""The set of a family whose frequency in a sample is furthest from its probability.

The first four searches are exhaustive. The others try many sets, and so give a lower bound.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.clouds import Distribution
from explorer.core.hull import hull
from explorer.core.plane import box_ring, unit_circle
from explorer.core.types import Floats

DIRECTIONS = 24
CENTRES = 12
RADII = 25


@dataclass(frozen=True, eq=False)
class WorstSet:
    """`outline` is a polygon for drawing. Points on it are in or out, whichever is worse."""

    frequency: float
    probability: float
    outline: Floats

    @property
    def deviation(self) -> float:
        return abs(self.frequency - self.probability)


def _worst(*witnesses: WorstSet) -> WorstSet:
    return max(witnesses, key=lambda witness: witness.deviation)


def _box(frequency: float, probability: float, low: ArrayLike, high: ArrayLike) -> WorstSet:
    return WorstSet(float(frequency), float(probability), box_ring(np.array(low), np.array(high)))


def _worst_level(ranks: np.ndarray, mass: Floats, count: int) -> tuple[int, int, float]:
    """Among nested sets, one row a nest, with the point of each rank on a set's edge."""
    frequency = np.where((ranks + 0.5) / count > mass, ranks + 1, ranks) / count
    nest, level = np.unravel_index(np.abs(frequency - mass).argmax(), mass.shape)
    return int(nest), int(level), float(frequency[nest, level])


def _along_x(points: Floats, source: Distribution) -> tuple[Floats, Floats]:
    """The sample's x values in order, and the probability to the left of each."""
    xs = np.sort(points[:, 0])
    return xs, source.cdf(np.column_stack([xs, np.full_like(xs, np.inf)]))


def rays(points: Floats, source: Distribution) -> WorstSet:
    """Kolmogorov's statistic of x."""
    xs, mass = _along_x(points, source)
    _, end, frequency = _worst_level(np.arange(len(xs)), mass[None], len(xs))
    return _box(frequency, mass[end], source.reach[0], (xs[end], source.reach[1, 1]))


def intervals(points: Floats, source: Distribution) -> WorstSet:
    """Kuiper's statistic of x."""
    xs, mass = _along_x(points, source)
    lead = np.arange(len(xs)) / len(xs) - mass
    behind, ahead = lead.argmin(), lead.argmax()
    low, high = sorted((behind, ahead))
    frequency = abs(ahead - behind + 1) / len(xs)
    bottom, top = source.reach[:, 1]
    return _box(frequency, mass[high] - mass[low], (xs[low], bottom), (xs[high], top))


def _grid(points: Floats, source: Distribution) -> tuple[Floats, Floats, Floats]:
    """The crossings of lines through the sample and beyond all the mass, and two tables.

    `mass[i, j]` lies below and left of crossing (i, j). `shares[i, j]` is the share of the sample
    strictly so, and one more row or column takes the line itself in.
    """
    lines = np.sort(np.vstack([source.reach, points]), axis=0)
    crossings = np.stack(np.meshgrid(*lines.T, indexing="ij"), axis=-1)
    shares = np.zeros((len(lines) + 1, len(lines) + 1))
    shares[tuple(np.argsort(np.argsort(points, axis=0), axis=0).T + 2)] = 1 / len(points)
    return crossings, source.cdf(crossings), shares.cumsum(axis=0).cumsum(axis=1)


def orthants(points: Floats, source: Distribution) -> WorstSet:
    crossings, mass, shares = _grid(points, source)
    witnesses = []
    for frequency in (shares[1:, 1:], shares[:-1, :-1]):
        corner = np.unravel_index(np.abs(frequency - mass).argmax(), mass.shape)
        witnesses.append(_box(frequency[corner], mass[corner], crossings[0, 0], crossings[corner]))
    return _worst(*witnesses)


def rectangles(points: Floats, source: Distribution) -> WorstSet:
    """A closed box for the largest excess and an open one for the largest shortage, in O(n^3)."""
    crossings, mass, shares = _grid(points, source)
    best, witness = -1.0, _box(0, 0, crossings[0, 0], crossings[0, 0])
    for left in range(len(mass) - 1):
        for is_open, sign in ((0, 1), (1, -1)):
            rights = slice(left + is_open, None)
            strip = shares[left + 1 : len(shares) - is_open] - shares[left + is_open]
            weight = mass[rights] - mass[left]
            with_line, without = strip[:, 1:] - weight, strip[:, :-1] - weight
            tops, bottoms = (
                (-without[:, 1:], -with_line[:, :-1]) if is_open else (with_line, without)
            )
            gains = tops - np.minimum.accumulate(bottoms, axis=1)
            right, top = np.unravel_index(gains.argmax(), gains.shape)
            if gains[right, top] > best:
                best, bottom = gains[right, top], bottoms[right, : top + 1].argmin()
                inside = weight[right, top + is_open] - weight[right, bottom]
                corners = crossings[left, bottom], crossings[rights][right, top + is_open]
                witness = _box(
                    round((inside + sign * best) * len(points)) / len(points), inside, *corners
                )
    return witness


def halfplanes(points: Floats, source: Distribution) -> WorstSet:
    normals = unit_circle(2 * DIRECTIONS)[:DIRECTIONS]
    offsets = np.sort(normals @ points.T)
    mass = source.halfplane_probability(normals[:, None], offsets)
    nest, level, frequency = _worst_level(np.arange(len(points)), mass, len(points))
    far = 4 * max(np.abs(source.view).max(), np.abs(points).max())
    local = box_ring(np.array([-far, -far]), np.array([offsets[nest, level], far]))
    frame = np.array([normals[nest], normals[nest, ::-1] * (-1, 1)])
    return WorstSet(frequency, float(mass[nest, level]), local @ frame)


def discs(points: Floats, source: Distribution) -> WorstSet:
    centres = np.vstack([points[:CENTRES], points.mean(axis=0)])
    ranks = np.unique(np.linspace(0, len(points) - 1, RADII).round().astype(int))
    radii = np.sort(np.linalg.norm(points - centres[:, None], axis=2))[:, ranks]
    mass = source.disc_probability(centres[:, None], radii)
    nest, level, _ = _worst_level(ranks, mass, len(points))
    # Count afresh: the mean of two points is equally far from both.
    distances, radius = np.linalg.norm(points - centres[nest], axis=1), radii[nest, level]
    outline = centres[nest] + radius * unit_circle(96)
    return _worst(
        *(
            WorstSet(float(inside.mean()), float(mass[nest, level]), outline)
            for inside in (distances <= radius, distances < radius)
        )
    )


def convex_hull(points: Floats, source: Distribution) -> WorstSet:
    """The hull holds the whole sample, so its deviation is its risk."""
    vertices = hull(points).vertices
    return WorstSet(1.0, float(source.polygon_probability(vertices)), vertices)


def convex(points: Floats, source: Distribution) -> WorstSet:
    """The hull, and its interior: nearly as likely, but without the points at its vertices."""
    shell = convex_hull(points, source)
    inner = WorstSet(1 - len(shell.outline) / len(points), shell.probability, shell.outline)
    return _worst(shell, inner, halfplanes(points, source))
