"""Which points matter most to each boundary."""

from dataclasses import dataclass, replace
from functools import singledispatch

import numpy as np
import shapely

from explorer.core.calibrated.level import LevelSet
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.checks import InputError
from explorer.core.fit import Fit
from explorer.core.front import Front, pareto
from explorer.core.fullcp import Region, Shape
from explorer.core.fullcp.region_hull import RegionHull
from explorer.core.fullcp.score import blocks, distance_powers
from explorer.core.fullcp.whitened import WhitenedRegion
from explorer.core.hull import Hull, hull
from explorer.core.plane import cross
from explorer.core.quantity import Basis
from explorer.core.types import Floats, Ints, Progress, no_progress

EDGE_PROBES = 200
# The most distances to spend on telling nearly tied voters apart.
_DISTANCE_BUDGET = 1e9
# In the units of Rule.effort.
_REFIT_BUDGET = 50_000_000


@dataclass(frozen=True, eq=False)
class Influence:
    """Rows of the cloud and their shares, largest first. Rows with no share are left out."""

    rows: Ints
    shares: Floats
    basis: Basis = Basis.EXACT


@singledispatch
def influence(fit: Fit, progress: Progress = no_progress) -> Influence:
    """The share of a fit's area that each boundary point accounts for, by refitting without it."""
    if fit.size * fit.rule.effort(len(fit.points)) > _REFIT_BUDGET:
        raise InputError(f"Refitting without each of {fit.size:,} points would take too long.")
    whole, lost = fit.area_in(fit.frame), np.zeros(fit.size)
    for place, row in enumerate(fit.indices):
        progress(place / fit.size)
        rest = fit.rule.fit(np.delete(fit.points, row, axis=0))
        lost[place] = whole.value - rest.area_in(fit.frame).value
    return _ranked(fit.indices, lost, whole.value, whole.basis)


def _ranked(rows: Ints, amounts: Floats, total: float, basis: Basis = Basis.EXACT) -> Influence:
    shares = amounts / total if total > 0 else np.zeros(len(rows))
    order = np.lexsort((rows, -shares))
    order = order[shares[order] > 1e-14]
    return Influence(rows[order], shares[order], basis)


def _rows_of(vertices: Floats, points: Floats, indices: Ints) -> Ints:
    """`indices` rearranged to match `vertices`, which are the same points in another order."""
    rows = np.empty_like(indices)
    rows[np.lexsort(vertices.T)] = indices[np.lexsort(points[indices].T)]
    return rows


@influence.register
def _of_front(front: Front, progress: Progress = no_progress) -> Influence:
    """The share of the staircase's area that is lost when one point is removed.

    Only the next front can show through the gap, so all corners together cost O(n log n).

    >>> cloud = [(1, 3), (2, 2), (3, 1), (2, 1.5), (0, 0)]
    >>> (6 * influence(pareto(cloud)).shares).tolist()
    [1.0, 1.0, 0.5]
    """
    points, reference = front.points, front.worst
    behind = pareto(np.delete(points, front.indices, axis=0), front.sense)
    (x, y), (behind_x, behind_y) = (
        np.maximum((layer.corners - reference) * front.signs, 0).T for layer in (front, behind)
    )
    ends = np.sort(np.concatenate([x, behind_x]))
    owner = np.searchsorted(x, ends)
    next_corner = np.append(y, 0)[owner + 1]
    floor = np.maximum(next_corner, np.append(behind_y, 0)[np.searchsorted(behind_x, ends)])
    lost = np.bincount(owner, np.diff(ends, prepend=0) * (y[owner] - floor), len(x)).astype(float)
    return _ranked(_rows_of(front.corners, points, front.indices), lost, front.area(reference))


@influence.register
def _of_hull(fit: Hull, progress: Progress = no_progress) -> Influence:
    """The share of the hull's area that is lost when one point is removed.

    A vertex gives up the ear that it forms with its neighbours, less what the next hull fills.
    """
    points = fit.points
    rows = _rows_of(fit.vertices, points, fit.indices)
    if fit.size < 3:
        return _ranked(rows, np.zeros(fit.size), 0)
    origin, span = fit.vertices.min(axis=0), np.ptp(fit.vertices, axis=0)
    tips = (fit.vertices - origin) / span
    inner = (hull(np.delete(points, fit.indices, axis=0)).vertices - origin) / span
    before, after = np.roll(tips, 1, axis=0), np.roll(tips, -1, axis=0)
    lost = cross(tips - before, after - before) / 2
    if len(inner):
        ears = shapely.linestrings(np.stack([before, tips, after], axis=1))
        ear, near = shapely.STRtree(shapely.points(inner)).query(ears)
        beyond = cross(inner[near] - before[ear], (after - before)[ear]) > 0
        filled, group = np.unique(ear[beyond], return_inverse=True)
        corners = np.vstack([inner[near[beyond]], before[filled], after[filled]])
        groups = np.concatenate([group, *[np.arange(len(filled))] * 2])
        order = np.argsort(groups, kind="stable")
        if len(filled):
            fillings = shapely.multipoints(corners[order], indices=groups[order])
            lost[filled] -= shapely.area(shapely.convex_hull(fillings))
    return _ranked(rows, lost, float(cross(tips, after).sum()) / 2)


@influence.register
def _of_calibrated(fit: CalibratedRegion, progress: Progress = no_progress) -> Influence:
    """Without any one boundary point, and at the same K, the threshold falls to the next score."""
    others = np.delete(fit.points, np.concatenate([fit.shaping, fit.indices]), axis=0)
    if fit.level is None or not len(others):
        return _ranked(np.arange(0), np.zeros(0), 0)
    lost = fit.area - LevelSet.through(fit.level.score, fit.level.score(others).max()).area.value
    return _ranked(fit.indices, np.full(fit.size, lost), fit.area, fit.rule.risk_basis)


@influence.register
def _of_whitened(fit: WhitenedRegion, progress: Progress = no_progress) -> Influence:
    found = influence(fit.inner, progress)
    return replace(found, rows=fit.voters[found.rows])


@influence.register
def _of_region_hull(fit: RegionHull, progress: Progress = no_progress) -> Influence:
    """FullCP's hull is placed by the same votes as the region itself."""
    return influence(fit.region, progress)


@influence.register
def _of_region(region: Region, progress: Progress = no_progress) -> Influence:
    """The share of the region's edge along which each point casts the deciding, k-th vote.

    Every point moves the region a little, but at any place just one vote tips the count.
    """
    if region.shape is not Shape.STAR or region.outline is None:
        return _ranked(np.arange(0), np.zeros(0), 0)
    edge = shapely.linearrings(region.outline)
    steps = (np.arange(EDGE_PROBES) + 0.5) / EDGE_PROBES
    spots = shapely.line_interpolate_point(edge, steps, normalized=True)
    probes = region.score.local(shapely.get_coordinates(spots))
    voters, surely_above = _contenders(region, probes, progress)
    distinct = len(np.unique(region.points[voters], axis=0))
    if distinct * len(region.points) > _DISTANCE_BUDGET:
        raise InputError(
            f"{distinct:,} points nearly tie for FullCP's deciding vote, so none stands out."
        )
    region.thresholds.settle(voters, progress)
    deciding = np.empty(EDGE_PROBES, dtype=np.intp)
    for part in blocks(EDGE_PROBES, len(voters)):
        terms = distance_powers(probes[part], region.score.columns[:, voters], region.power)
        ranking = np.argsort(-(terms + region.thresholds.low[voters]), axis=1, kind="stable")
        deciding[part] = ranking[:, region.k - 1 - surely_above]
    rows, counts = np.unique(voters[deciding], return_counts=True)
    return _ranked(rows, counts.astype(float), EDGE_PROBES, Basis.APPROXIMATE)


def _contenders(region: Region, probes: Floats, progress: Progress) -> tuple[Ints, int]:
    """The voters that may rank k-th at some probe, and how many others always rank above them."""
    score, bounds = region.score, region.thresholds
    rank = score.size - region.k
    always_above, always_below = np.ones((2, score.size), dtype=bool)
    for part in blocks(len(probes), score.size):
        # F(t) is the same for every voter, so d_j + |t - y_j|^power alone ranks their margins.
        terms = distance_powers(probes[part], score.columns, score.power)
        low, high = terms + bounds.low, terms + bounds.high
        always_above &= (low > np.partition(high, rank)[:, rank, None]).all(axis=0)
        always_below &= (high < np.partition(low, rank)[:, rank, None]).all(axis=0)
        progress(min(part.stop / len(probes), 1))
    return np.flatnonzero(~always_above & ~always_below), int(always_above.sum())
