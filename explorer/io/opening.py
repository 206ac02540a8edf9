"""A scene from a file, whether that holds a table or a saved scene."""

import re
from typing import TYPE_CHECKING

from explorer.io import scenes
from explorer.io.files import Source, read_bytes
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.rows import Rows

if TYPE_CHECKING:
    from explorer.io.tables.points import PointTable

_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


def is_scene(data: bytes) -> bool:
    return bool(_JSON_OBJECT.match(data)) and scenes.FORMAT.encode() in data


def read_scene(path: Source) -> Scene:
    """A saved scene.

    Parameters
    ----------
    path
        A path, an open file or its bytes.

    Returns
    -------
    Scene
        Its `points` are the scores that the app analyses.

    Examples
    --------
    >>> read_scene(scenes.dumps(Scene()).encode()).points.shape
    (20, 2)
    """
    return scenes.loads(read_bytes(path))


def uploaded_cloud(found: "PointTable", name: str) -> Cloud:
    texts = {column: found.texts(column) for column in (found.label, found.group) if column}
    rows = Rows.of_file(found.lines, texts, found.label or "", found.group or "", found.table.unit)
    source, notes = name.encode(errors="replace").decode(), "\n".join(found.notes)
    return Cloud(
        found.points, found.columns, source, found.dropped, private=True, rows=rows, notes=notes
    )
