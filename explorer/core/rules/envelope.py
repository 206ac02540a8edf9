"""The coordinatewise envelope: accept up to the largest value seen on each axis."""

from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import Source
from explorer.core.risk.laws import Law
from explorer.core.risk.product_laws import envelope_law
from explorer.core.risk.profiles import envelope_profile
from explorer.core.rules.shapes import AcceptedSet, BatchedRule, Box, marked
from explorer.core.types import Bools, Floats


@dataclass(frozen=True)
class Envelope(BatchedRule):
    name = "envelope"
    label = "Envelope"
    summary = "Accept everything up to the largest x and the largest y in the sample."
    is_example = True
    dimension = 2

    @property
    def largest_size(self) -> int:
        return 2

    def law(self, n: int, k: int, source: Source) -> Law | None:
        return self.overall_law(n, source) if k in self.sizes_possible(n) else None

    def overall_law(self, n: int, source: Source) -> Law | None:
        return envelope_law(n) if source.independent else None

    def profile(self, n: int, k: int, source: Source) -> float | None:
        return float(envelope_profile(n, k)) if source.independent else None

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        largest = samples.argmax(axis=1)
        high = np.take_along_axis(samples, largest[:, None], axis=1)[:, 0]
        return marked(samples, largest), Box(np.full_like(high, -np.inf), high)
