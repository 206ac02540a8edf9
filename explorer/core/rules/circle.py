"""The smallest circle around the sample."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.plane import cross, dot, unit_circle
from explorer.core.rules.shapes import AcceptedSet, BatchedRule, marked, picked
from explorer.core.types import Bools, Floats, Ints

_MAX_ROUNDS = 100
# With the newcomer as point 3, the next support is one of these; pairs come first, to win ties.
_SUPPORTS = np.array([(3, 0, 0), (3, 1, 1), (3, 2, 2), (3, 0, 1), (3, 0, 2), (3, 1, 2)])


@dataclass(frozen=True, eq=False)
class Disc(AcceptedSet):
    """The centre is `anchor + offset`, kept apart so that a far-off cloud loses no digits."""

    anchor: Floats
    offset: Floats
    radius: Floats

    def contains(self, rows: Floats) -> Bools:
        return np.hypot(*(rows - self.anchor - self.offset).T) <= self.radius * (1 + 1e-14)

    def probability(self, distribution: Distribution) -> Floats:
        return distribution.disc_probability(self.anchor + self.offset, self.radius)

    def area(self, box: Floats) -> float:
        return float(np.pi * self.radius**2)

    def ring(self, box: Floats) -> Floats:
        return self.anchor + self.offset + self.radius * unit_circle(180)


def _smallest_of_four(points: Floats) -> tuple[Ints, Floats]:
    """The support and centre of the smallest circle on (runs, 4, 2) points, the last on its rim."""
    spokes = points - points[:, 3:]
    a, b = spokes[:, _SUPPORTS[3:, 1]], spokes[:, _SUPPORTS[3:, 2]]
    with np.errstate(all="ignore"):
        turned = (dot(a, a)[..., None] * b - dot(b, b)[..., None] * a)[..., ::-1] * (1, -1)
        centers = np.hstack([spokes[:, :3] / 2, turned / (2 * cross(a, b))[..., None]])
        gaps = spokes[:, None] - centers[:, :, None]
        squares = dot(gaps, gaps).max(axis=-1)
    squares[:, 3:] *= 1 + 1e-14
    best = np.where(np.isfinite(squares), squares, np.inf).argmin(axis=1)
    return _SUPPORTS[best], picked(centers, best) + points[:, 3]


@dataclass(frozen=True)
class SmallestCircle(BatchedRule):
    name = "circle"
    label = "Smallest circle"
    summary = "Accept the smallest disc that holds the sample."
    is_example = True
    dimension = 3
    measures_distance = True

    @property
    def largest_size(self) -> int:
        return 3

    @property
    def smallest_size(self) -> int:
        return 2

    def effort(self, n: int) -> int:
        return 3 * n + 1_000

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        """Elzinga and Hearn's method: bring in the farthest point until none is outside."""
        local = samples - samples[:, :1]
        unit = np.maximum(np.abs(local).max(axis=(1, 2)), 1e-300)
        local /= unit[:, None, None]
        support = np.zeros((len(samples), 3), dtype=np.intp)
        centers, runs = np.zeros((len(samples), 2)), np.arange(len(samples))
        for _ in range(_MAX_ROUNDS):
            gaps = local[runs] - centers[runs, None]
            squares = dot(gaps, gaps)
            farthest = squares.argmax(axis=1)
            outside = picked(squares, farthest) > picked(squares, support[runs, 0]) * (1 + 1e-12)
            runs = runs[outside]
            if not len(runs):
                break
            four = np.column_stack([support[runs], farthest[outside]])
            kept, centers[runs] = _smallest_of_four(local[runs[:, None], four])
            support[runs] = picked(four, kept)
        offsets = centers * unit[:, None]
        gaps = (samples - samples[:, :1] - offsets[:, None]) / unit[:, None, None]
        radii = np.sqrt(dot(gaps, gaps).max(axis=1)) * unit
        return marked(samples, support), Disc(samples[:, 0], offsets, radii)
