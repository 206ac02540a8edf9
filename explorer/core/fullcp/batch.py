"""Outlines of the regions of many small samples at once, for simulating their risk."""

import math

import numpy as np

from explorer.core.fullcp import polar
from explorer.core.fullcp.contest import kth_largest
from explorer.core.fullcp.score import blocks, planar_terms
from explorer.core.types import Floats

_RAYS = 32
_MAX_STEPS = 30
# Newton's next error is about the square of its last step.
_LAST_STEP = 3e-3


def outlines(samples: Floats, k: int, power: float = 1.5) -> Floats:
    """Rings (runs, v, 2) for samples (runs, m, 2), with m >= 2, 1 <= k <= m and power >= 1.

    They are estimates, not certificates: the radii of a few rays, interpolated smoothly and grown
    to make up for cutting arcs by chords. A ring's probability is within about 1e-3 at 20 points,
    and closer at more. A run costs O(m^2).
    """
    runs, m, _ = samples.shape
    centers, radii = np.empty((runs, 2)), np.empty((runs, _RAYS))
    for rows in blocks(runs, m * _RAYS):
        centers[rows], radii[rows] = _radii(samples[rows], polar.even_angles(_RAYS), k, power)
    # The risk's spread falls with m, so a larger sample needs shorter chords.
    angles = polar.even_angles(_RAYS * math.ceil(math.sqrt(m) / 5))
    waves = np.fft.rfft(radii, norm="forward")
    waves[:, -1] /= 1 if len(angles) == _RAYS else 2
    smooth = np.maximum(np.fft.irfft(waves, len(angles), norm="forward"), 0)
    growth = np.sqrt(angles[1] / np.sin(angles[1]))
    return centers[:, None] + polar.vertices(angles, growth * smooth)


def _radii(samples: Floats, angles: Floats, k: int, power: float) -> tuple[Floats, Floats]:
    m, means = samples.shape[1], samples.mean(axis=1, keepdims=True)
    sites = np.concatenate([samples, means], axis=1)
    x, y = (np.ascontiguousarray(sites[:, None, :, axis]) for axis in (0, 1))
    totals = np.empty(sites.shape[:2])
    for rows in blocks(m + 1, len(sites) * m):
        offsets_x, offsets_y = (axis.mT[:, rows] - axis[..., :m] for axis in (x, y))
        totals[:, rows] = planar_terms(offsets_x, offsets_y, power)[0].sum(axis=-1)
    # Any point where F is at most every d_j gets every vote.
    centers = sites[np.arange(len(sites)), totals.argmin(axis=1)]
    thresholds = totals[:, None, :m]
    x, y = x[..., :m] - centers[:, :1, None], y[..., :m] - centers[:, 1:, None]
    cos, sin = np.cos(angles)[:, None], np.sin(angles)[:, None]
    along, across = x * cos + y * sin, y * cos - x * sin
    reach = (kth_largest(thresholds, k) / (m - 1)) ** (1 / power)
    radii = np.repeat(reach, len(angles), axis=1)
    farthest = reach + 2 * np.hypot(x, y).max(axis=-1)
    for _ in range(_MAX_STEPS):
        offsets = radii[..., None] - along
        terms, slopes = planar_terms(offsets, across, power)
        slopes *= offsets
        slopes = np.maximum(slopes.sum(axis=-1, keepdims=True) - slopes, 1e-100)
        room = thresholds + terms - terms.sum(axis=-1, keepdims=True)
        previous, radii = radii, np.clip(radii + kth_largest(room / slopes, k) / power, 0, farthest)
        if (np.abs(radii - previous) <= _LAST_STEP * radii.max(axis=1, keepdims=True)).all():
            break
    return centers, radii
