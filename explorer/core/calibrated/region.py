"""The public face of a calibrated region."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.assumptions import Assumptions
from explorer.core.calibrated.level import LevelSet
from explorer.core.calibrated.outputs import Output, matching, noise_scales, residuals
from explorer.core.checks import InputError, as_floats, as_queries
from explorer.core.fit import Fit
from explorer.core.plane import box_ring
from explorer.core.quantity import Basis, Quantity, counted, rounded
from explorer.core.risk.statement import Certificate
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution
    from explorer.core.rules.calibrated import Calibrated


@dataclass(frozen=True, eq=False, repr=False)
class CalibratedRegion(Fit):
    """Made by `calibrate` and `read_region`. Without a `level` it is the whole space.

    `shaping` are the rows that shaped it, and `indices` the k other rows with the largest scores.
    A region from a file knows its number of `rows`, but has no points.
    """

    rule: "Calibrated"
    points: Floats
    rows: int
    level: LevelSet | None
    shaping: Ints
    indices: Ints
    outputs: tuple[Output, ...]
    scaled: bool = False

    @property
    def count(self) -> int:
        return self.rows

    @property
    def size(self) -> int:
        """K, the rank of the threshold among the calibrating rows, which is fixed in advance."""
        return self.rule.rank if self.level else 0

    @property
    def shape(self) -> str:
        return self.level.score.name if self.level else "whole space"

    @property
    def note(self) -> str:
        return self.rule.caveat(self.rows)

    @property
    def area(self) -> float:
        return self.area_in(self.frame).value

    @property
    def area_error(self) -> float:
        """A certified limit on the error of `area`."""
        return self.area_in(self.frame).error or 0.0

    def guarantee(
        self, confidence: float | None = None, *known: Any, **more_known: Any
    ) -> Certificate:
        """The promise that was asked for, or else the limit on the risk at this confidence."""
        if confidence is None and self.rule.target and self.rule.target.confidence is None:
            return self.case(0.95, Assumptions()).certificate("mean")
        if confidence is None:
            confidence = (self.rule.target and self.rule.target.confidence) or 0.95
        return super().guarantee(confidence, *known, **more_known)

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        return self.level.accepts(rows) if self.level else np.ones(len(rows), dtype=bool)

    def contains(
        self,
        candidates: ArrayLike,
        progress: Progress = no_progress,
        *,
        prediction: ArrayLike | None = None,
        scale: ArrayLike | None = None,
    ) -> Bools:
        """Whether each residual is inside, or each true value if `prediction` is given."""
        self._check_scale(scale)
        return super().contains(residuals(candidates, prediction, scale), progress)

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

    @property
    def limits(self) -> list[tuple[str, str, str]]:
        """Each residual's name with its lowest and highest value, rounded outward."""
        assert self.level is not None
        found = []
        for output, low, high in zip(self.outputs, *self.level.bounds, strict=True):
            # Enough digits to tell the two ends apart, when both are far from 0.
            digits = 3 + int(np.log10(np.clip(abs(low) / ((high - low) or 1), 1, 1e9)))
            ends = rounded(low, digits, ROUND_FLOOR), rounded(high, digits, ROUND_CEILING)
            found.append((output.formula, *ends))
        return found

    def _check_scale(self, scale: ArrayLike | None) -> None:
        if self.scaled and scale is None:
            raise InputError("This region was calibrated with noise scales, so it needs scale=.")
        if scale is not None and not self.scaled:
            raise InputError("This region was calibrated without noise scales, so it takes none.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write a JSON file for `read_region`. A "neighbours" region holds its shaping rows."""
        from explorer.core.calibrated.file import write_region

        write_region(self, path)

    def rings(self, box: Floats) -> list[Floats]:
        return list(self.level.outline) if self.level else [box_ring(*box)]

    def area_in(self, box: Floats) -> Quantity:
        return self.level.area if self.level else Quantity(math.inf, Basis.EXACT)

    def true_risk(self, distribution: "Distribution") -> Quantity:
        return self.level.risk(distribution) if self.level else Quantity(0.0, Basis.EXACT)

    @property
    def is_cut_off(self) -> bool:
        return False

    @property
    def extent(self) -> Floats:
        return super().extent if self.level else self.points[:0]

    @property
    def chains(self) -> dict[str, Floats]:
        return super().chains if self.level else {}

    @property
    def marks(self) -> dict[str, Floats]:
        roles = {"Boundary points": self.indices, "Shaping points": self.shaping}
        return {name: self.points[rows] for name, rows in roles.items() if len(rows)}

    @property
    def details(self) -> dict[str, Any]:
        return {"chosen_shape": self.shape, "unbounded": self.level is None}

    def __repr__(self) -> str:
        found = f"{self.shape}, K = {self.size:,}" if self.level else self.note
        return f"<{self.rule.label} of {counted(self.rows, 'point')}: {found}>"
