"""Scene files: versioned JSON that holds the cloud and every setting."""

import json
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.core.calibrated.outputs import stored_outputs
from explorer.core.checks import (
    MAX_POINTS,
    InputError,
    as_points,
    check_choice,
    check_integer,
    check_values,
    quoted,
)
from explorer.core.types import Ints
from explorer.io import migration, packing
from explorer.scene.cloud import MAX_NAME_LENGTH, RECIPE_FIELDS, Cloud, Recipe
from explorer.scene.fields import Field, Flag, Integer, Text
from explorer.scene.model import Scene
from explorer.scene.rows import UNITS, Rows

FORMAT = "boundary-explorer-scene"
VERSION = 2
MAX_BYTES = 50 * 2**20
# A scene holds three clouds at most. Counting brackets refuses a larger one before it is parsed.
_MAX_BRACKETS = 3 * MAX_POINTS + 10_000
# A random split draws an order for every number.
_MOST_ISSUED = 10 * MAX_POINTS
# Packing long columns is slow, and a change of settings leaves them as they are.
_packed_rows: WeakKeyDictionary[Rows, dict[str, Any]] = WeakKeyDictionary()
_NAME = Text("", "", "", MAX_NAME_LENGTH)
_ORIGIN_FIELDS: dict[str, Field] = {
    "source": _NAME,
    "dropped": Integer("", "", 0, 0, 10**9),
    "private": Flag("", "", False),
    "erased": Integer("", "", 0, 0, 10**9),
    "untracked": Flag("", "", False),
    "notes": Text("", "", "", 10_000),
}
_ROW_ENTRIES = ("numbers", "issued", "added", "moved", "lines", "unit", "columns", "label", "group")

Document = dict[str, Any]


def dumps(scene: Scene) -> str:
    """The text of a scene file."""
    return json.dumps({"format": FORMAT, "version": VERSION, **to_document(scene)}) + "\n"


def loads(content: str | bytes) -> Scene:
    """The scene in a file's content."""
    marked = FORMAT in content if isinstance(content, str) else FORMAT.encode() in content
    document = parse(content) if marked else {}
    if document.pop("format", None) != FORMAT:
        raise InputError(
            "This is not a scene file. Those come from Save and share; a table opens on Your data."
        )
    version = check_version(document.pop("version", None))
    return from_document(document, version)


def check_version(version: object) -> int:
    version = check_integer(version, "The scene's version", 1, 10**6)
    if version > VERSION:
        raise InputError(
            f"This scene has format version {version}, and this Boundary Explorer reads up to "
            f"version {VERSION}. Upgrade it to open the scene."
        )
    return version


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


def to_document(scene: Scene, compact: bool = False, labels: bool = True) -> Document:
    """`compact` leaves out default settings. Without `labels`, uploaded rows lose their text."""
    document: Document = {
        "settings": scene.changed_settings if compact else dict(scene.settings),
        "cloud": _cloud_document(scene.cloud, labels),
    }
    if scene.pinned is not None:
        document["pinned"] = to_document(scene.pinned, compact, labels)
        if scene.pinned.cloud is scene.cloud:
            del document["pinned"]["cloud"]
    if scene.fresh is not None:
        document["fresh"] = _cloud_document(scene.fresh, labels)
    return document


def from_document(document: object, version: int) -> Scene:
    parts = _table(document, "A scene", ("settings", "cloud", "pinned", "fresh"))
    cloud = _cloud(parts.get("cloud", {"recipe": {}}), version)
    pinned = None
    if "pinned" in parts:
        pin = _table(parts["pinned"], "The pinned scene", ("settings", "cloud"))
        pinned_cloud = _cloud(pin["cloud"], version) if "cloud" in pin else cloud
        pinned = Scene(pinned_cloud, _settings(pin, version))
    fresh = _cloud(parts["fresh"], version) if "fresh" in parts else None
    return Scene(cloud, _settings(parts, version), pinned, fresh)


def stored_settings(document: Document) -> Document:
    return _table(document.get("settings", {}), "The settings")


def _settings(document: Document, version: int) -> Document:
    settings = stored_settings(document)
    return migration.from_version_1(settings) if version == 1 else settings


def _cloud_document(cloud: Cloud, labels: bool) -> Document:
    recipe = {"recipe": asdict(cloud.recipe)} if cloud.recipe else {}
    if cloud.pristine_recipe:
        return recipe
    if cloud.private and not labels:
        # The reader's notes may quote a row's label.
        cloud = replace(cloud, rows=cloud.rows.anonymous(), notes="")
    origin = {name: getattr(cloud, name) for name in _ORIGIN_FIELDS}
    listed = len(cloud.points) <= packing.MOST_LISTED
    return {
        **recipe,
        "columns": cloud.columns,
        **{name: value for name, value in origin.items() if value},
        **({"outputs": list(map(asdict, cloud.outputs))} if cloud.outputs else {}),
        "points": cloud.points.tolist() if listed else packing.pack_floats(cloud.points),
        "rows": _rows_document(cloud.rows),
    }


def _rows_document(rows: Rows) -> Document:
    if rows not in _packed_rows:
        _packed_rows[rows] = _pack_rows(rows)
    return dict(_packed_rows[rows])


def _pack_rows(rows: Rows) -> Document:
    entries = {
        "numbers": packing.pack_runs(rows.numbers),
        "issued": rows.issued,
        "added": packing.pack_runs(rows.numbers[rows.added]),
        "moved": packing.pack_runs(rows.numbers[rows.moved]),
        "columns": {name: packing.pack_column(values) for name, values in rows.columns.items()},
        "label": rows.label,
        "group": rows.group,
    }
    if rows.lines.any():
        entries |= {"lines": packing.pack_runs(rows.lines), "unit": rows.unit}
    return {name: value for name, value in entries.items() if value}


def _cloud(document: object, version: int) -> Cloud:
    allowed = ("recipe", "points", "columns", "rows", "outputs", *_ORIGIN_FIELDS)
    parts = dict(_table(document, "A cloud", allowed))
    recipe = None
    if "recipe" in parts:
        recipe = Recipe(**_table(parts.pop("recipe"), "A recipe", (*RECIPE_FIELDS, "parameters")))
    if "points" not in parts:
        if recipe is None:
            raise InputError('A cloud needs "points" or a "recipe".')
        return recipe.cloud()
    stored, columns = parts.pop("points"), parts.pop("columns", ("x", "y"))
    points = as_points(packing.unpack_floats(stored, 2) if isinstance(stored, str) else stored)
    if not isinstance(columns, list | tuple) or len(columns) != 2:
        raise InputError(f"columns must be two names, not {quoted(columns)}.")
    x, y = (_NAME.check(name, "A column name") for name in columns)
    rows = _rows(parts.pop("rows", {}), len(points))
    outputs = stored_outputs(parts.pop("outputs", ()))
    if len(outputs) not in (0, 2):
        raise InputError(f"A cloud has two outputs or none, not {len(outputs):,}.")
    origin = check_values(_ORIGIN_FIELDS, parts, "entry")
    origin["untracked"] |= version == 1
    cloud = Cloud(points, (x, y), recipe=recipe, rows=rows, outputs=outputs, **origin)
    # Points that pass for a generator's own earn its exact laws, so they must be its own.
    if recipe and cloud.pristine_recipe and not np.array_equal(points, recipe.cloud().points):
        return replace(cloud, untracked=True)
    return cloud


def _rows(document: object, count: int) -> Rows:
    parts, plain = _table(document, "The rows", _ROW_ENTRIES), Rows.numbered(count)

    def runs(name: str, default: Ints) -> Ints:
        return packing.unpack_runs(parts[name], name) if name in parts else default

    numbers, none = runs("numbers", plain.numbers), plain.numbers[:0]
    if not len(np.unique(numbers)) == len(numbers) == count:
        raise InputError(f"The rows need a different number for each of {count:,} points.")
    last = int(numbers.max(initial=0))
    if not numbers.all() or last > _MOST_ISSUED:
        raise InputError(f"Points are numbered from 1 to at most {_MOST_ISSUED:,}.")
    columns = _table(parts.get("columns", {}), "The rows' columns")
    return Rows(
        numbers,
        check_integer(parts.get("issued", last), "issued", last, _MOST_ISSUED),
        np.isin(numbers, runs("added", none)),
        np.isin(numbers, runs("moved", none)),
        runs("lines", plain.lines),
        check_choice(parts.get("unit", plain.unit), "unit", UNITS),
        {
            _NAME.check(name, "A column name"): packing.unpack_column(columns[name], name)
            for name in columns
        },
        *(_NAME.check(parts.get(role, ""), role) for role in ("label", "group")),
    )


def _table(value: object, what: str, allowed: Collection[str] | None = None) -> Document:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a table of names and values, not {quoted(value)}.")
    for name in value:
        if allowed is not None and name not in allowed:
            raise InputError(f"{what} may hold {', '.join(allowed)}, but not {quoted(name)}.")
    return value
