"""Certificates on evenly spaced rays, beside an envelope from a Lipschitz constant.

The constant is this project's own and not either of Feng's; docs/certificate.md derives it.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.fullcp import polar
from explorer.core.fullcp.contest import contest
from explorer.core.fullcp.enclosure import Enclosure, from_fan
from explorer.core.fullcp.region import Region
from explorer.core.fullcp.score import blocks, distance_powers
from explorer.core.types import Floats, Progress, no_progress

# The constant needs exact thresholds, which are dear in a larger cloud.
MOST_FOR_LIPSCHITZ = 20_000
_NEWTON_STEPS = 12


@dataclass(frozen=True, eq=False)
class LipschitzEnvelope:
    """Two rings, and their largest radial distance over r_eq."""

    inner_ring: Floats
    outer_ring: Floats
    width: float


@dataclass(frozen=True, eq=False)
class Ladder:
    """Rows of (rays, width over r_eq) for each method."""

    even: Floats
    adaptive: Floats
    lipschitz: Floats


def even_enclosure(region: Region, rays: int) -> Enclosure:
    """For a star-shaped region."""
    return from_fan(region.fan(rays, tol=1 / rays**2), region.star_center)


def lipschitz_constant(region: Region) -> float | None:
    """A bound on the radius's slope in the angle, in the user's units; None where there is none.

    Each comparison that can decide the boundary holds a ball of radius a about the centre and
    lies in one of radius b, which limits its slope to b sqrt(b^2 - a^2) / a.
    """
    if len(region.points) > MOST_FOR_LIPSCHITZ:
        return None
    score, contenders = region.score, contest(region.thresholds, region.k, tol=0)
    sites, power = contenders.sites, score.power
    if sites is None or not contenders.depth.all():
        return None
    center = contenders.center[None]
    distances, own = (distance_powers(center, cloud, 1)[0] for cloud in (score.columns, sites))
    outer = score.ball_radii(contenders.center, sites, contenders.high)
    inner = outer.copy()
    for rows in blocks(len(inner), score.size):
        for _ in range(_NEWTON_STEPS):
            lengths, left_out = distances + inner[rows, None], own[rows] + inner[rows]
            rates = lengths ** (power - 1)
            excess = np.vecdot(rates, lengths) - left_out**power - contenders.low[rows]
            inner[rows] -= excess / (power * (rates.sum(axis=1) - left_out ** (power - 1)))
    if inner.min() <= 0:
        return None
    return float((outer * np.sqrt(outer**2 - inner**2) / inner).max()) * score.scale


def lipschitz_envelope(region: Region, even: Enclosure, constant: float) -> LipschitzEnvelope:
    """Cones of slope `constant` about the radii of an even fan."""
    assert even.fan is not None
    angles, radii = even.fan.angles, even.fan.radii * region.score.scale
    span, onward = angles[1], polar.following(radii)
    turns = np.linspace(0, span, max(2, 512 // len(angles)), endpoint=False)
    first, second = constant * turns, constant * (span - turns)
    low = np.maximum(np.maximum(radii[:, None] - first, onward[:, None] - second), 0)
    high = np.minimum(radii[:, None] + first, onward[:, None] + second)
    rings = (polar.vertices(angles[:, None] + turns, side).reshape(-1, 2) for side in (low, high))
    inner, outer = (ring + region.star_center for ring in rings)
    return LipschitzEnvelope(
        inner, outer, float(constant * span - np.abs(onward - radii).min()) / even.unit
    )


def width_ladder(region: Region, progress: Progress = no_progress) -> Ladder:
    """How the width falls as rays are added. A large cloud stops sooner."""
    steps = 8 if len(region.points) <= 5_000 else 5
    constant, even, adaptive, lipschitz = lipschitz_constant(region), [], [], []
    for step in range(steps):
        progress(step / steps)
        rays = 8 * 2**step
        fixed = even_enclosure(region, rays)
        even.append((rays, fixed.width))
        if constant is not None:
            lipschitz.append((rays, lipschitz_envelope(region, fixed, constant).width))
        if step >= 2:
            refined = replace(region, tol=16 / rays**2, max_rays=4 * rays)
            adaptive.append((refined.rays, refined.width))
    return Ladder(*(np.reshape(rows, (-1, 2)) for rows in (even, adaptive, lipschitz)))
