"""A scene's four boundaries and what can be said of each, for pages, reports and the CLI alike.

Everything is computed on first use, so a hidden overlay costs nothing.
"""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from explorer.core.front import Front, pareto
from explorer.core.fullcp import Region, fullcp
from explorer.core.hull import Hull, hull
from explorer.core.lazy import lazy
from explorer.core.plane import cross
from explorer.core.quantity import Basis, Quantity, bracketed
from explorer.core.risk.certificates import fullcp_certificate, headline
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule, make_rule
from explorer.core.rules.hull import Shell, padded
from explorer.core.rules.pareto import Staircase
from explorer.core.types import Floats
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS

TOLERANCE = 1e-3
# Still under a pixel on the board, with a third of the rays.
DRAG_TOLERANCE = 1e-2


@dataclass(frozen=True)
class Overlay:
    """One boundary in numbers. `risk` is None where the distribution is unknown."""

    key: str
    symbol: str
    size: int
    area: Quantity
    risk: Quantity | None
    guarantee: Certificate

    @property
    def label(self) -> str:
        return OVERLAYS[self.key]


class Summary:
    """`like` is the summary of a scene a few edits away, whose work can be reused."""

    def __init__(self, scene: Scene, tol: float = TOLERANCE, like: "Summary | None" = None) -> None:
        self.scene, self.tol, self.like = scene, tol, like
        self.count = len(scene.points)
        self._overlays: dict[str, Overlay] = {}

    @lazy
    def front(self) -> Front:
        return pareto(self.scene.points, self.scene.sense)

    @lazy
    def shell(self) -> Hull:
        return hull(self.scene.points)

    @lazy
    def region(self) -> Region:
        scene, like = self.scene, self.like.region if self.like else None
        return fullcp(scene.points, scene["epsilon"], scene["power"], self.tol, like=like)

    @lazy
    def region_hull(self) -> Floats | None:
        """The outline of the FullCP region's convex hull, where it has one."""
        outline = self.region.outline
        return None if outline is None else _convex(outline)

    @lazy
    def reference_corner(self) -> Floats:
        """Where the unbounded staircase's area is measured from: the cloud's least extreme x, y."""
        signs = self.front.signs
        if not self.count:
            return np.zeros(2)
        return signs * [axis.min() for axis in (self.scene.points * signs).T]

    def rule(self, key: str) -> Rule:
        """The rule that makes an overlay from any sample."""
        if key in ("pareto", "hull"):
            return make_rule(key, sense=self.scene.sense)
        return make_rule(key, rank=self.region.k, power=self.scene["power"])

    def overlay(self, key: str) -> Overlay:
        if key not in self._overlays:
            describe = self._boundary if key in ("pareto", "hull") else self._conformal
            self._overlays[key] = describe(key)
        return self._overlays[key]

    def _boundary(self, key: str) -> Overlay:
        scene, risk = self.scene, None
        region: Staircase | Shell
        if key == "pareto":
            size, region = self.front.size, Staircase(self.front)
            area = self.front.area(self.reference_corner)
        else:
            size, region, area = self.shell.size, Shell(self.shell), self.shell.area
        if scene.distribution is not None:
            risk = Quantity(1 - float(region.probability(scene.distribution)), Basis.EXACT)
        guarantee = headline(self.rule(key), self.count, size, scene["confidence"], scene.sampling)
        return Overlay(key, "K", size, Quantity(area, Basis.EXACT), risk, guarantee)

    def _conformal(self, key: str) -> Overlay:
        scene, region, risk = self.scene, self.region, None
        if region.outline is None:
            area = Quantity(region.area, Basis.EXACT)
            if scene.distribution is not None:
                risk = Quantity(0.0 if region.area == math.inf else 1.0, Basis.EXACT)
        else:
            rings = [region.enclosure.inner_ring, region.enclosure.outer_ring]
            (low, high), estimate = region.area_bounds, region.area
            if key != "fullcp" and self.region_hull is not None:
                rings = [_convex(ring) for ring in rings]
                low, high = map(_area, rings)
                estimate += _area(self.region_hull) - _area(region.outline)
            area = bracketed(low, high)
            if area.error:
                # The library's estimate is far closer than the middle of the bracket.
                estimate = min(max(estimate, low), high)
                area = Quantity(estimate, area.basis, area.error + abs(estimate - area.value))
            if scene.distribution is not None:
                least, most = padded(rings).probability(scene.distribution).tolist()
                risk = bracketed(1 - most, 1 - least)
        rescaled = scene["scales_estimated"]
        guarantee = fullcp_certificate(self.count, region.k, scene.sampling, rescaled)
        return Overlay(key, "k", region.k, area, risk, guarantee)


def _convex(ring: Floats) -> Floats:
    """The vertices of a ring's convex hull, anticlockwise.

    Unlike `hull`, it takes rings that reach beyond the limit on a cloud's coordinates.
    """
    path = shapely.linestrings(np.vstack([ring, ring[:1]]))
    closed = shapely.get_coordinates(shapely.convex_hull(path))
    return closed[:0:-1] if len(closed) > 2 else closed


def _area(ring: Floats) -> float:
    spokes = ring - ring[0]
    return abs(float(cross(spokes[:-1], spokes[1:]).sum())) / 2
