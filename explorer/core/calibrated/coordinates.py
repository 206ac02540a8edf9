"""Linear changes of coordinates that make a cloud about as wide in every direction."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core.checks import MAX_COORDINATE
from explorer.core.immutable import Immutable
from explorer.core.types import Floats

# A direction in which the rows do not vary gets this width, relative to the others.
_FLAT = 1e-6
_ROUNDS = 8
_UNCLIPPED = 0.9


@dataclass(frozen=True, eq=False)
class Coordinates(Immutable):
    """z = turn @ ((x - center) / scales). Keeping the scales apart leaves `turn` of modest size."""

    center: Floats
    scales: Floats
    turn: Floats

    def apply(self, rows: Floats) -> Floats:
        scaled = np.clip((rows - self.center) / self.scales, -MAX_COORDINATE, MAX_COORDINATE)
        # Not a matrix product, whose rounding depends on the batch: equal rows must score equally.
        turned = scaled[:, :1] * self.turn[:, 0]
        for axis in range(1, len(self.center)):
            turned += scaled[:, axis, None] * self.turn[:, axis]
        return np.clip(turned, -MAX_COORDINATE, MAX_COORDINATE)

    def undo(self, rows: Floats) -> Floats:
        return self.center + self.scales * (rows @ np.linalg.inv(self.turn).T)

    @property
    def widths(self) -> Floats:
        """How far the unit ball reaches along each of the cloud's axes."""
        return self.scales * np.linalg.norm(np.linalg.inv(self.turn), axis=1)

    @property
    def log_volume(self) -> float:
        """Of the unit cube, in the cloud's units."""
        return float(np.log(self.scales).sum() - np.linalg.slogdet(self.turn)[1])

    def rounded_by(self, offsets: Floats) -> "Coordinates":
        """Coordinates in which these offsets, given in the present ones, look round."""
        count, dims = offsets.shape
        variances, directions = np.linalg.eigh(offsets.T @ offsets / count)
        if count < 3 * dims or not variances[-1] > 0:
            return self
        turn = directions / np.sqrt(np.maximum(variances, variances[-1] * _FLAT**2)) @ directions.T
        left, stretches, right = np.linalg.svd(turn @ self.turn)
        stretches = np.minimum(stretches, stretches[-1] / _FLAT)
        return Coordinates(self.center, self.scales, left * stretches @ right)


def upright(rows: Floats) -> Coordinates:
    """Each axis on its own: the middle 90% of its values go from -1 to 1."""
    low, high = np.quantile(rows, [0.05, 0.95], axis=0)
    center = (low + high) / 2
    scales = np.where(high > low, (high - low) / 2, np.abs(rows - center).max(axis=0))
    flat = _FLAT * np.where(center != 0, np.abs(center), scales.max() or 1.0)
    scales = np.maximum(np.where(scales > 0, scales, flat), 1 / MAX_COORDINATE)
    return Coordinates(center, scales, np.eye(len(center)))


def whitening(rows: Floats) -> Coordinates:
    """Zero mean and unit covariance, with the farthest tenth pulled in so that no few rows rule."""
    found = replace(upright(rows), center=np.median(rows, axis=0))
    for _ in range(_ROUNDS):
        offsets = pulled_in(found.apply(rows))
        middle = offsets.mean(axis=0)
        found = replace(found, center=found.undo(middle)).rounded_by(offsets - middle)
    return found


def pulled_in(offsets: Floats) -> Floats:
    """With the longest tenth shortened to the length of the next."""
    lengths = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    moved = lengths[lengths > 0]
    if not len(moved):
        return offsets
    place = int(_UNCLIPPED * (len(moved) - 1))
    limit = np.partition(moved, place)[place]
    return offsets * (limit / np.maximum(lengths, limit))[:, None]
