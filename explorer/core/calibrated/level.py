"""The set where a score is at most a threshold: its members, size and outline."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from explorer.core.calibrated.contour import Tracing
from explorer.core.calibrated.shapes import ShapeScore
from explorer.core.checks import InputError
from explorer.core.immutable import Immutable, read_only
from explorer.core.lazy import lazy
from explorer.core.plane import as_one_ring
from explorer.core.quantity import Basis, Quantity, probability
from explorer.core.types import Bools, Floats

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution

FINE_CELLS = 512
# About a pixel on the board, since a contour is far closer than its certified error.
COARSE_CELLS = 64
# Rows that tie with the threshold stay inside when another machine rounds differently.
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class LevelSet(Immutable):
    """Membership comes from the score, never from a polygon. `cells` sets the outline's grid."""

    score: ShapeScore
    threshold: float
    cells: int = FINE_CELLS

    @classmethod
    def through(cls, score: ShapeScore, value: float, cells: int = FINE_CELLS) -> "LevelSet":
        """The set that just holds the rows with this score."""
        return cls(score, value + _ROUNDING * (1 + value), cells)

    @property
    def dims(self) -> int:
        return len(self.score.coordinates.center)

    def accepts(self, rows: Floats) -> Bools:
        return self.score(rows) <= self.threshold

    def passes_through(self, rows: Floats) -> bool:
        """Whether just one row is on the edge, as the row that set the threshold is."""
        gaps = np.abs(self.score(rows) - self.threshold)
        return np.count_nonzero(gaps < 2 * _ROUNDING * (1 + self.threshold)) == 1

    @lazy
    def tracing(self) -> Tracing:
        """In the score's own coordinates."""
        if self.dims != 2:
            raise InputError(
                f"An outline and an area need 2 outputs, not {self.dims}. "
                "Membership and intervals work without them."
            )
        return self.score.traced(self.threshold, self.cells)

    @lazy
    def outline(self) -> tuple[Floats, ...]:
        return tuple(self._rings(self.tracing.best))

    def risk(self, distribution: "Distribution") -> Quantity:
        def missed(traced: BaseGeometry) -> float:
            return 1 - float(distribution.polygon_probability(as_one_ring(self._rings(traced))))

        traced = self.tracing
        high, best, low = map(missed, (traced.inner, traced.best, traced.outer))
        if traced.inner is traced.outer:
            return probability(best)
        return Quantity(best, Basis.CERTIFIED, max(best - low, high - best, 1e-9))

    def _rings(self, traced: BaseGeometry) -> list[Floats]:
        """Part of the tracing in the cloud's units: open rings, with holes running clockwise."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(traced)))
        undo = self.score.coordinates.undo
        return [read_only(undo(shapely.get_coordinates(ring)[:-1])) for ring in rings]

    @property
    def area(self) -> Quantity:
        area = self._area(self.tracing.inner, self.tracing.best, self.tracing.outer)
        return Quantity(area.value, Basis.EXACT) if self.score.closed_form else area

    @property
    def hull_area(self) -> Quantity:
        if self.score.closed_form:
            return self.area
        traced = self.tracing
        return self._area(*(part.convex_hull for part in (traced.inner, traced.best, traced.outer)))

    def _area(self, *nested: BaseGeometry) -> Quantity:
        low, best, high = (
            part.area * math.exp(self.score.coordinates.log_volume) for part in nested
        )
        return Quantity(best, Basis.CERTIFIED, max(best - low, high - best))

    @lazy
    def bounds(self) -> Floats:
        """[low, high] on each axis, which together hold the set."""
        low, high = self.score.reach(self.threshold)
        if self.dims == 2 and not self.score.closed_form:
            rim = np.vstack(self._rings(self.tracing.outer) or [low, high])
            low, high = np.maximum(low, rim.min(axis=0)), np.minimum(high, rim.max(axis=0))
        return np.array([low, high])
