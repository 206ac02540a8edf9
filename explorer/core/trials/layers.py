"""A distribution as nested layers, so that a sample can be drawn from the outside in.

A point's depth is the mass that lies farther out than it does, so depth is uniform on (0, 1].
The core at a depth is all that lies deeper.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.clouds.base import Affine
from explorer.core.clouds.errors import Exponential
from explorer.core.clouds.mixture import Mixture
from explorer.core.clouds.radial import Radial
from explorer.core.clouds.uniform import Square, Triangle
from explorer.core.types import Floats

_COVERING_BOXES = 24
_NEWTON_STEPS = 4


class Layers(Protocol):
    def points(self, depths: Floats, rng: np.random.Generator) -> Floats:
        """A random point at each depth."""

    def core_reach(self, normals: Floats, depth: float) -> Floats:
        """For each normal, a bound on normal . z over the core."""


def layers_of(distribution: Distribution) -> Layers | None:
    """None for a distribution whose samples must be drawn whole."""
    match distribution:
        case Affine():
            base = layers_of(distribution.base)
            return base and _Mapped(base, distribution.matrix, distribution.shift)
        case Radial():
            return _Rings(distribution, distribution.radius, np.zeros(2))
        case Mixture():
            return _Rings(distribution, distribution.part.radius, distribution.offset)
        case Square() | Exponential():
            return _Hyperbolas(distribution.from_uniforms)
        case Triangle():
            return _Hyperbolas(_triangle_from_square)
    return None


@dataclass(frozen=True, eq=False)
class _Mapped:
    base: Layers
    matrix: Floats
    shift: Floats

    def points(self, depths: Floats, rng: np.random.Generator) -> Floats:
        return self.base.points(depths, rng) @ self.matrix.T + self.shift

    def core_reach(self, normals: Floats, depth: float) -> Floats:
        return self.base.core_reach(normals @ self.matrix, depth) + normals @ self.shift


@dataclass(frozen=True, eq=False)
class _Rings:
    """Circles about `offset` and its opposite. A point's first uniform number sets its radius."""

    distribution: Distribution
    radius: Callable[[Floats], Floats]
    offset: Floats

    def points(self, depths: Floats, rng: np.random.Generator) -> Floats:
        others = rng.random((len(depths), self.distribution.uniforms - 1))
        return self.distribution.from_uniforms(np.column_stack([1 - depths, others]))

    def core_reach(self, normals: Floats, depth: float) -> Floats:
        radius = self.radius(np.array(1 - depth))
        return radius * np.hypot(*normals.T) + np.abs(normals @ self.offset)


@dataclass(frozen=True, eq=False)
class _Hyperbolas:
    """An image of the unit square in which upright boxes stay convex quadrilaterals.

    A point lies exp(-a) / 2 and exp(-b) / 2 from its nearest sides, for two unit exponentials a
    and b. Layers are the levels of a + b, which hug the sides and leave the corners, as hulls do.
    """

    from_square: Callable[[Floats], Floats]

    def points(self, depths: Floats, rng: np.random.Generator) -> Floats:
        share = rng.random(len(depths))
        exponents = _level(depths)[:, None] * np.column_stack([share, 1 - share])
        return self._placed(exponents, rng.integers(2, size=exponents.shape, dtype=bool))

    def core_reach(self, normals: Floats, depth: float) -> Floats:
        steps = np.linspace(0, _level(np.array(depth)), _COVERING_BOXES + 1)[1:]
        quadrants = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], dtype=bool)[:, None]
        corners = self._placed(np.column_stack([steps, steps[::-1]]), quadrants)
        return (corners.reshape(-1, 2) @ normals.T).max(axis=0)

    def _placed(self, exponents: Floats, upper: np.ndarray) -> Floats:
        gaps = np.exp(-exponents) / 2
        return self.from_square(np.where(upper, 1 - gaps, gaps))


def _level(depths: Floats) -> Floats:
    """The x that a + b exceeds with chance `depths`: Newton's method on x - log(1 + x), from above.

    Twenty times as fast as the inverse of the incomplete gamma function.
    """
    target = 1e-20 - np.log(depths)
    level = target + np.sqrt(2 * target)
    for _ in range(_NEWTON_STEPS):
        level = level - (level - np.log1p(level) - target) * (1 + 1 / level)
    return level


def _triangle_from_square(uniforms: Floats) -> Floats:
    size, share = np.sqrt(uniforms[..., 0]), uniforms[..., 1]
    return np.stack([size * share, size * (1 - share)], axis=-1)
