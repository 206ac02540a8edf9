"""A fan of certified sectors, and its adaptive refinement under a ray budget."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.fullcp import polar
from explorer.core.fullcp.contest import Contest
from explorer.core.fullcp.rays import Probes, probe
from explorer.core.fullcp.sectors import sector_bounds
from explorer.core.lazy import lazy
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

FIRST_RAYS = 16
_MAX_ROUNDS = 24
_MAX_PIECES = 12
_THINNEST_SECTOR = 1e-10
# Rays times contenders, at most: only a vast cloud of near ties comes close.
_MAX_WORK = 50_000_000


@dataclass(frozen=True, eq=False)
class Fan:
    """In local units about the centre. `bounds` is as `sector_bounds` returns it."""

    contest: Contest
    probes: Probes
    bounds: Floats
    inset: float

    @classmethod
    def even(cls, contest: Contest, rays: int, inset: float, like: "Fan | None" = None) -> "Fan":
        """`like` is the fan of a similar region, and only gives Newton's method its start."""
        angles, guesses = polar.even_angles(rays), np.full(rays, contest.reach)
        if like is not None:
            units = like.contest.score.scale / contest.score.scale
            radii = units * polar.radii_at(like.angles, like.probes.radii, angles)
            guesses = np.clip(radii * (1 - inset), 1e-3 * contest.reach, contest.reach)
        probes = probe(contest, angles, guesses, inset, floor=1e-30)
        # Probes crowded at a centre on the boundary would give needle-shaped triangles.
        floor = inset * float(probes.radii.mean())
        if probes.radii.min() < floor:
            probes = probe(contest, angles, np.maximum(probes.radii, floor), inset, floor)
        return cls(contest, probes, sector_bounds(contest, probes, np.arange(rays)), inset)

    @property
    def angles(self) -> Floats:
        return self.probes.angles

    @lazy
    def inner(self) -> Floats:
        return np.minimum(self.bounds[0, 0], polar.preceding(self.bounds[0, 1]))

    @lazy
    def outer(self) -> Floats:
        return np.maximum(self.bounds[1, 0], polar.preceding(self.bounds[1, 1]))

    @lazy
    def radii(self) -> Floats:
        """The best estimate of the boundary on each ray."""
        return np.clip(self.probes.exits - self.probes.blur / 2, self.inner, self.outer)

    @lazy
    def gaps(self) -> Floats:
        """Each sector's own share of the width, before its neighbours add theirs."""
        return (self.bounds[1] - self.bounds[0]).max(axis=0)

    @lazy
    def area_bounds(self) -> tuple[float, float]:
        low, high = (polar.polygon_area(self.angles, side) for side in (self.inner, self.outer))
        return low, high

    @property
    def area(self) -> float:
        """The best estimate, with arcs in place of chords: exact for a disc."""
        low, high = self.area_bounds
        arcs = float((self.radii * polar.following(self.radii)) @ polar.spans(self.angles)) / 2
        return min(max(arcs, low), high)

    @lazy
    def unit(self) -> float:
        """A lower bound on r_eq."""
        return polar.equivalent_radius(self.area_bounds[0])

    def split(self, pieces: Ints) -> "Fan":
        """Cut each sector into so many equal ones."""
        probes, added = self.probes, pieces - 1
        parent = np.repeat(np.arange(len(pieces)), added)
        place = np.arange(len(parent)) + 1 - (np.cumsum(added) - added)[parent]
        share = place / pieces[parent]
        angles = probes.angles[parent] + share * polar.spans(probes.angles)[parent]
        guesses = (1 - share) * probes.radii[parent] + share * polar.following(probes.radii)[parent]
        floor = self.inset * max(self.unit, 1e-3 * float(probes.radii.mean()))
        fresh = probe(self.contest, angles, guesses, self.inset, floor)
        order = np.argsort(np.concatenate([probes.angles, angles]), kind="stable")
        probes = probes.merged(fresh, order)
        bounds = np.repeat(self.bounds, pieces, axis=-1)
        changed = np.flatnonzero(np.repeat(added, pieces))
        bounds[..., changed] = sector_bounds(self.contest, probes, changed)
        return replace(self, probes=probes, bounds=bounds)


def refined(
    fan: Fan, excess: Callable[[Fan], Floats], max_rays: int, progress: Progress = no_progress
) -> Fan:
    """Split sectors until `excess`, each one's gap over the gap it may have, is at most 1."""
    max_rays = min(max_rays, _MAX_WORK // fan.contest.size)
    for done in range(_MAX_ROUNDS):
        progress(1 - 0.7**done)
        room = max_rays - len(fan.angles)
        ratios = np.where(_improvable(fan), excess(fan), 0)
        if room <= 0 or ratios.max() <= 1:
            break
        fan = fan.split(_pieces(ratios, room))
    return fan


def to_width(fan: Fan, tol: float, max_rays: int, progress: Progress = no_progress) -> Fan:
    """Refine until the two polygons are within tol * r_eq of each other on every ray."""

    def excess(fan: Fan) -> Floats:
        allowed = tol * (fan.unit or float(fan.probes.radii.mean()))
        return _blamed(fan, polar.separations(fan.inner, fan.outer) / allowed)

    return refined(fan, excess, max_rays, progress)


def _improvable(fan: Fan) -> Bools:
    """Sectors whose gap is more than rounding, and whose pieces would span several floats."""
    probes, spans = fan.probes, polar.spans(fan.angles)
    blur = np.minimum(probes.blur, polar.following(probes.blur))
    breadth = spans * np.maximum(probes.radii, polar.following(probes.radii))
    roomy = (spans > _THINNEST_SECTOR) & (breadth > 4 * _MAX_PIECES * fan.contest.score.grain)
    return roomy & (fan.gaps > 2 * blur)


def _blamed(fan: Fan, ratios: Floats) -> Floats:
    """Pass each sector's excess to whichever of it and its neighbours have wide gaps."""
    gaps = np.maximum(fan.gaps, 1e-300)
    widest = np.maximum(gaps, np.maximum(polar.preceding(gaps), polar.following(gaps)))
    rate = np.where(ratios > 1, ratios / widest, 0)
    rates = np.maximum(rate, np.maximum(polar.preceding(rate), polar.following(rate)))
    return rates * gaps * 1.1


def _pieces(ratios: Floats, room: int) -> Ints:
    """A smooth sector's gap falls like the square of its angle. Short of rays, the worst go first,
    and some rays are held back for the corners that show up later."""
    added = np.where(ratios > 1, np.minimum(np.sqrt(1.1 * ratios), _MAX_PIECES - 1), 0)
    pieces = added.astype(np.intp)
    if pieces.sum() > room:
        pieces = np.ceil(pieces * (room / 2 / pieces.sum())).astype(np.intp)
        order = np.argsort(-ratios)
        pieces[order[np.cumsum(pieces[order]) > (room + 1) // 2]] = 0
    return pieces + 1
