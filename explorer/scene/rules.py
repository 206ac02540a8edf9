"""From a scene to the rules and results of the Boundary rules page."""

from dataclasses import replace

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.core.rules.cascade import SUPPORT_SIZE
from explorer.core.trials.experiment import Experiment
from explorer.core.types import Ints
from explorer.scene.cloud import Recipe
from explorer.scene.fitting import center_of, rule_of
from explorer.scene.model import Scene

_LARGEST_SIMULATED = 500


def cascade_experiment(scene: Scene) -> Experiment | None:
    """The scene's cascade on fresh samples: from its generator, or else from a Gaussian."""
    distribution, center = scene.distribution, center_of(scene)
    if distribution is None:
        distribution, center = Recipe("gaussian").distribution(), (0.0, 0.0)
    discards = SUPPORT_SIZE * scene["rules.stage"]
    rule = rule_of(scene, scene["rules.program"], discards=discards, center=center)
    n = min(len(scene.points), _LARGEST_SIMULATED)
    return (
        Experiment(rule, distribution, n, rule.fewest_points) if n >= rule.fewest_points else None
    )


def first_points(scene: Scene, count: int) -> Scene:
    if recipe := scene.cloud.pristine_recipe:
        return scene.with_cloud(replace(recipe, size=count).cloud())
    return scene.with_cloud(scene.cloud.take(slice(count)))


def held_out(scene: Scene) -> Ints:
    """The rows that the user holds out. Numbers that no point has are passed over."""
    words = scene["rules.held_out"].replace(",", " ").split()
    for word in words:
        if not word.isdecimal():
            raise InputError(f"Held-out points must be numbers such as 1 4 7, not {quoted(word)}.")
    numbers = [int(word) for word in words if int(word) <= scene.cloud.rows.issued]
    return np.flatnonzero(np.isin(scene.cloud.rows.numbers, numbers))
