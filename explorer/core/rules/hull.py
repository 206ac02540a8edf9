"""The convex hull rule, whose boundary is the strict vertices."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import Family, Source
from explorer.core.clouds import Distribution
from explorer.core.hull import ROUNDING, Hull, hull
from explorer.core.risk.chains.hull import HULL_ERROR, frame_of, hull_chance, hull_law
from explorer.core.risk.laws import Law
from explorer.core.risk.mixtures import mixed_law
from explorer.core.rules.base import Rule
from explorer.core.rules.shapes import THIN_FROM, Stacked, picked, thinned
from explorer.core.types import Bools, Floats, Ints

# Above this many points, filtering each sample's interior beats wrapping the whole batch.
_WRAP_LIMIT = 4_000


@dataclass(frozen=True, eq=False)
class Polygons(Stacked):
    """(runs, v, 2) rings, padded by repeating vertices."""

    vertices: Floats

    def probability(self, distribution: Distribution) -> Floats:
        following = np.roll(self.vertices, -1, axis=1)
        real = (self.vertices != following).any(axis=-1)
        masses = distribution.edge_mass(self.vertices[real], following[real])
        return np.minimum(np.abs(np.bincount(np.nonzero(real)[0], masses, len(real))), 1)


def padded(rings: list[Floats]) -> Polygons:
    places = np.arange(max(map(len, rings)))
    return Polygons(np.array([ring.take(places, axis=0, mode="clip") for ring in rings]))


def _outer_points(x: Floats, y: Floats) -> Floats:
    """Without the points that have one of the four diagonal extremes in each quadrant."""
    rising, falling = x + y, x - y
    extremes = np.column_stack(
        [
            rising.argmin(axis=1),
            falling.argmax(axis=1),
            rising.argmax(axis=1),
            falling.argmin(axis=1),
        ]
    )
    across, up = picked(x, extremes).T[..., None], picked(y, extremes).T[..., None]
    keep = (x <= across[[0, 3]].max(axis=0)) | (x >= across[[1, 2]].min(axis=0))
    keep |= (y <= up[[0, 1]].max(axis=0)) | (y >= up[[2, 3]].min(axis=0))
    return thinned(x, y, keep, (across[0, :, 0], up[0, :, 0]))


def _upper_chain(x: Floats, y: Floats) -> Ints:
    """Gift wrapping of every sample at once, from its top left point; padded with the last."""
    leftmost = x == picked(x, x.argmin(axis=1))[:, None]
    chain, goal = [np.where(leftmost, y, -np.inf).argmax(axis=1)], x.max(axis=1)
    runs = np.arange(len(x))
    # Every step moves strictly right, so the loop ends even when points tie.
    while (going := picked(x, chain[-1][runs]) < goal[runs]).any():
        if 2 * np.count_nonzero(going) < len(runs):
            runs, x, y, going = runs[going], x[going], y[going], going[going]
        here = chain[-1][runs]
        run = x - picked(x, here)[:, None]
        with np.errstate(all="ignore"):
            slopes = (y - picked(y, here)[:, None]) / run
        chain.append(chain[-1].copy())
        chain[-1][runs[going]] = np.where(run > 0, slopes, -np.inf).argmax(axis=1)[going]
    return np.column_stack(chain)


def _nearly_straight(x: Floats, y: Floats, distinct: Bools, sizes: Ints) -> Ints:
    """The rings (runs, v) with a turn so slight that it may be a point along an edge."""
    places, ends = np.flatnonzero(distinct), np.cumsum(sizes)
    following = np.arange(1, len(places) + 1)
    following[ends[sizes > 0] - 1] -= sizes[sizes > 0]
    dx, dy = (axis.take(following) - axis for axis in (x.take(places), y.take(places)))
    turns = np.abs(dx * dy.take(following) - dy * dx.take(following))
    # Generous, since `hull` then decides. The whole batch's extent rules out most rings at once.
    slack = 16 * ROUNDING
    slight = np.flatnonzero(turns <= slack * np.abs(x).max() * np.abs(y).max())
    runs = places[slight] // x.shape[1]
    own = np.abs(x[runs]).max(axis=1) * np.abs(y[runs]).max(axis=1)
    return np.unique(runs[turns[slight] <= slack * own])


@dataclass(frozen=True)
class ConvexHull(Rule):
    name = "hull"
    label = "Convex hull"
    summary = "Accept everything inside a rubber band stretched around the sample."
    noun = "hull"
    size_unit = "corner"

    @property
    def smallest_size(self) -> int:
        return 3

    def effort(self, n: int) -> int:
        return 2 * n + 30

    def law(self, n: int, k: int, source: Source) -> Law | None:
        return hull_law(source, n, k)

    def overall_law(self, n: int, source: Source) -> Law | None:
        return None if isinstance(source, Family) else mixed_law(self, source, n)

    def profile(self, n: int, k: int, source: Source) -> float | None:
        return hull_chance(source, n, k)

    def law_error(self, source: Source) -> float:
        return HULL_ERROR if frame_of(source) else 0.0

    def _fit(self, cloud: Floats) -> Hull:
        return hull(cloud)

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        if samples.shape[1] > _WRAP_LIMIT:
            rings = [hull(sample).vertices for sample in samples]
            return np.array([len(ring) for ring in rings]), padded(rings)
        x, y = samples[..., 0].copy(), samples[..., 1].copy()
        if x.shape[1] >= THIN_FROM:
            x, y = _outer_points(x, y)
        ring = np.hstack([_upper_chain(x, y), _upper_chain(-x, -y)])
        distinct = ring != np.roll(ring, 1, axis=1)
        x, y = picked(x, ring), picked(y, ring)
        sizes = np.count_nonzero(distinct, axis=1)
        for run in _nearly_straight(x, y, distinct, sizes):
            sizes[run] = hull(samples[run]).size
        return np.maximum(sizes, 1), Polygons(np.stack([x, y], axis=-1))
