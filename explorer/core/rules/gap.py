"""The largest-gap rule, whose natural two-point boundary is not a proper one."""

from dataclasses import dataclass

import numpy as np

from explorer.core.clouds import Distribution
from explorer.core.rules.shapes import AcceptedSet, BatchedRule, clipped_to_box, marked, picked
from explorer.core.types import Bools, Floats


def _angles(offsets: Floats) -> Floats:
    return np.arctan2(offsets[..., 1], offsets[..., 0])


@dataclass(frozen=True, eq=False)
class AllButWedge(AcceptedSet):
    """Every direction from the centre but those strictly between `start` and `end`."""

    center: Floats
    start: Floats
    end: Floats

    def contains(self, rows: Floats) -> Bools:
        angles = _angles(rows - self.center)
        past, short = angles > self.start, angles < self.end
        return ~(past & short if self.start < self.end else past | short)

    def probability(self, distribution: Distribution) -> Floats:
        return distribution.polygon_probability(self._polygon(distribution.reach))

    def ring(self, box: Floats) -> Floats:
        return clipped_to_box(self._polygon(box), box)

    def _polygon(self, box: Floats) -> Floats:
        """The centre and five points on an arc, whose chords all pass outside the box."""
        center = self.center[..., None, :]
        radius = 3 * np.abs(box - center).max(axis=(-1, -2), keepdims=True)
        width = (self.start - self.end) % (2 * np.pi)
        angles = np.linspace(self.end, self.end + width, 5, axis=-1)
        arc = center + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        return np.concatenate([center, arc], axis=-2)


@dataclass(frozen=True)
class LargestGap(BatchedRule):
    name = "gap"
    label = "Largest gap"
    summary = "Seen from a fixed centre, reject the widest empty wedge and accept the rest."
    is_example = True
    proper = False

    center: tuple[float, float] = (0.0, 0.0)

    @property
    def fixed_size(self) -> int:
        return 2

    def solve(self, samples: Floats) -> tuple[Bools, AcceptedSet]:
        angles = _angles(samples - self.center)
        order = np.argsort(angles, axis=1)
        around = picked(angles, order)
        widest = np.diff(around, append=around[:, :1] + 2 * np.pi).argmax(axis=1)
        sides = picked(order, (widest[:, None] + (0, 1)) % order.shape[1])
        centers = np.tile(self.center, (len(samples), 1))
        return marked(samples, sides), AllButWedge(centers, *picked(angles, sides).T)
