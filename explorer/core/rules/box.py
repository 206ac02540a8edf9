"""The bounding box of the sample."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import Source
from explorer.core.risk.laws import Law
from explorer.core.risk.product_laws import box_law
from explorer.core.risk.profiles import box_profile
from explorer.core.rules.shapes import AcceptedSet, BatchedRule, Box, marked
from explorer.core.types import Bools, Floats


@dataclass(frozen=True)
class BoundingBox(BatchedRule):
    name = "box"
    label = "Bounding box"
    summary = "Accept the smallest upright rectangle that holds the sample."
    is_example = True
    dimension = 4

    @property
    def largest_size(self) -> int:
        return 4

    @property
    def smallest_size(self) -> int:
        return 2

    def law(self, n: int, k: int, source: Source) -> Law | None:
        return self.overall_law(n, source) if k in self.sizes_possible(n) else None

    def overall_law(self, n: int, source: Source) -> Law | None:
        return box_law(n) if source.independent and n > 1 else None

    def profile(self, n: int, k: int, source: Source) -> float | None:
        return float(box_profile(n, k)) if source.independent else None

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        extremes = np.stack([samples.argmin(axis=1), samples.argmax(axis=1)], axis=1)
        corners = np.take_along_axis(samples, extremes, axis=1)
        return marked(samples, extremes.reshape(-1, 4)), Box(corners[:, 0], corners[:, 1])
