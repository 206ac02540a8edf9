"""Undo and redo over the steps that change the cloud or replace other work."""

from dataclasses import dataclass, field, replace

from explorer.core.checks import InputError
from explorer.core.quantity import counted
from explorer.scene.model import Scene

MAX_STEPS = 200
MAX_BYTES = 48 * 2**20


@dataclass(frozen=True)
class Step:
    """`said` tells the user what of theirs the step replaced, if anything."""

    before: Scene
    after: Scene
    gesture: object = None
    said: str = ""

    @property
    def only_settings(self) -> bool:
        return not self.said and self.after.cloud is self.before.cloud


@dataclass
class History:
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)
    seen: Step | None = None
    """The replacement that the user has accepted."""
    arrival: Step | None = None
    """The last step before the current page was opened."""

    def record(self, before: Scene, after: Scene, gesture: object = None, said: str = "") -> None:
        """Changes that share a gesture, such as the moves of one drag, make a single step.

        A change of settings alone is a step only if it has a gesture or something to say.
        """
        if gesture is not None and self.done and self.done[-1].gesture == gesture:
            before = self.done.pop().before
        step = Step(before, after, gesture, said or _loss(before, after))
        if step.only_settings and (gesture is None or after.settings == before.settings):
            return
        self.done.append(step)
        self.undone.clear()
        while len(self.done) > MAX_STEPS or self._bytes() > MAX_BYTES:
            del self.done[0]

    def turn_page(self) -> None:
        """Forget the moves of sliders that are now out of sight."""
        for steps in self.done, self.undone:
            steps[:] = [step for step in steps if not step.only_settings]
        self.arrival = self.done[-1] if self.done else None

    @property
    def has_step_on_this_page(self) -> bool:
        return bool(self.done) and self.done[-1] is not self.arrival

    def undo(self, scene: Scene) -> Scene:
        return _reverse(scene, self.done, self.undone)

    def redo(self, scene: Scene) -> Scene:
        return _reverse(scene, self.undone, self.done)

    def undo_through(self, step: Step, scene: Scene) -> Scene:
        while step in self.done:
            scene = self.undo(scene)
        return scene

    @property
    def replacements(self) -> list[Step]:
        """The steps that replaced some work, oldest first."""
        return [step for step in self.done if step.said]

    def announced(self, scene: Scene) -> Step | None:
        """The latest of them, until the user accepts it or starts new work on what it brought."""
        step = next(reversed(self.replacements), None)
        if step is None or step is self.seen:
            return None
        return step if scene.cloud is step.after.cloud or scene.cloud.pristine_recipe else None

    def _bytes(self) -> int:
        return sum(step.before.cloud.nbytes for step in self.done if not step.only_settings)


def _loss(before: Scene, after: Scene) -> str:
    """What goes that no seed brings back."""
    old, new = before.cloud, after.cloud
    # Erasing the one added point also leaves just the recipe, but the rows remember that point.
    regenerated = new.pristine_recipe and new.rows.issued == len(new.points)
    continued = not regenerated and new.lineage == old.lineage and len(new.points)
    if not old.pristine_recipe and len(old.points) and not continued:
        verb = "Replaced" if len(new.points) else "Cleared"
        return f"{verb} your {counted(len(old.points), 'point')}."
    if before.pinned and after.pinned is not before.pinned:
        return "Replaced the pinned scene." if after.pinned else "Removed the pinned scene."
    if before.fresh and after.fresh is not before.fresh:
        return "Replaced the second file." if after.fresh else "Removed the second file."
    return ""


def _reverse(scene: Scene, source: list[Step], target: list[Step]) -> Scene:
    """Take back what the last step changed, and keep the settings that were changed since."""
    if not source:
        return scene
    step = source[-1]
    old, new = step.before, step.after
    settings = {name: scene[name] if old[name] == new[name] else old[name] for name in old.settings}
    pinned = scene.pinned if old.pinned is new.pinned else old.pinned
    fresh = scene.fresh if old.fresh is new.fresh else old.fresh
    try:
        restored = replace(scene, cloud=old.cloud, settings=settings, pinned=pinned, fresh=fresh)
    except InputError:
        # A later setting, such as a log axis, does not suit the old points.
        restored = replace(old, pinned=pinned, fresh=fresh)
    source.pop()
    target.append(Step(scene, restored, said=step.said))
    return restored
