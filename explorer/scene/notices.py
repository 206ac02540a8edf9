"""The notices that a scene earns."""

from explorer.core.notices import Notice, notices
from explorer.scene.model import Scene


def scene_notices(scene: Scene) -> list[Notice]:
    """A hand draws in order and a generator never does, so only a file's order says anything."""
    moot = {"order": not scene.cloud.source, "axes": scene["whiten"]}
    return [found for found in notices(scene.points) if not moot.get(found.kind)]
