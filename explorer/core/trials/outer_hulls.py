"""Convex hulls of large samples, from their outer points alone.

Each sample is drawn layer by layer, and is done once its hull holds the core: the points still
to come could change nothing. So the hulls have exactly the law of those of whole samples.
"""

import numpy as np

from explorer.core.trials.layers import Layers
from explorer.core.types import Bools, Floats, Ints

# The points expected in the first layer. Each later one doubles the points drawn.
_FIRST_LAYER = 60

# Many samples' points are held in one complex array, with `owners` giving each point's sample.
Points = np.ndarray


def outer_hulls(layers: Layers, n: int, runs: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """K and the anticlockwise ring (runs, v, 2) of each hull, padded with its last vertex."""
    going, undrawn = np.arange(runs), np.full(runs, n)
    points, owners = np.empty(0, dtype=complex), np.empty(0, dtype=np.intp)
    finished, start, end = [], 0.0, min(_FIRST_LAYER / n, 1.0)
    while len(going):
        counts = rng.binomial(undrawn[going], (end - start) / (1 - start))
        undrawn[going] -= counts
        fresh = layers.points(end - (end - start) * rng.random(counts.sum()), rng)
        points, owners = _vertices(
            np.concatenate([points, fresh[:, 0] + 1j * fresh[:, 1]]),
            np.concatenate([owners, np.repeat(going, counts)]),
        )
        going = _uncovered(points, owners, layers, end) if end < 1 else going[:0]
        done = ~np.isin(owners, going, kind="table")
        finished.append((points[done], owners[done]))
        points, owners, start, end = points[~done], owners[~done], end, min(2 * end, 1.0)
    return _padded(*map(np.concatenate, zip(*finished, strict=True)))


def _vertices(points: Points, owners: Ints) -> tuple[Points, Ints]:
    """Every sample's hull at once: sort around its mean, then drop dents until none is left."""
    counts = np.maximum(np.bincount(owners), 1)
    means = (np.bincount(owners, points.real) + 1j * np.bincount(owners, points.imag)) / counts
    order = np.argsort(8 * owners + np.angle(points - means[owners]))
    points, owners = points[order], owners[order]
    while not (convex := _turns_left(points, owners)).all():
        kept = np.flatnonzero(convex)
        points, owners = points[kept], owners[kept]
    return points, owners


def _edges(points: Points, owners: Ints) -> tuple[Points, Points]:
    """The edge that arrives at each vertex, and the one that leaves it."""
    firsts = np.flatnonzero(np.append(True, owners[1:] != owners[:-1]))
    lasts = np.append(firsts[1:], len(owners)) - 1
    arriving, leaving = np.empty((2, len(points)), dtype=complex)
    arriving[1:] = leaving[:-1] = points[1:] - points[:-1]
    arriving[firsts] = leaving[lasts] = points[firsts] - points[lasts]
    return arriving, leaving


def _turns_left(points: Points, owners: Ints) -> Bools:
    arriving, leaving = _edges(points, owners)
    return arriving.real * leaving.imag > arriving.imag * leaving.real


def _uncovered(points: Points, owners: Ints, layers: Layers, depth: float) -> Ints:
    """The samples with an edge that may cut the core."""
    edges = _edges(points, owners)[1]
    normals = np.column_stack([edges.imag, -edges.real])
    levels = edges.imag * points.real - edges.real * points.imag
    return np.flatnonzero(np.bincount(owners[levels < layers.core_reach(normals, depth)]))


def _padded(points: Points, owners: Ints) -> tuple[Ints, Floats]:
    sizes = np.bincount(owners)
    places = (np.cumsum(sizes) - sizes)[:, None] + np.minimum(
        range(sizes.max()), sizes[:, None] - 1
    )
    rings = points[np.argsort(owners, kind="stable")][places]
    return sizes, np.stack([rings.real, rings.imag], axis=-1)
