"""FullCP in coordinates that a few other rows have made round.

The map is fixed without the voting rows, so the mean risk and all of the geometry carry over.
"""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.calibrated.coordinates import Coordinates, whitening
from explorer.core.checks import as_queries
from explorer.core.clouds.base import Affine, Distribution
from explorer.core.fit import Fit
from explorer.core.fullcp.region import Region
from explorer.core.plane import box_ring
from explorer.core.quantity import Quantity
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.rules import Rule

_FEWEST, _MOST = 4, 200
_FLATTEST = 1e-3


def whitening_rows(count: int) -> int:
    """How many rows are set aside: a tenth, or up to a quarter of a small cloud.

    >>> [whitening_rows(count) for count in (15, 16, 100, 500, 10_000)]
    [0, 4, 20, 50, 200]
    """
    wanted = min(max(count // 10, 20), count // 4, _MOST)
    return wanted if wanted >= _FEWEST else 0


def round_coordinates(rows: Floats) -> Coordinates:
    """A few rows may lie on a line by chance, and stretching across it would swamp the rest."""
    if not len(rows) or not np.ptp(rows, axis=0).all():
        return Coordinates(np.zeros(2), np.ones(2), np.eye(2))
    found = whitening(rows)
    return replace(found, turn=np.eye(2)) if np.linalg.cond(found.turn) > 1 / _FLATTEST else found


@dataclass(frozen=True, eq=False, repr=False)
class WhitenedRegion(Fit):
    """`inner` is the fit to the `voters`, in `coordinates` that the other rows gave."""

    rule: "Rule"
    points: Floats
    voters: Ints
    coordinates: Coordinates
    inner: Fit

    @property
    def indices(self) -> Ints:
        return self.voters[self.inner.indices]

    @property
    def size(self) -> int:
        return self.inner.size

    @property
    def note(self) -> str:
        return self.rule.caveat(self.count) or self.inner.note

    @property
    def is_cut_off(self) -> bool:
        return False

    @property
    def extent(self) -> Floats:
        return self.coordinates.undo(self.inner.extent)

    @property
    def marks(self) -> dict[str, Floats]:
        aside = {"Whitening points": np.delete(self.points, self.voters, axis=0)}
        return self._undone(self.inner.marks) | aside

    @property
    def chains(self) -> dict[str, Floats]:
        return self._undone(self.inner.chains)

    @property
    def details(self) -> dict[str, Any]:
        details = self.inner.details | {"voters": len(self.voters)}
        if details.get("center"):
            details["center"] = self.coordinates.undo(np.array(details["center"])).tolist()
        return details

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        return self.inner.accepts(self.coordinates.apply(rows), progress)

    def p_value(self, candidates: ArrayLike, progress: Progress = no_progress) -> Floats:
        assert isinstance(self.inner, Region)
        rows, shape = as_queries(candidates)
        return self.inner.p_value(self.coordinates.apply(rows), progress).reshape(shape)[()]

    def rings(self, box: Floats) -> list[Floats]:
        if self.area_in(box).value == math.inf:
            return [box_ring(*box)]
        return [self.coordinates.undo(ring) for ring in self.inner.rings(self.inner.frame)]

    def area_in(self, box: Floats) -> Quantity:
        area, unit = self.inner.area_in(self.inner.frame), math.exp(self.coordinates.log_volume)
        if area.value == math.inf:
            return area
        return area.times(unit)

    def true_risk(self, distribution: Distribution) -> Quantity:
        matrix = self.coordinates.turn / self.coordinates.scales
        shift = -matrix @ self.coordinates.center
        image = Affine(distribution, matrix, shift, independent=False, view=self.inner.frame)
        return self.inner.true_risk(image)

    def _undone(self, named: dict[str, Floats]) -> dict[str, Floats]:
        return {name: self.coordinates.undo(points) for name, points in named.items()}
