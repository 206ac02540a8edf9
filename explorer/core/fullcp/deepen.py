"""Moving a cloud's points so that its region's deepest pocket gets deeper."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_points, check_integer
from explorer.core.fullcp import polar
from explorer.core.fullcp.convexity import hull_radii
from explorer.core.fullcp.fan import Fan
from explorer.core.fullcp.region import Region, fullcp
from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Progress, Seed, no_progress

MOST_DEEPENED = 200
STEPS = 600
_MOST_STEPS = 1_000_000
# Left alone, the search shrinks the region to a speck. So r_eq keeps this share of the picture.
VISIBLE = 0.12
_RESOLUTION, _RAYS = 1e-4, 400

Measure = Callable[[Fan], float]


def radial_gap(fan: Fan) -> float:
    """An estimate of the largest radial distance from the region to its hull, over r_eq."""
    return float((hull_radii(fan.angles, fan.radii) - fan.radii).max()) / fan.unit


@dataclass(frozen=True, eq=False)
class _Attempt:
    """A cloud with its gap, and the middle and width of a square that holds it and its region."""

    points: Floats
    gap: float
    middle: Floats
    width: float
    r_eq: float

    def merit(self, visible: float) -> float:
        return self.gap * min(self.r_eq / self.width / visible, 1) ** 2


def deepen(
    points: ArrayLike,
    k: int,
    power: float = 1.0,
    seed: Seed = 0,
    steps: int = STEPS,
    progress: Progress = no_progress,
) -> Region:
    """Move the points until their FullCP region is visibly nonconvex.

    This is a random hill climb: the gap it ends on is certified, but need not be the deepest.

    Parameters
    ----------
    points : the cloud to start from, 2 to 200 rows of (x, y). Small clouds go deepest.
    k : the votes needed, from 1 to one less than the number of points.
    power : the distance power, at least 1.
    seed : the same seed gives the same moves.
    steps : the moves to try, at a few milliseconds each.
    progress : called after each move with the share done.

    Returns
    -------
    The region of the moved cloud, which is its `points`. `convexity()` gives the gap and a witness.

    >>> region = deepen([(0, 0), (1, 0), (0, 1), (2, 2)], k=3, steps=200)
    >>> region.convexity().gap[0] > 0.12
    True
    """
    steps = check_integer(steps, "steps", 1, _MOST_STEPS)
    for done, moved in enumerate(islice(deepening(points, k, power, seed), steps), 1):
        best = moved
        progress(done / steps)
    return fullcp(best, k=k, power=power)


def deepening(
    points: ArrayLike,
    k: int,
    power: float,
    seed: Seed = 0,
    measure: Measure = radial_gap,
    visible: float = VISIBLE,
) -> Iterator[Floats]:
    """The best cloud after each move tried, without end. It stays where the first one was."""
    cloud, rng = as_points(points), random_stream(seed)
    if reason := why_not_deepened(len(cloud), k):
        raise InputError(reason)
    start = best = _attempt(cloud, k, power, measure)
    if not start.width:
        raise InputError("All the points are in one place. Move one of them first.")
    visible = min(visible, start.r_eq / start.width) or visible
    while True:
        tried = _attempt(_moved(best.points, rng), k, power, measure)
        # A tie is taken too, so that a convex region can wander until a pocket opens.
        if tried.r_eq and tried.merit(visible) >= best.merit(visible):
            scale = start.width / tried.width
            framed = start.middle + scale * (tried.points - tried.middle)
            best = _Attempt(framed, tried.gap, start.middle, start.width, scale * tried.r_eq)
        yield best.points


def why_not_deepened(m: int, k: int) -> str:
    """A sentence, or nothing where a cloud of m points can have a pocket at k votes."""
    if not 2 <= m <= MOST_DEEPENED:
        return f"Deepening takes 2 to {MOST_DEEPENED} points, not {m:,}."
    if not 0 < check_integer(k, "k", 0, m + 1) < m:
        return f"With k = {k} of {m} points, the region is convex wherever they are."
    return ""


def _attempt(points: Floats, k: int, power: float, measure: Measure) -> _Attempt:
    region = fullcp(points, k=k, power=power)
    fan, shown, gap, r_eq = region.convexity(_RESOLUTION, _RAYS).fan, points, 0.0, 0.0
    if fan is not None and fan.unit:
        outline = region.star_center + region.score.scale * polar.vertices(fan.angles, fan.radii)
        shown, gap, r_eq = np.vstack([points, outline]), measure(fan), region.score.scale * fan.unit
    low, high = shown.min(axis=0), shown.max(axis=0)
    return _Attempt(points, gap, (low + high) / 2, float((high - low).max()), r_eq)


def _moved(points: Floats, rng: np.random.Generator) -> Floats:
    """One random move, of a random size. Deep pockets need points that nearly coincide."""
    moved, (one, other) = points.copy(), rng.choice(len(points), 2, replace=False)
    size = points.std(axis=0).max() * 10 ** rng.uniform(-2, 0.3)
    match rng.choice(
        ["gather", "join", "stretch", "shake", "carry"], p=[0.1, 0.1, 0.15, 0.2, 0.45]
    ):
        case "gather":
            # The nearest few to one point go to it, and the rest to another.
            moved[:] = points[other]
            nearest = np.argsort(np.hypot(*(points - points[one]).T))
            moved[nearest[: rng.integers(1, len(points))]] = points[one]
        case "join":
            moved[one] = points[other] + size / 100 * rng.normal(size=2)
        case "stretch":
            moved[one] = points[other] + (points[one] - points[other]) * rng.lognormal()
        case "shake":
            moved += size / 2 * rng.normal(size=points.shape)
        case "carry":
            neighbours = np.hypot(*(points - points[one]).T) <= size * rng.random()
            moved[neighbours] += size * rng.normal(size=2)
    return moved
