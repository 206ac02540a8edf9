"""The convex hull of a FullCP region, certified by the hulls of the region's two rings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely

from explorer.core.fit import Fit
from explorer.core.fullcp.enclosure import area_between, risk_between
from explorer.core.fullcp.region import Region
from explorer.core.hull import in_convex
from explorer.core.lazy import lazy
from explorer.core.plane import signed_area
from explorer.core.quantity import Quantity
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    from explorer.core.clouds import Distribution
    from explorer.core.rules import Rule


@dataclass(frozen=True, eq=False, repr=False)
class RegionHull(Fit):
    """It holds the region and the hull of the region's outline, which is the one that is drawn."""

    rule: "Rule"
    region: Region

    @property
    def points(self) -> Floats:
        return self.region.points

    @property
    def indices(self) -> Ints:
        return self.region.indices

    @property
    def size(self) -> int:
        return self.region.size

    @property
    def note(self) -> str:
        return self.region.note

    @property
    def is_cut_off(self) -> bool:
        return False

    @property
    def extent(self) -> Floats:
        return self.region.extent

    @property
    def marks(self) -> dict[str, Floats]:
        return {}

    @property
    def chains(self) -> dict[str, Floats]:
        return {} if self.outline is None else {"": self.outline}

    @lazy
    def outline(self) -> Floats | None:
        """None for the whole plane and the empty set."""
        return None if self.region.outline is None else _convex(self.region.outline)

    @lazy
    def _certified_rings(self) -> tuple[Floats, Floats]:
        return _convex(self.region.enclosure.inner_ring), _convex(self.region.enclosure.outer_ring)

    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        if self.outline is None:
            return self.region.accepts(rows, progress)
        accepted = in_convex(self.outline, rows)
        accepted[~accepted] = self.region.accepts(rows[~accepted], progress)
        return accepted

    def rings(self, box: Floats) -> list[Floats]:
        return self.region.rings(box) if self.outline is None else [self.outline]

    def true_risk(self, distribution: "Distribution") -> Quantity:
        if self.outline is None:
            return self.region.true_risk(distribution)
        return risk_between(*self._certified_rings, distribution)

    def area_in(self, box: Floats) -> Quantity:
        if self.outline is None or self.region.outline is None:
            return self.region.area_in(box)
        low, high = (abs(signed_area(ring)) for ring in self._certified_rings)
        pockets = abs(signed_area(self.outline)) - abs(signed_area(self.region.outline))
        return area_between(low, high, self.region.area + pockets)


def _convex(ring: Floats) -> Floats:
    """The vertices of a ring's convex hull, anticlockwise.

    Unlike `hull`, it takes rings that reach beyond the limit on a cloud's coordinates.
    """
    path = shapely.linestrings(ring.take(range(len(ring) + 1), axis=0, mode="wrap"))
    closed = shapely.get_coordinates(shapely.convex_hull(path))
    return closed[:0:-1] if len(closed) > 2 else closed
