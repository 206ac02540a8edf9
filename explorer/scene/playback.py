"""A scene as a sequence: its points arriving one by one, or one of its settings sweeping."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.checks import InputError
from explorer.core.lazy import lazy
from explorer.core.risk.statement import Certificate
from explorer.core.types import Progress, no_progress
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Overlay, Summary

SWEEPS = {"epsilon": np.arange(2, 91, 2) / 100, "power": np.arange(20, 61) / 20}


@dataclass(frozen=True, eq=False)
class Moment:
    """`missed` says that the newest point fell outside the region of the points before it."""

    position: float
    summary: Summary
    overlay: Overlay
    missed: bool = False

    @lazy
    def guarantee(self) -> Certificate:
        """A film has too many frames to compute a law on a grid for each."""
        return self.overlay.case.by_formula.guarantee


def arrivals(scene: Scene, key: str, length: int, progress: Progress = no_progress) -> list[Moment]:
    """The scene after each of its first points. A generator carries on past the cloud's size."""
    recipe = scene.cloud.pristine_recipe
    if recipe is not None:
        clouds = [replace(recipe, size=size).cloud() for size in range(1, length + 1)]
    else:
        most = min(length, len(scene.points))
        clouds = [scene.cloud.take(slice(size)) for size in range(1, most + 1)]
    moments = _moments(range(1, len(clouds) + 1), [_with(scene, c) for c in clouds], key, progress)
    earlier = [Summary(_with(scene, scene.cloud.cleared())), *(m.summary for m in moments)]
    return [
        replace(
            moment, missed=not before.overlay(key).fit.contains(moment.summary.scene.points[-1])
        )
        for before, moment in zip(earlier, moments, strict=False)
    ]


def sweep(scene: Scene, setting: str, progress: Progress = no_progress) -> list[Moment]:
    """The FullCP region as `epsilon` or `power` runs through its range."""
    values = SWEEPS[setting].tolist()
    scenes = [scene.with_settings({setting: value}) for value in values if len(scene.points)]
    return _moments(values, scenes, "fullcp", progress)


def _with(scene: Scene, cloud: Cloud) -> Scene:
    return Scene(cloud, scene.settings)


def _moments(
    positions: Iterable[float], scenes: list[Scene], key: str, progress: Progress
) -> list[Moment]:
    if not scenes:
        raise InputError("There are no points to play. Choose a generator, or draw on Explore.")
    moments: list[Moment] = []
    for position, scene in zip(positions, scenes, strict=True):
        progress(len(moments) / len(scenes))
        summary = Summary(scene)
        moments.append(Moment(position, summary, summary.overlay(key)))
    return moments
