"""The public face of a calibrated region."""

import math
from dataclasses import dataclass, replace
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.calibrated.level import FINE_CELLS, LevelSet
from explorer.core.calibrated.outputs import Output, matching, noise_scales, residuals
from explorer.core.calibrated.shapes import SHAPES, shaped
from explorer.core.calibrated.split import split
from explorer.core.calibrated.target import Target
from explorer.core.checks import (
    MAX_SEED,
    InputError,
    as_floats,
    as_points,
    as_queries,
    check_choice,
    check_integer,
)
from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Bools, Floats, Ints

MAX_OUTPUTS = 50


def calibrate(
    points: ArrayLike,
    shape: str = "auto",
    risk: float = 0.1,
    confidence: float | None = 0.95,
    seed: int = 0,
    *,
    prediction: ArrayLike | None = None,
    scale: ArrayLike | None = None,
) -> "CalibratedRegion":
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
    cloud = as_points(given, dims=2 if given.shape == (0,) else None)
    check_integer(cloud.shape[1], "The number of outputs", 1, MAX_OUTPUTS)
    check_choice(shape, "shape", SHAPES)
    seed = check_integer(seed, "seed", 0, MAX_SEED)
    region = calibrated(cloud, shape, Target(risk, confidence), seed)
    names = (_column_names(table, cloud.shape[1]) for table in (points, prediction, scale))
    return replace(region, outputs=tuple(map(Output, *names)), scaled=scale is not None)


def _column_names(table: object, dims: int) -> list[str]:
    names = [str(name) for name in getattr(table, "columns", ())]
    return names if len(names) == dims else [""] * dims


def calibrated(
    cloud: Floats,
    shape: str,
    target: Target,
    seed: int,
    names: Ints | None = None,
    cells: int = FINE_CELLS,
) -> "CalibratedRegion":
    """`calibrate` for checked arguments. `names` are the rows' lasting numbers."""
    shaping, calibrating = split(len(cloud), target.shaping(len(cloud)), seed, names)
    level, rank = None, target.rank(len(calibrating)) if len(shaping) else 0
    if rank:
        score = shaped(cloud[shaping], shape, target.risk)
        level = LevelSet.through(
            score, np.partition(score(cloud[calibrating]), -rank)[-rank], cells
        )
    outputs = (Output(""),) * cloud.shape[1]
    return CalibratedRegion(level, target, rank, len(shaping), len(calibrating), seed, outputs)


@dataclass(frozen=True, eq=False)
class CalibratedRegion:
    """Made by `calibrate` and `read_region`. Without a `level` it is the whole space."""

    level: LevelSet | None
    target: Target
    size: int
    shaping: int
    calibrating: int
    seed: int
    outputs: tuple[Output, ...]
    scaled: bool = False

    @property
    def shape(self) -> str:
        return self.level.score.name if self.level else "whole space"

    @property
    def note(self) -> str:
        if self.level:
            return ""
        return (
            f"The region is the whole space: missing {self.target} needs "
            f"{self.target.rows_needed:,} rows, not {self.calibrating:,}."
        )

    @property
    def area(self) -> float:
        return self.measured.value

    @property
    def measured(self) -> Quantity:
        return self.level.area if self.level else Quantity(math.inf, Basis.EXACT)

    def contains(
        self,
        candidates: ArrayLike,
        *,
        prediction: ArrayLike | None = None,
        scale: ArrayLike | None = None,
    ) -> Bools:
        """Whether each residual is inside, or each true value if `prediction` is given."""
        self._check_scale(scale)
        rows, shape = as_queries(residuals(candidates, prediction, scale), len(self.outputs))
        inside = self.level.accepts(rows) if self.level else np.ones(len(rows), dtype=bool)
        return inside.reshape(shape)[()]

    def intervals(
        self, prediction: ArrayLike | None = None, scale: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """The lowest and highest value of each output in the region round each prediction.

        They hold the region, so they keep its promise for all outputs at once. Without a
        prediction they are limits on the residuals.
        """
        self._check_scale(scale)
        dims = len(self.outputs)
        middle = np.zeros(dims) if prediction is None else as_floats(prediction, "prediction")
        as_queries(matching(middle, "prediction", middle.shape), dims)
        widths = 1.0 if scale is None else noise_scales(scale, middle.shape)
        low, high = self.level.bounds if self.level else np.outer([-np.inf, np.inf], np.ones(dims))
        return middle + widths * low, middle + widths * high

    def _check_scale(self, scale: ArrayLike | None) -> None:
        if self.scaled and scale is None:
            raise InputError("This region was calibrated with noise scales, so it needs scale=.")
        if scale is not None and not self.scaled:
            raise InputError("This region was calibrated without noise scales, so it takes none.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write a JSON file for `read_region`. A "neighbours" region holds its shaping rows."""
        from explorer.core.calibrated.file import write_region

        write_region(self, path)
