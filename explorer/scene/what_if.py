"""What differs from the pinned scene, and what removing a point would do."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.scene.cloud import Cloud, edit_counts
from explorer.scene.fields import Choice, Field
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS, calibrated
from explorer.scene.settings.common import AXIS_FIELDS
from explorer.scene.summary import Summary

_LEVELS = ("epsilon", "power", "confidence", "sense_x", "sense_y")
_RESULT_SETTINGS = (*_LEVELS, *AXIS_FIELDS, *calibrated.FIELDS)


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


def changes(pinned: Scene, scene: Scene) -> list[Change]:
    """The differences that can move a boundary or a guarantee."""
    found = [
        Change(FIELDS[name].label, *(_shown(FIELDS[name], side[name]) for side in (pinned, scene)))
        for name in _RESULT_SETTINGS
        if pinned[name] != scene[name]
    ]
    if pinned.cloud.digest != scene.cloud.digest:
        how = _point_changes(pinned.cloud, scene.cloud)
        counts = f"{len(pinned.points):,}", f"{len(scene.points):,} ({how})"
        found.insert(0, Change("Points", *counts))
    if pinned.cloud.columns != scene.cloud.columns:
        names = (" and ".join(side.cloud.columns) for side in (pinned, scene))
        found.insert(0, Change("Columns", *names))
    return found


def _point_changes(old: Cloud, new: Cloud) -> str:
    """Points are matched by their numbers, which edits leave alone."""
    _, before, after = np.intersect1d(old.rows.numbers, new.rows.numbers, return_indices=True)
    moved = np.count_nonzero((old.points[before] != new.points[after]).any(axis=1))
    if moved == len(before) > 0:
        return "all different"
    added, erased = len(new.points) - len(after), len(old.points) - len(before)
    return edit_counts(added, moved, erased) or "reordered"


def _shown(field: Field, value: str | float) -> str:
    if isinstance(field, Choice):
        return field.options[str(value)].lower()
    return ("on" if value else "off") if isinstance(value, bool) else f"{value:.13g}"


def areas(pinned: Summary, current: Summary, key: str) -> tuple[Quantity, Quantity]:
    """The pinned area and the current one, measured in the same way where they compare.

    Both are then on the current axis scales, and an unbounded set is cut to the pinned cloud's box.
    """
    fit, before, after = pinned.overlay(key).fit, pinned.overlay(key).area, current.overlay(key)
    if not _alike(pinned, current, key):
        return before, after.area
    stretch = pinned.scene.scales / current.scene.scales
    rescaled = before.times(float(stretch.prod()))
    return rescaled, after.fit.area_in(fit.frame * stretch) if fit.is_cut_off else after.area


def _alike(pinned: Summary, current: Summary, key: str) -> bool:
    old, new = pinned.scene, current.scene
    turned = (old.sense, old.absolute) != (new.sense, new.absolute)
    same_axes = (old.cloud.columns, old.log) == (new.cloud.columns, new.log)
    return same_axes and not (turned and pinned.overlay(key).fit.is_cut_off)


def area_change(pinned: Summary, current: Summary, key: str) -> Quantity | None:
    """The relative change between the two `areas`, where they compare."""
    before, after = areas(pinned, current, key)
    if not (_alike(pinned, current, key) and 0 < before.value < np.inf and after.value < np.inf):
        return None
    ratio = after.value / before.value
    if not (before.error or after.error):
        # Rescaling alone leaves a change of a few roundings.
        basis = after.basis if before.basis is Basis.EXACT else before.basis
        return Quantity(round(ratio - 1, 13), basis)
    smallest = before.value - (before.error or 0)
    if smallest <= 0:
        return None
    largest_ratio = (after.value + (after.error or 0)) / smallest
    return Quantity(ratio - 1, Basis.CERTIFIED, largest_ratio - ratio)


def without_row(scene: Scene, row: int) -> Scene:
    """The scene less one point, with the whole of it pinned."""
    return scene.with_pin().with_cloud(scene.cloud.without(row))


def back_to_pin(scene: Scene) -> Scene:
    """The pinned cloud and the settings behind its results. How pages look is left alone."""
    pinned = scene.pinned or scene
    settings = {**scene.settings, **{name: pinned[name] for name in _RESULT_SETTINGS}}
    return replace(scene, cloud=pinned.cloud, settings=settings)
