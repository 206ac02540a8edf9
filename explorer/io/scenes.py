"""Scene files: versioned JSON that holds the cloud and every setting."""

import base64
import json
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.core.checks import MAX_POINTS, InputError, as_points, check_integer, quoted
from explorer.core.fields import Field, Flag, Integer, Text, check_values
from explorer.core.types import Floats
from explorer.scene.cloud import MAX_NAME_LENGTH, RECIPE_FIELDS, Cloud, Recipe
from explorer.scene.model import Scene

FORMAT = "boundary-explorer-scene"
VERSION = 1
MAX_BYTES = 50 * 2**20
# A scene holds three clouds at most. Counting brackets refuses a larger one before it is parsed.
_MAX_BRACKETS = 3 * MAX_POINTS + 10_000
_LISTED_POINTS = 2_000
_NAME = Text("", "", "", MAX_NAME_LENGTH)
_ORIGIN_FIELDS: dict[str, Field] = {
    "source": _NAME,
    "dropped": Integer("", "", 0, 0, 10**9),
    "private": Flag("", "", False),
}

Document = dict[str, Any]


def dumps(scene: Scene) -> str:
    """The text of a scene file."""
    return json.dumps({"format": FORMAT, "version": VERSION, **to_document(scene)}) + "\n"


def loads(content: str | bytes) -> Scene:
    """The scene in a file's content."""
    document = parse(content)
    if document.pop("format", None) != FORMAT:
        raise InputError(f'This is not a scene file: it lacks "format": "{FORMAT}".')
    check_version(document.pop("version", None))
    return from_document(document)


def check_version(version: object) -> None:
    if check_integer(version, "The scene's version", 1, 10**6) > VERSION:
        raise InputError(
            f"This scene has format version {version}, and this Boundary Explorer reads up to "
            f"version {VERSION}. Upgrade it to open the scene."
        )


def parse(content: str | bytes) -> Document:
    if len(content) > MAX_BYTES:
        raise InputError(f"A scene may take at most {MAX_BYTES // 2**20} MB.")
    if isinstance(content, str):
        content = content.encode(errors="replace")
    if content.count(b"[") + content.count(b"{") > _MAX_BRACKETS:
        raise InputError(f"This scene holds more than the limit of {MAX_POINTS:,} points a cloud.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a scene: its JSON is broken ({str(error)[:120]}).") from None
    return _table(document, "A scene")


def to_document(scene: Scene, compact: bool = False) -> Document:
    """`compact` leaves out default settings and packs large clouds."""
    document: Document = {
        "settings": scene.changed_settings if compact else dict(scene.settings),
        "cloud": _cloud_document(scene.cloud, compact),
    }
    if scene.pinned is not None:
        document["pinned"] = to_document(scene.pinned, compact)
        if scene.pinned.cloud is scene.cloud:
            del document["pinned"]["cloud"]
    if scene.fresh is not None:
        document["fresh"] = _cloud_document(scene.fresh, compact)
    return document


def from_document(document: object) -> Scene:
    parts = _table(document, "A scene", ("settings", "cloud", "pinned", "fresh"))
    cloud = _cloud(parts["cloud"]) if "cloud" in parts else Recipe().cloud()
    pinned = None
    if "pinned" in parts:
        pin = _table(parts["pinned"], "The pinned scene", ("settings", "cloud"))
        pinned = Scene(_cloud(pin["cloud"]) if "cloud" in pin else cloud, pin.get("settings", {}))
    fresh = _cloud(parts["fresh"]) if "fresh" in parts else None
    return Scene(cloud, parts.get("settings", {}), pinned, fresh)


def pack_points(points: Floats) -> str:
    """Base64 of little-endian doubles, x and y in turn."""
    return base64.b64encode(points.astype("<f8", copy=False).tobytes()).decode()


def _cloud_document(cloud: Cloud, compact: bool) -> Document:
    recipe = {"recipe": asdict(cloud.recipe)} if cloud.recipe else {}
    if cloud.pristine_recipe:
        return recipe
    packed = compact and len(cloud.points) > _LISTED_POINTS
    return {
        **recipe,
        "columns": cloud.columns,
        **{name: getattr(cloud, name) for name in _ORIGIN_FIELDS},
        "points": pack_points(cloud.points) if packed else cloud.points.tolist(),
    }


def _cloud(document: object) -> Cloud:
    parts = dict(_table(document, "A cloud", ("recipe", "points", "columns", *_ORIGIN_FIELDS)))
    recipe = None
    if "recipe" in parts:
        recipe = Recipe(**_table(parts.pop("recipe"), "A recipe", (*RECIPE_FIELDS, "parameters")))
    if "points" not in parts:
        if recipe is None:
            raise InputError('A cloud needs "points" or a "recipe".')
        return recipe.cloud()
    points, columns = _points(parts.pop("points")), parts.pop("columns", ("x", "y"))
    if not isinstance(columns, list | tuple) or len(columns) != 2:
        raise InputError(f"columns must be two names, not {quoted(columns)}.")
    x, y = (_NAME.check(name, "A column name") for name in columns)
    return Cloud(points, (x, y), recipe=recipe, **check_values(_ORIGIN_FIELDS, parts, "entry"))


def _points(stored: Any) -> Floats:
    if isinstance(stored, str):
        try:
            stored = np.frombuffer(base64.b64decode(stored, validate=True), "<f8").reshape(-1, 2)
        except ValueError:
            raise InputError("The packed points are damaged.") from None
    return as_points(stored)


def _table(value: object, what: str, allowed: Collection[str] | None = None) -> Document:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a table of names and values, not {quoted(value)}.")
    for name in value:
        if allowed is not None and name not in allowed:
            raise InputError(f"{what} may hold {', '.join(allowed)}, but not {quoted(name)}.")
    return value
