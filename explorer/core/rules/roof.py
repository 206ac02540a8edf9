"""The roof-line program, min a with y <= a + b (x - pivot), with cascaded support removal."""

from dataclasses import dataclass

import numpy as np
import scipy

from explorer.core.clouds import Distribution
from explorer.core.rules.base import Rule
from explorer.core.rules.lines import Roofs, lowest_line, residuals
from explorer.core.rules.shapes import BatchedRule, marked, picked
from explorer.core.types import Bools, Floats, Ints


def _support(local: Floats, removed: Bools) -> tuple[Ints, Floats, Floats]:
    """The two support points, slope and height of the lowest roof over the points that remain."""

    def highest(slopes: Floats) -> Ints:
        return np.where(removed, -np.inf, residuals(local, slopes)).argmax(axis=1)[:, None]

    on_left = local[..., 0] < 0
    left, right = ((side & ~removed).argmax(axis=1)[:, None] for side in (on_left, ~on_left))
    left, right, slopes = lowest_line(left, right, lambda at: picked(local, at[:, 0]), highest)
    heights = np.where(removed, -np.inf, residuals(local, slopes)).max(axis=1)
    return np.hstack([left, right]), slopes, heights


@dataclass(frozen=True)
class RoofLine(BatchedRule):
    """The acceptance set is the certified one, under the lines of all stages."""

    name = "roof"
    label = "Roof line"
    summary = "Accept what is under the covering line lowest at the pivot, at every stage."
    is_example = True
    assumption = "Each side of a pivot, fixed in advance, keeps a point at every stage."
    dimension = 2
    discard_step = 2
    inner_certificate = True

    discards: int = 0
    center: tuple[float, float] = (0.0, 0.0)

    @property
    def fixed_size(self) -> int:
        return self.discards + 2

    def effort(self, n: int) -> int:
        return self.fixed_size * n + 30

    def assumption_failure(self, n: int, distribution: Distribution) -> float:
        left = float(distribution.cdf((self.center[0], np.inf)))
        too_few = scipy.special.bdtr(min(self.discards // 2, n), n, [left, 1 - left])
        return min(float(too_few.sum()), 1.0)

    def final(self) -> Rule:
        return FinalRoofLine(self.discards, self.center)

    def solve(self, samples: Floats) -> tuple[Bools, Roofs]:
        runs, n, _ = samples.shape
        stages = self.fixed_size // 2
        anchor = np.column_stack([np.full(runs, self.center[0]), samples[:, 0, 1]])
        on_left = np.count_nonzero(samples[..., 0] < self.center[0], axis=1)
        solved = np.minimum(on_left, n - on_left) >= stages
        local = (samples - anchor[:, None])[solved]
        removed = np.zeros(local.shape[:2], dtype=bool)
        slopes, heights = np.zeros((2, runs, stages))
        for stage in range(stages):
            support, slopes[solved, stage], heights[solved, stage] = _support(local, removed)
            removed |= marked(local, support)
        members = np.ones((runs, n), dtype=bool)
        members[solved] = removed
        return members, Roofs(anchor, slopes, heights, solved)

    def shortfall(self, cloud: Floats) -> str:
        left = np.count_nonzero(cloud[:, 0] < self.center[0])
        if len(cloud) < self.fewest_points or min(left, len(cloud) - left) >= self.fixed_size // 2:
            return super().shortfall(cloud)
        return (
            f"The {'left' if 2 * left < len(cloud) else 'right'} of the pivot has run out of "
            f"points, so the line falls without limit. Each side needs {self.fixed_size // 2}."
        )


@dataclass(frozen=True)
class FinalRoofLine(RoofLine):
    """The last stage's line alone. It may accept discarded points, so it has no exact law."""

    label = "Final roof line"
    proper = False
    inner_certificate = False

    def solve(self, samples: Floats) -> tuple[Bools, Roofs]:
        members, roofs = super().solve(samples)
        return members, roofs.last_line()
