"""The notices that a scene earns."""

from collections.abc import Callable

from explorer.core.checks import quoted
from explorer.core.notices import AXES, Notice, notices
from explorer.scene.model import Scene


def scene_notices(scene: Scene, literal: Callable[[str], str] = quoted) -> list[Notice]:
    """`literal` makes a table's column names safe to show."""
    # A hand draws in order and a generator never does, so only a file's order says anything.
    moot = {"order": not scene.cloud.source, "axes": scene["whiten"]}
    names = list(map(literal, scene.cloud.columns)) if scene.cloud.source else AXES
    return [found for found in notices(scene.points, names) if not moot.get(found.kind)]
