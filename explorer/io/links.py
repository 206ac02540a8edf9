"""A scene as the query of a link.

Settings and recipes stay readable, so that a teacher can type them. The rest is compressed into
`data`, or held back when it is uploaded data or too long. A link without `v` dates from
version 1, so every link made here has one.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.core.checks import InputError
from explorer.core.clouds import GENERATORS
from explorer.io import migration, packing, scenes
from explorer.scene.cloud import RECIPE_FIELDS, Recipe
from explorer.scene.fields import Choice, Choices, Field, Text
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS

MAX_LENGTH = 8_000
DEFAULT_QUERY = f"v={scenes.VERSION}"
_READABLE_LENGTH = 100
_MAX_UNPACKED = 2**20
_PARAMETER = "cloud."
_OWN_KEYS = {"v", "data", "held", *RECIPE_FIELDS, *FIELDS, *migration.RENAMED, *migration.REMOVED}
# Mail and chat programs add these to the links that pass through them.
_TRACKERS = ("utm_", "fbclid", "gclid", "mc_")


@dataclass(frozen=True)
class Link:
    """`held` is the JSON that the query leaves out, and `reason` says why; both may be empty."""

    query: str
    held: str = ""
    reason: str = ""


def encode(scene: Scene, include_uploaded: bool = False, include_labels: bool = False) -> Link:
    """
    >>> encode(Scene().with_settings({"epsilon": 0.2})).query
    'v=2&epsilon=0.2'
    """
    rest = scenes.to_document(scene, compact=True, labels=include_labels or not include_uploaded)
    settings = {name: _spelled(value) for name, value in rest.pop("settings").items()}
    readable = {name: text for name, text in settings.items() if len(text) <= _READABLE_LENGTH}
    if long := {name: scene[name] for name in settings if name not in readable}:
        rest["settings"] = long
    if recipe := scene.cloud.pristine_recipe:
        del rest["cloud"]
        readable = _recipe_entries(recipe) | readable
    if not readable and not rest:
        return Link("")
    query = urlencode({"v": scenes.VERSION, **readable}, safe=",")
    if not rest:
        return Link(query)
    held = json.dumps(rest, separators=(",", ":"))
    clouds = [scene.cloud, scene.fresh, scene.pinned.cloud if scene.pinned else None]
    if not include_uploaded and any(cloud and cloud.private for cloud in clouds):
        return Link(f"{query}&held=1", held, "uploaded")
    # Text this long never compresses into a link, so it is not worth the try.
    if len(held) <= 16 * MAX_LENGTH:
        data = packing.deflate(held, 9)
        if len(query) + len(data) <= MAX_LENGTH:
            return Link(f"{query}&data={data}")
    return Link(f"{query}&held=1", held, "too large")


def entries_of(query: str | Mapping[str, str]) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True) if isinstance(query, str) else query)


def own_entries(query: str | Mapping[str, str]) -> dict[str, str]:
    """The part of a query that describes a scene."""
    return {
        name: text
        for name, text in entries_of(query).items()
        if name in _OWN_KEYS or name.startswith(_PARAMETER)
    }


def ignored_keys(query: str | Mapping[str, str]) -> list[str]:
    """The rest, to be mentioned since any of them may be a typing slip.

    >>> ignored_keys("size=50&ref=moodle&utm_source=mail")
    ['ref']
    """
    own = own_entries(query)
    return [
        name for name in entries_of(query) if name not in own and not name.startswith(_TRACKERS)
    ]


def decode(query: str | Mapping[str, str], held: str = "") -> Scene:
    """The scene of a query, given also what was held back from it, if anything."""
    entries = own_entries(query)
    if not entries:
        return Scene()
    version = scenes.check_version(_value(None, entries.pop("v", "1")))
    if entries.pop("held", None) is not None and not held:
        raise InputError(
            "This link leaves out its cloud, which was uploaded or too large for a link. "
            "Ask its sender for the scene file."
        )
    rest: str | bytes = held or "{}"
    if "data" in entries:
        rest = packing.inflate(entries.pop("data"), _MAX_UNPACKED, "The link's data")
    document = scenes.parse(rest)
    recipe: dict[str, Any] = {
        name: _value(field, entries.pop(name))
        for name, field in RECIPE_FIELDS.items()
        if name in entries
    }
    for name in [name for name in entries if name.startswith(_PARAMETER)]:
        parameters = recipe.setdefault("parameters", {})
        parameters[name.removeprefix(_PARAMETER)] = _value(None, entries.pop(name))
    settings = scenes.stored_settings(document) | {
        name: _value(FIELDS.get(migration.RENAMED.get(name, name)), text)
        for name, text in entries.items()
    }
    return scenes.from_document(
        {"cloud": {"recipe": recipe}, **document, "settings": settings}, version
    )


def _recipe_entries(recipe: Recipe) -> dict[str, str]:
    generator_fields = GENERATORS[recipe.generator].parameters
    values = [(name, getattr(recipe, name), field) for name, field in RECIPE_FIELDS.items()] + [
        (_PARAMETER + name, recipe.parameters[name], field)
        for name, field in generator_fields.items()
    ]
    return {name: _spelled(value) for name, value, field in values if value != field.default}


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def _value(field: Field | None, text: str) -> object:
    """What a piece of a query spells. Its field checks it later."""
    if isinstance(field, Choices):
        return text.split(",") if text else []
    if isinstance(field, Choice | Text):
        return text
    if field is not None and isinstance(field.default, bool):
        return {"true": True, "1": True, "false": False, "0": False}.get(text.lower(), text)
    try:
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    except ValueError:
        return text
