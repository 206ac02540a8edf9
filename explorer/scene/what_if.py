"""What differs from the pinned scene, and what removing a point would do."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.fields import Choice, Field
from explorer.core.quantity import Basis, Quantity
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.settings.common import AXIS_FIELDS, FIELDS
from explorer.scene.summary import Summary

_RESULT_SETTINGS = ("epsilon", "power", "confidence", "sense_x", "sense_y", *AXIS_FIELDS)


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
        found.insert(
            0, Change("Points", f"{len(pinned.points):,}", f"{len(scene.points):,} ({how})")
        )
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
    counts = {
        "added": len(new.points) - len(after),
        "moved": moved,
        "erased": len(old.points) - len(before),
    }
    return ", ".join(f"{count:,} {how}" for how, count in counts.items() if count) or "reordered"


def _shown(field: Field, value: str | float) -> str:
    if isinstance(field, Choice):
        return field.options[str(value)].lower()
    return ("on" if value else "off") if isinstance(value, bool) else f"{value:.13g}"


def area_beside_pin(pinned: Summary, current: Summary, key: str) -> Quantity:
    """The current area. An unbounded set is cut to the pinned cloud's box, as the pinned one is."""
    fit = pinned.overlay(key).fit
    if not (fit.is_cut_off and _alike(pinned, current, key)):
        return current.overlay(key).area
    return current.overlay(key).fit.area_in(fit.frame * pinned.scene.scales / current.scene.scales)


def _alike(pinned: Summary, current: Summary, key: str) -> bool:
    old, new = pinned.scene, current.scene
    turned = (old.sense, old.absolute) != (new.sense, new.absolute)
    same_axes = (old.cloud.columns, old.log) == (new.cloud.columns, new.log)
    return same_axes and not (turned and pinned.overlay(key).fit.is_cut_off)


def area_change(pinned: Summary, current: Summary, key: str) -> Quantity | None:
    """The relative change in area, in the cloud's own units, where the two areas compare."""
    old, new = pinned.scene, current.scene
    before, after = pinned.overlay(key).area, area_beside_pin(pinned, current, key)
    if not (_alike(pinned, current, key) and 0 < before.value < np.inf and after.value < np.inf):
        return None
    units = float((new.scales / old.scales).prod())
    ratio = after.value / before.value * units
    if not (before.error or after.error):
        # Rescaling alone leaves a change of a few roundings.
        return Quantity(round(ratio - 1, 13), Basis.EXACT)
    smallest = before.value - (before.error or 0)
    if smallest <= 0:
        return None
    largest_ratio = (after.value + (after.error or 0)) / smallest * units
    return Quantity(ratio - 1, Basis.CERTIFIED, largest_ratio - ratio)


def without_row(scene: Scene, row: int) -> Scene:
    """The scene less one point, with the whole of it pinned."""
    return scene.with_pin().with_cloud(scene.cloud.without(row))


def back_to_pin(scene: Scene) -> Scene:
    """The pinned cloud and the settings behind its results. How pages look is left alone."""
    pinned = scene.pinned or scene
    settings = {**scene.settings, **{name: pinned[name] for name in _RESULT_SETTINGS}}
    return replace(scene, cloud=pinned.cloud, settings=settings)
