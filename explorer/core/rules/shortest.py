"""Generic discarding: the slab program, with the discards chosen to make it narrowest."""

from dataclasses import dataclass

import numpy as np

from explorer.core.rules.shapes import AcceptedSet, BatchedRule, between, marked, picked
from explorer.core.rules.slab import ends
from explorer.core.types import Bools, Floats


@dataclass(frozen=True)
class ShortestInterval(BatchedRule):
    name = "shortest"
    label = "Shortest interval"
    summary = "Discard whichever few points leave the narrowest range of x, and accept that range."
    is_example = True
    dimension = 2
    discard_step = 1
    violates_discards = True

    discards: int = 2

    @property
    def proper(self) -> bool:
        """With nothing to choose, it is the slab."""
        return not self.discards

    @property
    def fixed_size(self) -> int:
        return self.discards + 2

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        left, right = ends(samples, self.discards + 1)
        # Window j drops j points on the left and the rest on the right.
        right = right[:, ::-1]
        lows, highs = picked(samples[..., 0], left), picked(samples[..., 0], right)
        best = (highs - lows).argmin(axis=1)
        outside = np.where(np.arange(self.discards + 1) <= best[:, None], left, right)
        members = marked(samples, np.column_stack([outside, picked(right, best)]))
        return members, between(0, picked(lows, best), picked(highs, best))
