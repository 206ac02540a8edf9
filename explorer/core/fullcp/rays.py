"""One root a ray: Newton's method on the k-th largest exit, for all rays at once."""

from dataclasses import dataclass

import numpy as np

from explorer.core.fullcp.contest import Contest, kth_largest
from explorer.core.fullcp.score import blocks
from explorer.core.types import Floats, Ints

_MAX_STEPS = 40


@dataclass(frozen=True, eq=False)
class Probes:
    """A point just inside the boundary on each ray, with the tangent plane of F there.

    `exits` estimates the boundary; rounding and loose thresholds leave it in doubt by `blur`.
    """

    angles: Floats
    radii: Floats
    planes: Floats
    exits: Floats
    blur: Floats

    def merged(self, other: "Probes", order: Ints) -> "Probes":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Probes(*(np.concatenate(pair, axis=-1)[..., order] for pair in pairs))


def probe(contest: Contest, angles: Floats, guesses: Floats, inset: float, floor: float) -> Probes:
    """Move each guess to within `inset` of the boundary, relatively, but not below `floor`.

    A tangent of a convex G_j crosses d_j beyond the true exit, so the k-th largest crossing is
    never short of the boundary, and from there the steps fall monotonically on to it.
    """
    cos, sin = np.cos(angles), np.sin(angles)
    radii, exits, blur = np.empty((3, len(angles)))
    planes = np.empty((3, len(angles)))
    moving, trial = np.arange(len(angles)), guesses
    for _ in range(_MAX_STEPS):
        radii[moving] = trial
        planes[:, moving], far, near = _step(contest, cos[moving], sin[moving], trial)
        exits[moving], blur[moving] = far, far - near
        # Aim inside the doubt, unless it swallows much of the radius.
        target = np.maximum(near * (1 - inset) - (far - near) / 8, far / 2)
        target = np.maximum(target, np.maximum(trial * 1e-3, floor))
        unsettled = np.abs(target - trial) > 0.9 * inset * trial + (far - near) / 10
        moving, trial = moving[unsettled], target[unsettled]
        if not len(moving):
            break
    return Probes(angles, radii, planes, exits, blur)


def _step(contest: Contest, cos: Floats, sin: Floats, radii: Floats) -> tuple[Floats, ...]:
    """The tangent planes of F, and Newton's next radii for the high and the low thresholds."""
    x, y = contest.center[0] + radii * cos, contest.center[1] + radii * sin
    planes = contest.score.tangents(x, y)
    limits = np.array([contest.high, contest.low])[:, None]
    steps = np.empty((2, len(radii)))
    for rows in blocks(len(radii), contest.size):
        sides, slope_x, slope_y = contest.tangents(x[rows], y[rows], planes[:, rows])
        slopes = np.maximum(slope_x * cos[rows, None] + slope_y * sin[rows, None], 1e-100)
        steps[:, rows] = kth_largest((limits - sides) / slopes, contest.rank)
    far, near = np.clip(radii + steps, 0, contest.reach)
    return planes, far, near
