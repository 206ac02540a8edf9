"""Undo and redo over the steps that change the cloud or open another scene."""

from dataclasses import dataclass, field, replace

from explorer.scene.model import Scene

MAX_STEPS = 200
MAX_BYTES = 48 * 2**20


@dataclass(frozen=True)
class Step:
    before: Scene
    after: Scene
    gesture: object = None


@dataclass
class History:
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def record(self, before: Scene, after: Scene, gesture: object = None) -> None:
        """Changes that share a gesture, such as the moves of one drag, make a single step."""
        if gesture is not None and self.done and self.done[-1].gesture == gesture:
            before = self.done.pop().before
        self.done.append(Step(before, after, gesture))
        self.undone.clear()
        while len(self.done) > MAX_STEPS or self._bytes() > MAX_BYTES:
            del self.done[0]

    def undo(self, scene: Scene) -> Scene:
        return _reverse(scene, self.done, self.undone)

    def redo(self, scene: Scene) -> Scene:
        return _reverse(scene, self.undone, self.done)

    def _bytes(self) -> int:
        return sum(step.before.cloud.points.nbytes for step in self.done)


def _reverse(scene: Scene, source: list[Step], target: list[Step]) -> Scene:
    """Take back what the last step changed, and keep the settings that were changed since."""
    if not source:
        return scene
    step = source.pop()
    old, new = step.before, step.after
    settings = {name: scene[name] if old[name] == new[name] else old[name] for name in old.settings}
    restored = replace(
        scene,
        cloud=old.cloud,
        settings=settings,
        pinned=scene.pinned if old.pinned is new.pinned else old.pinned,
        fresh=scene.fresh if old.fresh is new.fresh else old.fresh,
    )
    target.append(Step(scene, restored))
    return restored
