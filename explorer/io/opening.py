"""A scene from a file, whether that holds a table or a saved scene."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.core.checks import InputError
from explorer.io import scenes
from explorer.io.tables.points import PointTable
from explorer.io.tables.reader import Source, read_bytes, read_points
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene

_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')


@dataclass(frozen=True)
class Opened:
    """`notes` say what the reader dropped, skipped or assumed."""

    scene: Scene
    notes: tuple[str, ...] = ()


def is_scene(data: bytes) -> bool:
    return bool(_JSON_OBJECT.match(data))


def read_scene(path: Source) -> Scene:
    """A saved scene. Its `points` are the scores that the app analyses."""
    return scenes.loads(read_bytes(path))


def uploaded_cloud(table: PointTable, name: str) -> Cloud:
    source = name.encode(errors="replace").decode()
    return Cloud(table.points, table.columns, source, table.dropped, private=True)


def open_scene(
    data: bytes,
    name: str,
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Opened:
    if not is_scene(data):
        table = read_points(data, columns, sheet=sheet, decimal=decimal)
        return Opened(Scene(uploaded_cloud(table, name)), table.notes)
    if columns or sheet or decimal:
        raise InputError("A scene file has no columns, sheet or decimal mark to choose.")
    return Opened(scenes.loads(data))
