"""How a region arises: single comparison sets, exits along a ray, the vote map, nested regions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.core.checks import InputError
from explorer.core.fullcp import polar
from explorer.core.fullcp.region import Region
from explorer.core.fullcp.score import blocks, planar_terms
from explorer.core.ranks import vote_rank
from explorer.core.types import Floats, Ints, Progress, no_progress

# Listing every voter takes O(m^2). Past this, a few stand for the rest.
MOST_LISTED = 2_000
MOST_MAPPED = 5_000
_FEW = 60
_SET_RAYS = 96
_MAX_STEPS = 60


@dataclass(frozen=True, eq=False)
class Ballot:
    """The vote on one candidate. `votes` counts every point, whether or not it is in `voters`."""

    candidate: Floats
    voters: Ints
    margins: Floats
    votes: int
    p_value: float
    accepted: bool


@dataclass(frozen=True, eq=False)
class Exits:
    """Where one ray leaves comparison sets, farthest first. `winner` is the place of the k-th
    farthest, or None where only some voters are listed."""

    direction: Floats
    voters: Ints
    radii: Floats
    winner: int | None
    radius: float


@dataclass(frozen=True, eq=False)
class VoteMap:
    """`votes[row, column]` is for the candidate (x[column], y[row])."""

    x: Floats
    y: Floats
    votes: Ints


def some_voters(count: int, most: int) -> Ints:
    return np.linspace(0, count - 1, min(count, most)).astype(np.intp)


def _listed_voters(count: int) -> Ints:
    return some_voters(count, count if count <= MOST_LISTED else _FEW)


def ballot(region: Region, candidate: Floats, progress: Progress = no_progress) -> Ballot:
    m = len(region.points)
    voters, votes = _listed_voters(m), int(region.votes(candidate, progress))
    margins = region.margins(candidate, voters)
    return Ballot(candidate, voters, margins, votes, (votes + 1) / (m + 1), votes >= region.k)


def component_exits(region: Region, voters: Ints, angles: Floats) -> Floats:
    """R_j(angle) for each pair, by Newton's method from outside; needs m >= 2 and power >= 1."""
    thresholds, score = region.thresholds, region.score
    center, power = thresholds.center, score.power
    thresholds.settle(np.unique(voters))
    limits, sites = thresholds.low[voters], score.columns[:, voters]
    radii = score.ball_radii(center, sites, limits)
    cos, sin, moving = np.cos(angles), np.sin(angles), np.arange(len(voters))
    for _ in range(_MAX_STEPS):
        x, y = center[0] + radii[moving] * cos[moving], center[1] + radii[moving] * sin[moving]
        total, slope_x, slope_y = score.tangents(x, y)
        dx, dy = x - sites[0, moving], y - sites[1, moving]
        own, weights = planar_terms(dx, dy, power)
        slopes = (slope_x - power * weights * dx) * cos[moving]
        slopes += (slope_y - power * weights * dy) * sin[moving]
        excess = total - own - limits[moving] - 1e-14 * total
        steps = np.clip(excess / np.maximum(slopes, 1e-100), 0, radii[moving])
        radii[moving] -= steps
        moving = moving[steps > 1e-9]
        if not len(moving):
            break
    return radii * score.scale


def ray_exits(region: Region, angle: float) -> Exits:
    """For a region with 1 <= k <= m."""
    voters = _listed_voters(len(region.points))
    radii = component_exits(region, voters, np.full(len(voters), angle))
    order = np.argsort(-radii, kind="stable")
    direction = np.array([np.cos(angle), np.sin(angle)])
    if len(voters) == len(region.points):
        return Exits(direction, order, radii[order], region.k - 1, radii[order[region.k - 1]])
    fan = region.enclosure.fan
    radius = polar.radii_at(fan.angles, fan.radii, np.array([angle]))[0] if fan else 0
    return Exits(direction, voters[order], radii[order], None, radius * region.score.scale)


def comparison_sets(region: Region, voters: Ints, progress: Progress = no_progress) -> Floats:
    """Outlines of shape (voters, vertices, 2)."""
    angles, radii = polar.even_angles(_SET_RAYS), np.empty((len(voters), _SET_RAYS))
    for rows in blocks(len(voters), len(region.points)):
        progress(rows.start / len(voters))
        pairs = np.repeat(voters[rows], _SET_RAYS), np.tile(angles, len(voters[rows]))
        radii[rows] = component_exits(region, *pairs).reshape(-1, _SET_RAYS)
    return polar.vertices(angles, radii) + region.star_center


def vote_map(region: Region, box: Floats, progress: Progress = no_progress) -> VoteMap:
    """Exact votes on a grid over the box, for any power."""
    m = len(region.points)
    if m > MOST_MAPPED:
        raise InputError(f"The vote map takes at most {MOST_MAPPED:,} points, not {m:,}.")
    side = int(np.clip(np.sqrt(1e7 / max(m, 1)), 70, 220)) | 1
    x, y = np.linspace(box[0], box[1], side).T
    return VoteMap(x, y, region.votes(np.stack(np.meshgrid(x, y), axis=-1), progress))


def nested_outlines(
    region: Region, levels: Iterable[float], progress: Progress = no_progress
) -> dict[float, Floats]:
    """The outline at each epsilon that gives a new, bounded region."""
    ranks = {vote_rank(len(region.points), level): level for level in sorted(levels, reverse=True)}
    outlines = {}
    for done, (k, level) in enumerate(reversed(ranks.items())):
        progress(done / len(ranks))
        if (outline := region.with_rank(k).outline) is not None:
            outlines[level] = outline
    return outlines
