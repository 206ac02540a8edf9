"""A scene's cloud, read as the trials of a search."""

from dataclasses import dataclass

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.core.front import far_corner, signs_of
from explorer.core.lazy import lazy
from explorer.core.search.outlook import REACH, Outlook, search_outlook
from explorer.core.types import Floats
from explorer.scene.model import Scene

_BETTER = {"min": "smaller", "max": "larger"}


@dataclass(frozen=True, eq=False)
class Search:
    """`whole` covers every trial, and `outlook` those that the forecast rests on."""

    scene: Scene

    @lazy
    def whole(self) -> Outlook:
        return self._outlook(self.scene.points)

    @lazy
    def outlook(self) -> Outlook:
        first, points = self.scene["outlook.first"], self.scene.points
        return self._outlook(points[:first]) if 0 < first < len(points) else self.whole

    @property
    def partial(self) -> bool:
        return self.outlook is not self.whole

    @property
    def aims(self) -> list[tuple[str, str]]:
        """Each axis's title, which is the user's text, and which way is better."""
        pairs = zip(self.scene.axis_titles, self.scene.sense, strict=True)
        return [(title, _BETTER[sense]) for title, sense in pairs]

    @property
    def premise(self) -> str:
        edits = ", your edits included" if self.scene.assumptions.edited else ""
        trials = f"the first {self.outlook.trials:,} trials" if self.partial else "the trials"
        return f"This supposes that {trials} were drawn at random{edits}, and the next ones alike."

    def _outlook(self, points: Floats) -> Outlook:
        scene = self.scene
        generated = scene.assumptions.iid and not scene.assumptions.edited
        return search_outlook(
            points,
            scene.sense,
            min(scene["outlook.more"], REACH * len(points)),
            reference=reference_of(scene) if len(points) else None,
            confidence=scene["confidence"],
            assume_random=scene["outlook.random"] or generated,
        )


def reference_of(scene: Scene) -> Floats:
    """In scores. An axis that the user has not set takes its worst value."""
    box = np.array([scene.points.min(axis=0), scene.points.max(axis=0)])
    reference = far_corner(box, signs_of(scene.sense))
    for axis, typed in enumerate((scene["outlook.reference_x"], scene["outlook.reference_y"])):
        if typed:
            reference[axis] = _score(scene, axis, typed)
    return reference


def _score(scene: Scene, axis: int, typed: str) -> float:
    try:
        value = float(typed)
    except ValueError:
        value = np.nan
    if not np.isfinite(value) or (scene.log[axis] and value <= 0):
        above = " above 0, as its axis is logarithmic" if scene.log[axis] else ""
        raise InputError(
            f"The reference for {quoted(scene.cloud.columns[axis])} must be a number{above}, "
            f"not {quoted(typed)}."
        )
    return float(np.log10(value) if scene.log[axis] else value) / scene.scales[axis]
