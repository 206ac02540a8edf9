"""Testing a scene's regions on rows that they were not fitted to."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.binomial import Tally
from explorer.core.checks import InputError, check_finite_rows
from explorer.core.seeds import random_stream
from explorer.core.types import Bools, Floats, Progress, no_progress
from explorer.scene.cloud import Cloud
from explorer.scene.copies import copied_rows
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Overlay, Summary


@dataclass(frozen=True, eq=False)
class RegionResult:
    """One region's answer to each new row, with the exact binomial interval of its miss rate."""

    overlay: Overlay
    accepted: Bools
    missed: Tally

    @property
    def above_guarantee(self) -> bool:
        """Whether the whole interval lies above the promised risk."""
        promised = self.overlay.guarantee.quantity
        return promised is not None and self.missed.low > promised.value


@dataclass(frozen=True, eq=False)
class HoldOut:
    """`points` are the scores of the `new` rows."""

    fitted: Summary
    points: Floats
    new: Cloud
    results: dict[str, RegionResult]


def hold_out(scene: Scene, progress: Progress = no_progress) -> HoldOut:
    fitted, new = _split(scene)
    points = check_finite_rows(scene.scores_of(new), "the scaled new rows")
    summary = Summary(fitted)
    results = {
        key: RegionResult(summary.overlay(key), accepted, Tally.of(~accepted, scene["confidence"]))
        for key, accepted in acceptances(summary, points, progress).items()
    }
    return HoldOut(summary, points, new, results)


def acceptances(
    summary: Summary, points: Floats, progress: Progress = no_progress
) -> dict[str, Bools]:
    """Which points each overlay accepts."""
    return {key: summary.overlay(key).fit.contains(points, progress) for key in OVERLAYS}


def _split(scene: Scene) -> tuple[Scene, Cloud]:
    """The scene to fit, and the new rows."""
    if scene["what_if.rows"] == "file":
        return scene, _second_file(scene)
    count = len(scene.points)
    if count < 2:
        raise InputError(f"Holding rows out needs at least 2 points, and the cloud has {count}.")
    order, wanted = np.arange(count)[::-1], round(scene["what_if.share"] * count)
    if scene["what_if.rows"] == "random":
        # Drawn by number, so that erasing a point sends no other to the other side. The stream is
        # one of its own, since a generated cloud may have the same seed.
        rows = scene.cloud.rows
        drawn = 1 + random_stream(scene["what_if.seed"]).spawn(1)[0].permutation(rows.issued)
        turns = np.argsort(drawn)[rows.numbers - 1]
        order = np.argsort(turns)
        wanted = int(np.count_nonzero(turns < round(scene["what_if.share"] * rows.issued)))
    held = np.zeros(count, bool)
    held[order[: min(max(wanted, 1), count - 1)]] = True
    # The split never looks at the values, so what is left of a generated sample is still one.
    return replace(scene, cloud=scene.cloud.take(~held)), scene.cloud.take(held)


def _second_file(scene: Scene) -> Cloud:
    if scene.fresh is None or not len(scene.fresh.points):
        raise InputError("Load a second file to test the regions on.")
    copied = copied_rows(scene.cloud.points, scene.fresh.points)
    if copied == len(scene.fresh.points):
        raise InputError(
            "Every row of the second file is one that the regions were fitted to, so it tests "
            "nothing. Choose another file or sheet, or hold out some of the cloud's own rows."
        )
    if copied:
        raise InputError(
            f"The second file repeats {copied:,} of the rows that the regions were fitted to, "
            "which would flatter them. Keep only the new rows in it."
        )
    return scene.fresh
