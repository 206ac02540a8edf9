"""The scene: a cloud and every setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

import numpy as np

from explorer.core.checks import check_finite_rows
from explorer.core.clouds import Distribution
from explorer.core.fields import check_values
from explorer.core.lazy import lazy
from explorer.core.notices import ties_notice
from explorer.core.sampling import Sampling
from explorer.core.types import Floats
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.settings import FIELDS
from explorer.scene.settings.common import AXIS_FIELDS


@dataclass(frozen=True, eq=False)
class Scene:
    """`pinned` is an earlier scene to compare with, and `fresh` holds new rows to test on.

    >>> Scene().with_settings({"epsilon": 0.2})["epsilon"]
    0.2
    """

    cloud: Cloud = field(default_factory=lambda: Recipe().cloud())
    settings: Mapping[str, Any] = field(default_factory=dict)
    pinned: "Scene | None" = None
    fresh: Cloud | None = None

    def __post_init__(self) -> None:
        # Only another scene's settings come read-only, and those have been checked.
        if not isinstance(self.settings, MappingProxyType):
            settings = check_values(FIELDS, self.settings, "setting")
            object.__setattr__(self, "settings", MappingProxyType(settings))
        check_finite_rows(self.points, "the scaled cloud")

    def __getitem__(self, name: str) -> Any:
        return self.settings[name]

    def with_settings(self, changes: Mapping[str, Any]) -> "Scene":
        return replace(self, settings={**self.settings, **changes})

    def with_cloud(self, cloud: Cloud) -> "Scene":
        """With another cloud. One of another lineage starts without the old one's axis options."""
        if cloud.lineage == self.cloud.lineage:
            return replace(self, cloud=cloud)
        kept = {name: value for name, value in self.settings.items() if name not in AXIS_FIELDS}
        return replace(self, cloud=cloud, settings=kept)

    def with_pin(self) -> "Scene":
        return replace(self, pinned=Scene(self.cloud, self.settings))

    @property
    def changed_settings(self) -> dict[str, Any]:
        return {name: self[name] for name in FIELDS if self[name] != FIELDS[name].default}

    @property
    def sense(self) -> tuple[str, str]:
        return self["sense_x"], self["sense_y"]

    @property
    def scales(self) -> Floats:
        return np.array([self["scale_x"], self["scale_y"]])

    @property
    def absolute(self) -> tuple[bool, bool]:
        return self["absolute_x"], self["absolute_y"]

    def scores(self, raw: Floats) -> Floats:
        """Points in the cloud's own units, after the axis options."""
        folded = np.where(self.absolute, np.abs(raw), raw) if any(self.absolute) else raw
        return folded if (self.scales == 1).all() else folded / self.scales

    @lazy
    def points(self) -> Floats:
        """The scores that every page draws and analyses."""
        return self.scores(self.cloud.points)

    @property
    def axis_titles(self) -> tuple[str, str]:
        """These hold the user's own text."""
        x, y = (
            (f"|{name}|" if absolute else name) + (f" ÷ {scale:.4g}" if scale != 1 else "")
            for name, absolute, scale in zip(
                self.cloud.columns, self.absolute, self.scales, strict=True
            )
        )
        return x, y

    @lazy
    def distribution(self) -> Distribution | None:
        """The distribution of `points`, where it is known."""
        if self.cloud.recipe is None or any(self.absolute):
            return None
        return self.cloud.recipe.distribution((self["scale_x"], self["scale_y"]))

    @property
    def sampling(self) -> Sampling:
        recipe = self.cloud.recipe
        if recipe is None or self.cloud.edited:
            return Sampling.UNKNOWN
        # Functions of independent coordinates stay independent, so axis options change nothing.
        return Sampling.of_generator(recipe.distribution().independent)

    @lazy
    def has_ties(self) -> bool:
        return ties_notice(self.points) is not None
