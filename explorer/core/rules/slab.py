"""The slab program, min high - low with low <= x <= high, peeled from both ends."""

from dataclasses import dataclass

import numpy as np

from explorer.core.rules.shapes import AcceptedSet, BatchedRule, between, marked, picked
from explorer.core.types import Bools, Floats, Ints


def ends(samples: Floats, depth: int) -> tuple[Ints, Ints]:
    """The `depth` leftmost and rightmost points of each sample, both from the outside in."""
    order = np.argsort(samples[..., 0], axis=1)
    return order[:, :depth], order[:, ::-1][:, :depth]


@dataclass(frozen=True)
class Slab(BatchedRule):
    name = "slab"
    label = "Slab"
    summary = "Peel points off both ends in pairs, and accept every x between those that remain."
    is_example = True
    dimension = 2
    discard_step = 2
    violates_discards = True

    discards: int = 0

    @property
    def fixed_size(self) -> int:
        return self.discards + 2

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        left, right = ends(samples, self.fixed_size // 2)
        x = samples[..., 0]
        slabs = between(0, picked(x, left[:, -1]), picked(x, right[:, -1]))
        return marked(samples, np.hstack([left, right])), slabs
