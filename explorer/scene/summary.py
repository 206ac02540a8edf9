"""A scene's regions and what can be said of each, for pages, reports and the command alike.

Everything is computed on first use, so a hidden overlay costs nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from explorer.core.fit import Fit
from explorer.core.front import Front
from explorer.core.fullcp import Region
from explorer.core.fullcp.convexity import Convexity
from explorer.core.lazy import lazy
from explorer.core.quantity import Quantity
from explorer.core.risk.certificates import Case
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule
from explorer.scene.fitting import rule_of
from explorer.scene.model import Scene


@dataclass(frozen=True, eq=False)
class Overlay:
    """A rule fitted to a scene's cloud, under the scene's assumptions."""

    key: str
    fit: Fit
    scene: Scene

    @lazy
    def rule(self) -> Rule:
        return self.fit.rule

    @property
    def label(self) -> str:
        return self.rule.label

    @property
    def size(self) -> int:
        return self.fit.size

    @lazy
    def area(self) -> Quantity:
        """An unbounded set is measured inside the cloud's bounding box."""
        return self.fit.area_in(self.fit.frame)

    @lazy
    def risk(self) -> Quantity | None:
        """The true risk, where the distribution is known."""
        distribution = self.scene.distribution
        return None if distribution is None else self.fit.true_risk(distribution)

    @lazy
    def case(self) -> Case:
        return self.fit.case(self.scene["confidence"], self.scene.assumptions)

    @property
    def guarantee(self) -> Certificate:
        return self.case.guarantee


class Summary:
    """`like` is the summary of a scene a few edits away. It makes this one a quick preview."""

    def __init__(self, scene: Scene, like: "Summary | None" = None) -> None:
        self.scene, self.like = scene, like
        self.count = len(scene.points)
        self._fits: dict[Rule, Fit] = {}
        self._overlays: dict[str, Overlay] = {}

    def overlay(self, key: str) -> Overlay:
        """For any key of RULES."""
        if key not in self._overlays:
            self._overlays[key] = Overlay(key, self._fit(rule_of(self.scene, key)), self.scene)
        return self._overlays[key]

    @property
    def front(self) -> Front:
        return cast(Front, self.overlay("pareto").fit)

    def front_among(self, keys: Iterable[str]) -> Front | None:
        """The staircase, if it is one of these overlays. A board names its corners."""
        fits = (self.overlay(key).fit for key in keys)
        return next((fit for fit in fits if isinstance(fit, Front)), None)

    @property
    def region(self) -> Region:
        """FullCP on the scene's own axes, which is what the inspector studies."""
        return cast(Region, self._fit(rule_of(self.scene, "fullcp", whiten=False)))

    @lazy
    def convexity(self) -> Convexity:
        return self.region.convexity()

    def _fit(self, rule: Rule) -> Fit:
        if rule not in self._fits:
            if rule.inner_rule is not None:
                fit = rule.around(self._fit(rule.inner_rule))
            elif self.like is not None:
                fit = rule.refit(self.scene.points, self.like.overlay(rule.name).fit)
            else:
                fit = rule.fit(self.scene.points)
            self._fits[rule] = fit
        return self._fits[rule]
