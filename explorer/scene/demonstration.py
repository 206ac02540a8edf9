"""Making risk happen: new points thrown at a region, and new samples that trace its tail."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.rules import Rule
from explorer.core.seeds import random_stream
from explorer.core.trials.run import Trials, run_trials
from explorer.core.types import Bools, Floats, Progress, no_progress
from explorer.scene.settings.explore import MOST_SAMPLES
from explorer.scene.summary import Overlay

# In the units of Rule.effort: about a second.
_BUDGET = 12_000_000
_THROWS, _SAMPLES = 1, 2


@dataclass(frozen=True, eq=False)
class Throws:
    points: Floats
    missed: Bools

    @property
    def misses(self) -> int:
        return int(np.count_nonzero(self.missed))

    @property
    def rate(self) -> Quantity:
        return Quantity(self.misses / len(self.points), Basis.OBSERVED)


def throws(overlay: Overlay) -> Throws | None:
    """The scene's new points. More extend fewer, and an edit judges the same ones again."""
    scene, count = overlay.scene, overlay.scene["explore.thrown"]
    if scene.distribution is None or scene.cloud.recipe is None or not count:
        return None
    points = scene.distribution.sample(random_stream([scene.cloud.recipe.seed, _THROWS]), count)
    return Throws(points, ~overlay.fit.contains(points))


def sampling_request(overlay: Overlay) -> tuple[Rule, Distribution, int, int | None] | None:
    """The arguments of `new_samples`, where the cloud has a generator and its region a tail."""
    case, distribution = overlay.case, overlay.scene.distribution
    if distribution is None or case.distorted or case.beta is None:
        return None
    if case.n < case.rule.fewest_points:
        return None
    return case.rule, distribution, case.n, case.k if case.rule.has_boundary else None


def new_samples(
    rule: Rule, distribution: Distribution, n: int, k: int | None, progress: Progress = no_progress
) -> Trials:
    """All the samples that can be shown, at once, so that showing one more costs nothing."""
    seed = random_stream([n, _SAMPLES])
    return run_trials(rule, distribution, n, MOST_SAMPLES, seed, k, _BUDGET, progress)
