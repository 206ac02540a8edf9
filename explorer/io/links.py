"""A scene as the query of a link.

Settings and recipes stay readable, so that a teacher can type them. The rest is compressed into
`data`, or held back when it is uploaded data or too long.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.core.checks import InputError, quoted
from explorer.core.clouds import GENERATORS
from explorer.core.fields import Choice, Choices, Field, Text
from explorer.io import scenes
from explorer.scene.cloud import RECIPE_FIELDS, Recipe
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS

MAX_LENGTH = 8_000
_READABLE_LENGTH = 100
_MAX_UNPACKED = 2**20
_PARAMETER = "cloud."
# Mail and chat programs add these to the links that pass through them.
_TRACKERS = ("utm_", "fbclid", "gclid", "mc_")


@dataclass(frozen=True)
class Link:
    """`held` is the JSON that the query leaves out, and `reason` says why; both may be empty."""

    query: str
    held: str = ""
    reason: str = ""


def encode(scene: Scene, include_uploaded: bool = False) -> Link:
    """
    >>> encode(Scene().with_settings({"epsilon": 0.2})).query
    'v=1&epsilon=0.2'
    """
    rest = scenes.to_document(scene, compact=True)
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
        data = base64.urlsafe_b64encode(zlib.compress(held.encode(), 9)).decode().rstrip("=")
        if len(query) + len(data) <= MAX_LENGTH:
            return Link(f"{query}&data={data}")
    return Link(f"{query}&held=1", held, "too large")


def entries_of(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def decode(query: str | Mapping[str, str], held: str = "") -> Scene:
    """The scene of a query, given also what was held back from it, if anything."""
    given = entries_of(query) if isinstance(query, str) else query
    entries = {name: text for name, text in given.items() if not name.startswith(_TRACKERS)}
    scenes.check_version(_value(None, entries.pop("v", "1")))
    if entries.pop("held", None) is not None and not held:
        raise InputError(
            "This link leaves out its cloud, which was uploaded or too large for a link. "
            "Ask its sender for the scene file."
        )
    rest = _unpacked(entries.pop("data")) if "data" in entries else held or "{}"
    document = scenes.parse(rest)
    recipe: dict[str, Any] = {
        name: _value(field, entries.pop(name))
        for name, field in RECIPE_FIELDS.items()
        if name in entries
    }
    for name in [name for name in entries if name.startswith(_PARAMETER)]:
        parameters = recipe.setdefault("parameters", {})
        parameters[name.removeprefix(_PARAMETER)] = _value(None, entries.pop(name))
    scene = scenes.from_document({"cloud": {"recipe": recipe}, **document})
    return scene.with_settings({name: _value(FIELDS.get(name), entries[name]) for name in entries})


def _recipe_entries(recipe: Recipe) -> dict[str, str]:
    generator_fields = GENERATORS[recipe.generator].fields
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


def _unpacked(data: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), _MAX_UNPACKED)
    except (ValueError, zlib.error):
        content = b""
    if not content or not unpacker.eof:
        raise InputError(
            f"The link's data, {quoted(data)}, is cut short or damaged. Copy it again."
        )
    return content
