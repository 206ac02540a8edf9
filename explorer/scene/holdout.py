"""Testing a scene's regions on rows that they were not fitted to."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import bdtrc

from explorer.core.binomial import clopper_pearson
from explorer.core.checks import InputError, check_finite_rows
from explorer.core.quantity import Basis, Quantity
from explorer.core.seeds import random_stream
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Overlay, Summary

# Honest files of rounded values share rows too, and are taken for copies this rarely.
_FALSE_ALARM = 1e-3


@dataclass(frozen=True, eq=False)
class Trial:
    """One region's answer to each new row, with the exact binomial interval of its miss rate."""

    overlay: Overlay
    accepted: Bools
    low: Quantity
    high: Quantity

    @property
    def misses(self) -> int:
        return int(np.count_nonzero(~self.accepted))

    @property
    def rate(self) -> Quantity:
        return Quantity(self.misses / len(self.accepted), Basis.OBSERVED)

    @property
    def interval(self) -> str:
        return f"{self.low.figure(percent=True)} to {self.high.figure(percent=True)}"

    @property
    def above_guarantee(self) -> bool:
        """Whether the whole interval lies above the promised risk."""
        promised = self.overlay.guarantee.quantity
        return promised is not None and self.low.value > promised.value


@dataclass(frozen=True, eq=False)
class HoldOut:
    """`rows` number the new points within the cloud or the second file that they come from."""

    fitted: Summary
    points: Floats
    rows: Ints
    trials: dict[str, Trial]


def hold_out(scene: Scene, progress: Progress = no_progress) -> HoldOut:
    fitted, points, rows = _split(scene)
    summary = Summary(fitted)
    trials = {}
    for key, accepted in acceptances(summary, points, progress).items():
        misses = np.count_nonzero(~accepted)
        low, high = clopper_pearson(misses, len(points), 1 - scene["confidence"])
        ends = Quantity(float(low), Basis.LOWER_BOUND), Quantity(float(high), Basis.UPPER_BOUND)
        trials[key] = Trial(summary.overlay(key), accepted, *ends)
    return HoldOut(summary, points, rows, trials)


def acceptances(
    summary: Summary, points: Floats, progress: Progress = no_progress
) -> dict[str, Bools]:
    """Which points each overlay accepts."""
    return {key: summary.overlay(key).fit.contains(points, progress) for key in OVERLAYS}


def _same_rows(first: Floats, second: Floats) -> bool:
    """In any order."""
    return len(first) == len(second) and np.array_equal(
        first[np.lexsort(first.T)], second[np.lexsort(second.T)]
    )


def _copied_rows(fitted: Floats, fresh: Floats) -> int:
    """How many rows stand once in each file, if that is more than chance allows, and else 0.

    Were all rows i.i.d., a value that occurs twice would often have both copies in one file.
    """
    pooled = np.vstack([fitted, fresh]).view(np.complex128).ravel()
    _, value, counts = np.unique(pooled, return_inverse=True, return_counts=True)
    twice = counts == 2
    once_fitted = np.bincount(value[: len(fitted)], minlength=len(counts)) == 1
    across = int(np.count_nonzero(twice & once_fitted))
    chance = 2 * len(fitted) * len(fresh) / max(len(pooled) * (len(pooled) - 1), 1)
    return across if across and bdtrc(across - 1, twice.sum(), chance) < _FALSE_ALARM else 0


def _split(scene: Scene) -> tuple[Scene, Floats, Ints]:
    """The scene to fit, the new points and their rows."""
    if scene["what_if.rows"] == "file":
        if scene.fresh is None or not len(scene.fresh.points):
            raise InputError("Load a second file to test the regions on.")
        if _same_rows(scene.fresh.points, scene.cloud.points):
            raise InputError(
                "The second file holds the very rows that the regions were fitted to, so it "
                "tests nothing. Choose another file or sheet."
            )
        if copied := _copied_rows(scene.cloud.points, scene.fresh.points):
            raise InputError(
                f"The second file repeats {copied:,} of the rows that the regions were fitted to, "
                "which would flatter them. Keep only the new rows in it."
            )
        points = check_finite_rows(scene.scores(scene.fresh.points), "the scaled second file")
        return scene, points, np.arange(len(points))
    count = len(scene.points)
    if count < 2:
        raise InputError(f"Holding rows out needs at least 2 points, and the cloud has {count}.")
    held = min(max(round(scene["what_if.share"] * count), 1), count - 1)
    rows = np.arange(count - held, count)
    if scene["what_if.rows"] == "random":
        # A stream of its own, since a generated cloud may have the same seed.
        rng = random_stream(scene["what_if.seed"]).spawn(1)[0]
        rows = np.sort(rng.permutation(count)[:held])
    # The split never looks at the values, so what is left of a generated sample is still one.
    cloud = scene.cloud.take(np.delete(np.arange(count), rows))
    return replace(scene, cloud=cloud), scene.points[rows], rows
