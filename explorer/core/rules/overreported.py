"""An implementation that lists more points than its decision needs."""

from dataclasses import dataclass

from explorer.core.rules.box import BoundingBox
from explorer.core.rules.envelope import Envelope
from explorer.core.rules.shapes import AcceptedSet, BatchedRule
from explorer.core.types import Bools, Floats


@dataclass(frozen=True)
class OverReported(BatchedRule):
    name = "overreported"
    label = "Over-reported envelope"
    summary = "Accept the envelope, but list the leftmost and lowest points as boundary too."
    is_example = True
    proper = False

    @property
    def largest_size(self) -> int:
        return 4

    @property
    def smallest_size(self) -> int:
        return 2

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        return BoundingBox().solve(samples)[0], Envelope().solve(samples)[1]
