"""Edits to a cloud, made on its scores.

An edit names a point by its position, so it still means the same point after an undo or a restart.
"""

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import as_point, as_points
from explorer.core.plane import as_complex
from explorer.core.types import Floats, Ints
from explorer.scene.model import Scene


def add(scene: Scene, points: ArrayLike) -> Scene:
    return scene.with_cloud(scene.cloud.with_added(scene.raw(as_points(points))))


def move(scene: Scene, start: ArrayLike, end: ArrayLike) -> Scene:
    """Move the point at `start`, if it is still there."""
    target = scene.raw(as_point(end))
    row = row_at(scene, start)
    if row is None:
        return scene
    raw = scene.cloud.points.copy()
    raw[row] = np.where(scene.absolute, np.copysign(target, raw[row]), target)
    return scene.with_cloud(scene.cloud.with_points(raw))


def erase(scene: Scene, points: ArrayLike) -> Scene:
    """Remove every point at the given positions."""
    targets = as_points(points)
    positions = as_complex(np.vstack([targets, _stored(scene, targets)]))
    gone = np.isin(as_complex(scene.points), positions)
    return scene.with_cloud(scene.cloud.without(gone)) if gone.any() else scene


def clear(scene: Scene) -> Scene:
    return scene.with_cloud(scene.cloud.cleared()) if len(scene.points) else scene


def row_at(scene: Scene, position: ArrayLike) -> int | None:
    """The last row at a position: the one that is painted on top."""
    rows = rows_at(scene, position)
    return int(rows[-1]) if len(rows) else None


def rows_at(scene: Scene, position: ArrayLike) -> Ints:
    target = as_point(position)[np.newaxis]
    keys = as_complex(scene.points)
    return np.flatnonzero(
        (keys == as_complex(target)) | (keys == as_complex(_stored(scene, target)))
    )


def _stored(scene: Scene, positions: Floats) -> Floats:
    """Where points placed at these positions end up, after the axis options and their rounding."""
    return scene.scores(scene.raw(positions))
