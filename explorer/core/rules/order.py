"""Scalar calibration: the threshold is an order statistic of one score."""

from dataclasses import dataclass

import numpy as np

from explorer.core.rules.shapes import AcceptedSet, BatchedRule, between, marked, picked
from explorer.core.types import Bools, Floats


@dataclass(frozen=True)
class OrderStatistic(BatchedRule):
    name = "order"
    label = "Order statistic"
    summary = "Accept everything up to the highest point that is not discarded."
    is_example = True
    dimension = 1
    discard_step = 1
    violates_discards = True

    discards: int = 0

    @property
    def fixed_size(self) -> int:
        return self.discards + 1

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        scores = samples[..., 1]
        highest = np.argpartition(scores, -self.fixed_size, axis=1)[:, -self.fixed_size :]
        return marked(samples, highest), between(1, -np.inf, picked(scores, highest[:, 0]))
