"""Split conformal prediction as a rule: given its shaping points, it is an order statistic."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.assumptions import Source
from explorer.core.calibrated.level import COARSE_CELLS, FINE_CELLS, LevelSet
from explorer.core.calibrated.outputs import MAX_OUTPUTS, Output, residuals
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.calibrated.shapes import SHAPES, ShapeScore, shaped
from explorer.core.calibrated.split import check_split, split
from explorer.core.calibrated.target import FEWEST_SHAPING, MOST_SHAPING, Target
from explorer.core.checks import check_choice, check_integer, own_points
from explorer.core.fit import Fit
from explorer.core.plane import as_one_ring
from explorer.core.quantity import Basis
from explorer.core.risk.laws import MAX_SAMPLES, Law, beta_law
from explorer.core.rules.base import Rule
from explorer.core.rules.hull import Polygons, padded
from explorer.core.types import Floats, Ints

PROMISES = ("average", "confidence")


def calibrate(
    points: ArrayLike,
    shape: str = "auto",
    risk: float = 0.1,
    confidence: float | None = 0.95,
    seed: int = 0,
    *,
    prediction: ArrayLike | None = None,
    scale: ArrayLike | None = None,
) -> CalibratedRegion:
    """A small region that misses at most a share `risk` of new rows, by split conformal prediction.

    Two rows in five, and at most 1,000, shape a score. The k-th largest score of the other n is
    the threshold, so the risk follows Beta(k, n - k + 1) for i.i.d. rows from any continuous
    distribution, and ties only lower it.

    Parameters
    ----------
    points
        Residuals of shape (n, d), or true values if `prediction` is given. The model must not have
        been trained on these rows.
    shape
        "box", "ellipse", "neighbours" (which follows the data) or "auto", which takes the one that
        looks smallest on the shaping rows alone.
    risk
        The share of new rows that may fall outside.
    confidence
        The share of samples for which that holds. None promises it on average instead.
    seed
        Decides which rows shape the region. Trying seeds for a smaller region voids the promise.
    prediction, scale
        The model's predictions and its noise scales. The region is then one of
        (points - prediction) / scale.

    Returns
    -------
    CalibratedRegion
        With too few rows it is the whole space, and its `note` says how many are needed.

    Examples
    --------
    >>> import explorer
    >>> residuals = explorer.distribution("gaussian", correlation=0.9).sample(1, 500)
    >>> region = calibrate(residuals)
    >>> region.shape, region.size, region.contains([(1, 1), (1, -1)]).tolist()
    ('ellipse', 22, [True, False])
    """
    given = residuals(points, prediction, scale)
    cloud = own_points(given, dims=2 if given.shape == (0,) else None)
    check_integer(cloud.shape[1], "The number of outputs", 1, MAX_OUTPUTS)
    rule = Calibrated(shape=shape, split_seed=seed).aimed_at(Target(risk, confidence), len(cloud))
    names = (_column_names(table, cloud.shape[1]) for table in (points, prediction, scale))
    return replace(rule.region(cloud), outputs=tuple(map(Output, *names)), scaled=scale is not None)


def _column_names(table: object, dims: int) -> list[str]:
    names = [str(name) for name in getattr(table, "columns", ())]
    return names if len(names) == dims else [""] * dims


@dataclass(frozen=True)
class Calibrated(Rule):
    """`target` is what `rank` and `shaping` were set for, and `promise` is how `at_level` aims."""

    name = "calibrated"
    label = "Calibrated region"
    summary = "Some points shape a score. Accept up to the K-th largest score of the others."
    proper = False
    ranks_scores = True
    roles = "shape it", "calibrate it"
    risk_basis = Basis.APPROXIMATE

    rank: int = 1
    shaping: int = FEWEST_SHAPING
    shape: str = "auto"
    promise: str = "average"
    split_seed: int = 0
    skipped: tuple[int, ...] = field(default=(), repr=False)
    target: Target | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        check_integer(self.rank, "rank", 0, MAX_SAMPLES)
        check_integer(self.shaping, "shaping", FEWEST_SHAPING, MOST_SHAPING)
        check_choice(self.shape, "shape", SHAPES)
        check_choice(self.promise, "promise", PROMISES)
        check_split(self.split_seed, self.skipped)

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "target"}

    @property
    def fixed_size(self) -> int:
        return self.rank

    @property
    def largest_size(self) -> int:
        return self.rank

    @property
    def fewest_points(self) -> int:
        return self.shaping + max(self.rank, 1)

    @property
    def covers_sample(self) -> bool:
        return False

    def counted(self, n: int) -> int:
        return n - self.shaping if n > self.shaping else n

    def with_size(self, k: int) -> Rule:
        return replace(self, rank=k, target=None)

    def at_level(self, n: int, epsilon: float, confidence: float) -> Rule:
        # The scene's ε may be 0 or 1, and no threshold keeps the first or needs the second.
        risk = min(max(epsilon, Target.LEAST_RISK), 1 - Target.LEAST_RISK)
        return self.aimed_at(Target(risk, None if self.promise == "average" else confidence), n)

    def aimed_at(self, target: Target, n: int) -> Self:
        shaping = target.shaping(n)
        rank = target.rank(max(n - shaping, 0))
        promise = "average" if target.confidence is None else "confidence"
        return replace(self, rank=rank, shaping=shaping, promise=promise, target=target)

    def caveat(self, n: int) -> str:
        if self.rank and n >= self.fewest_points:
            return ""
        aim = f"missing {self.target}" if self.target else f"rank {max(self.rank, 1):,}"
        needed = self.target.rows_needed if self.target else self.fewest_points
        return f"The region is the whole space: {aim} needs {needed:,} rows, not {n:,}."

    def law(self, n: int, k: int, source: Source) -> Law | None:
        return beta_law(self.counted(n), k) if k == self.rank and not self.caveat(n) else None

    def effort(self, n: int) -> int:
        return 15 * n + 30_000

    def sizes(self, samples: Floats) -> Ints:
        return np.full(len(samples), 0 if self.caveat(samples.shape[1]) else self.rank)

    def batch(self, samples: Floats) -> tuple[Ints, Polygons]:
        check_integer(self.rank, "rank", 1, samples.shape[1] - self.shaping)
        regions = (self.region(sample, COARSE_CELLS) for sample in samples)
        return self.sizes(samples), padded([as_one_ring(fit.rings(fit.frame)) for fit in regions])

    def _fit(self, cloud: Floats) -> Fit:
        return self.region(cloud)

    def refit(self, points: Floats, earlier: Fit) -> Fit:
        assert isinstance(earlier, CalibratedRegion)
        alike = earlier.rule == self and earlier.points.shape == points.shape
        if alike and earlier.level and (points == earlier.points)[earlier.shaping].all():
            return self.region(points, COARSE_CELLS, earlier.level.score)
        return self.region(points, COARSE_CELLS)

    def region(
        self, cloud: Floats, cells: int = FINE_CELLS, score: ShapeScore | None = None
    ) -> CalibratedRegion:
        """The fit to checked rows of any dimension. `score` is its shape, if already known."""
        count, outputs = len(cloud), (Output(""),) * cloud.shape[1]
        if self.caveat(count):
            return CalibratedRegion(self, cloud, count, None, np.arange(0), np.arange(0), outputs)
        shaping, calibrating = split(count, self.shaping, self.split_seed, self.skipped)
        score = score or shaped(cloud[shaping], self.shape, self.rank / (len(calibrating) + 1))
        scores = score(cloud[calibrating])
        worst = np.argpartition(scores, -self.rank)[-self.rank :]
        level = LevelSet.through(score, float(scores[worst[0]]), cells)
        boundary = np.sort(calibrating[worst])
        return CalibratedRegion(self, cloud, count, level, shaping, boundary, outputs)
