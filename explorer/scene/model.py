"""The scene: a cloud and every setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

import numpy as np

from explorer.core.assumptions import Assumptions, Family
from explorer.core.checks import InputError, check_finite_rows, check_values, quoted
from explorer.core.clouds import Distribution
from explorer.core.lazy import lazy
from explorer.core.notices import axes_notice, has_ties
from explorer.core.types import Floats
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.settings import FIELDS
from explorer.scene.settings.common import AXIS_FIELDS
from explorer.scene.settings.outlook import SEARCH_FIELDS

_TABLE_FIELDS = {*AXIS_FIELDS, *SEARCH_FIELDS}
_COLUMN_OPTIONS = ("scale", "absolute", "log", "sense", "outlook.reference")


def power_of_ten(exponents: Floats) -> Floats:
    """Kept within the range of a float, since an unbounded region is drawn far out."""
    return 10.0 ** np.clip(exponents, -300, 300)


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
        """With another cloud. Axis options stay only with a column of the same file.

        A table with unlike axes has FullCP whitened, and a first table asks for confidence.
        """
        old = self.cloud
        if cloud.lineage == old.lineage:
            return replace(self, cloud=cloud)
        kept = {name: self[name] for name in self.settings if name not in _TABLE_FIELDS}
        if cloud.source and cloud.source == old.source:
            kept |= self._column_options(cloud.columns)
        if cloud.source or old.source:
            kept["whiten"] = bool(cloud.source and axes_notice(cloud.points))
        if cloud.source and not old.source:
            kept["calibrated.promise"] = "confidence"
        return replace(self, cloud=cloud, settings=kept)

    def _column_options(self, columns: tuple[str, str]) -> dict[str, Any]:
        """The options of each of these columns that is in use now, under its new axis."""
        axis_of = dict(zip(self.cloud.columns, "xy", strict=True))
        options = {
            f"{option}_{axis}": self[f"{option}_{axis_of[column]}"]
            for axis, column in zip("xy", columns, strict=True)
            if column in axis_of
            for option in _COLUMN_OPTIONS
        }
        scaled = any(options.get(f"scale_{axis}", 1) != 1 for axis in "xy")
        return options | {"scales_estimated": scaled and self["scales_estimated"]}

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

    @property
    def log(self) -> tuple[bool, bool]:
        return self["log_x"], self["log_y"]

    def scores(self, raw: Floats) -> Floats:
        """Points in the cloud's own units, after the absolute value, logarithm and scale."""
        values = self._folded(raw)
        if any(self.log):
            with np.errstate(divide="ignore", invalid="ignore"):
                values = np.where(self.log, np.log10(values), values)
        return values if (self.scales == 1).all() else values / self.scales

    def raw(self, scores: Floats) -> Floats:
        """Scores back in the cloud's own units. A sign that was folded away stays lost."""
        values = scores * self.scales
        return np.where(self.log, power_of_ten(values), values) if any(self.log) else values

    def scores_of(self, cloud: Cloud) -> Floats:
        """The scores of this scene's cloud or of its second file."""
        for axis in np.flatnonzero(self.log):
            bad = np.flatnonzero(self._folded(cloud.points)[:, axis] <= 0)
            if len(bad):
                others = f", the first of {len(bad):,} such points" if len(bad) > 1 else ""
                raise InputError(
                    f"A logarithmic axis needs values above 0, but {quoted(cloud.columns[axis])} "
                    f"is {cloud.points[bad[0], axis]:g} at {cloud.rows.name(bad[0])}{others}."
                )
        return self.scores(cloud.points)

    def _folded(self, raw: Floats) -> Floats:
        return np.where(self.absolute, np.abs(raw), raw) if any(self.absolute) else raw

    @lazy
    def points(self) -> Floats:
        """The scores that every page draws and analyses."""
        return self.scores_of(self.cloud)

    @property
    def folded_columns(self) -> tuple[str, str]:
        """The names of what `raw` returns. These hold the user's own text."""
        x, y = (
            f"|{name}|" if absolute else name
            for name, absolute in zip(self.cloud.columns, self.absolute, strict=True)
        )
        return x, y

    @property
    def axis_titles(self) -> tuple[str, str]:
        """The names of the scores. These hold the user's own text."""
        x, y = (
            (f"log10({name})" if log else name) + (f" ÷ {scale:.4g}" if scale != 1 else "")
            for name, log, scale in zip(self.folded_columns, self.log, self.scales, strict=True)
        )
        return x, y

    @lazy
    def distribution(self) -> Distribution | None:
        """The distribution of `points`, where it is known."""
        if self.cloud.recipe is None or any(self.absolute + self.log):
            return None
        return self.cloud.recipe.distribution((self["scale_x"], self["scale_y"]))

    @lazy
    def assumptions(self) -> Assumptions:
        """All that is known about the points. Every statement about them starts here."""
        recipe = self.cloud.recipe
        # Functions of independent coordinates stay independent, whatever the axis options.
        family = Family(independent=recipe is not None and recipe.distribution().independent)
        return Assumptions(
            self.distribution or family,
            iid=recipe is not None,
            edited=self.cloud.edited and bool(recipe or self.cloud.source),
            ties=has_ties(self.points),
            estimated_scales=self["scales_estimated"],
            chosen_center=self["rules.own_center"],
        )
