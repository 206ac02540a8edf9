"""The minimax strip: min h with |y - a - b x| <= h, which is Chebyshev's line fit."""

from dataclasses import dataclass

import numpy as np

from explorer.core.rules.lines import Band, lowest_line, residuals
from explorer.core.rules.shapes import AcceptedSet, BatchedRule, marked, picked
from explorer.core.types import Bools, Floats, Ints


@dataclass(frozen=True)
class MinimaxStrip(BatchedRule):
    name = "strip"
    label = "Minimax strip"
    summary = "Accept the sloping strip of least height that holds the sample."
    is_example = True
    dimension = 3

    @property
    def fixed_size(self) -> int:
        return 3

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        """The strip's height is that of the lowest line above all differences of two points."""
        local = samples - samples[:, :1]

        def difference(pairs: Ints) -> Floats:
            return picked(local, pairs[:, 0]) - picked(local, pairs[:, 1])

        def top_and_bottom(slopes: Floats) -> Ints:
            heights = residuals(local, slopes)
            return np.column_stack([heights.argmax(axis=1), heights.argmin(axis=1)])

        x = local[..., 0]
        widest = np.column_stack([x.argmin(axis=1), x.argmax(axis=1)])
        upright = np.ptp(x, axis=1) == 0
        widest[upright] = top_and_bottom(np.zeros(len(x)))[upright]
        left, right, slopes = lowest_line(widest, widest[:, ::-1], difference, top_and_bottom)
        heights = residuals(local, slopes)
        band = Band(samples[:, 0], slopes, heights.min(axis=1), heights.max(axis=1))
        return marked(samples, np.hstack([left, right])), band
