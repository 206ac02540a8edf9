"""The certificate for one sector: chords from within, tangents from without.

Both bounds hold for any probes, converged or not. docs/certificate.md has the proofs.
"""

import numpy as np

from explorer.core.fullcp.contest import Contest, kth_largest
from explorer.core.fullcp.rays import Probes
from explorer.core.fullcp.score import blocks
from explorer.core.types import Floats, Ints

_UNBOUNDED = 1e30


def sector_bounds(contest: Contest, probes: Probes, sectors: Ints) -> Floats:
    """Radii of shape (inner or outer, first or second ray, sector) of two triangles at the centre.

    Sector i runs from ray i to the next. Its part of the region lies between the two triangles.
    """
    ends = np.array([sectors, (sectors + 1) % len(probes.angles)])
    radii, angles = probes.radii[ends], probes.angles[ends]
    x, y, planes = radii * np.cos(angles), radii * np.sin(angles), probes.planes[:, ends]
    shrink, grow = np.empty((2, len(sectors)))
    for rows in blocks(len(sectors), 2 * contest.size):
        dx, dy = x[:, rows], y[:, rows]
        tangents = contest.tangents(
            dx.ravel() + contest.center[0],
            dy.ravel() + contest.center[1],
            planes[:, :, rows].reshape(3, -1),
        )
        sides, slope_x, slope_y = (part.reshape(2, -1, contest.size) for part in tangents)
        dx, dy = dx[:, :, None], dy[:, :, None]
        own, other = slope_x * dx + slope_y * dy, slope_x * dx[::-1] + slope_y * dy[::-1]
        shrink[rows] = kth_largest(_chord_factors(contest, sides), contest.rank)
        grow[rows] = kth_largest(_tangent_factors(contest, sides, own, other), contest.rank)
    outer = radii * grow * (1 + contest.margin)
    # Where the tangents close nothing, fall back on the ball that holds the whole region.
    cover = contest.reach / np.abs(np.cos((angles[1] - angles[0]) / 2))
    outer = np.where(outer.max(axis=0) > cover, cover, outer)
    return np.array([radii * shrink * (1 - contest.margin), outer])


def _chord_factors(contest: Contest, sides: Floats) -> Floats:
    """How far the chord must shrink towards the centre for both its ends to lie in each set."""
    excess = sides.max(axis=0) - contest.low
    secants = contest.depth / (contest.depth + np.maximum(excess, 1e-200))
    return np.where(excess <= 0, 1, secants) * contest.central


def _tangent_factors(contest: Contest, sides: Floats, own: Floats, other: Floats) -> Floats:
    """How far the triangle must grow to cover each set's part of the sector.

    `own` and `other` are each probe's gradient times its own and the other probe's offset.
    Any mixture of the two tangent half-planes holds the set; one is parallel to the chord.
    """
    heights = np.maximum(contest.high - sides + own, 0)
    tilts = np.maximum(own - other, 1e-200)
    share = tilts[1] / (tilts[0] + tilts[1])
    rest = 1 - share
    mixed = _cover(
        share * heights[0] + rest * heights[1],
        np.minimum(share * own[0] + rest * other[1], share * other[0] + rest * own[1]),
    )
    return np.minimum(mixed, _cover(heights, np.minimum(own, other)).min(axis=0))


def _cover(heights: Floats, rises: Floats) -> Floats:
    return np.divide(heights, rises, out=np.full_like(heights, _UNBOUNDED), where=rises > 1e-200)
