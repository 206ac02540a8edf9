"""The shapes on offer. Each is a score, fitted to the shaping rows and growing outward."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import scipy
import shapely

from explorer.core.calibrated.contour import Tracing, trace
from explorer.core.calibrated.coordinates import Coordinates, pulled_in, upright, whitening
from explorer.core.immutable import Immutable
from explorer.core.lazy import lazy
from explorer.core.plane import unit_circle
from explorer.core.seeds import random_stream
from explorer.core.types import Floats

_ELLIPSE_SIDES = 512
_VOLUME_PROBES = 400
_MOST_BOXES = 8
_LOCAL_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class ShapeScore(Immutable, ABC):
    """A family of nested sets, one for each threshold."""

    name: ClassVar[str]
    label: ClassVar[str]
    handicap: ClassVar[float]
    """What "auto" multiplies its estimated volume by, so that chance seldom beats the ellipse."""
    closed_form: ClassVar[bool] = True

    coordinates: Coordinates

    @classmethod
    @abstractmethod
    def of(cls, rows: Floats, white: Coordinates) -> Self:
        """Fitted to rows whose whitening is `white`."""

    def __call__(self, rows: Floats) -> Floats:
        return self._score(self.coordinates.apply(rows))

    def own_scores(self, rows: Floats) -> Floats:
        """The scores that the shaping rows would get as new rows, roughly."""
        return self(rows)

    @abstractmethod
    def _score(self, placed: Floats) -> Floats: ...

    @abstractmethod
    def log_volume(self, threshold: float) -> float:
        """In its own coordinates, for a threshold above 0. Estimated, unless `closed_form`."""

    @abstractmethod
    def reach(self, threshold: float) -> Floats:
        """[low, high] on each of the cloud's axes, which together hold the set."""

    @abstractmethod
    def traced(self, threshold: float, cells: int) -> Tracing:
        """In its own coordinates, for two dimensions and a threshold above 0."""


class BoxScore(ShapeScore):
    name, label, handicap = "box", "Box", 1.1

    @classmethod
    def of(cls, rows: Floats, white: Coordinates) -> Self:
        return cls(upright(rows))

    def _score(self, placed: Floats) -> Floats:
        return np.abs(placed).max(axis=1)

    def log_volume(self, threshold: float) -> float:
        return len(self.coordinates.center) * math.log(2 * threshold)

    def reach(self, threshold: float) -> Floats:
        return self.coordinates.center + np.outer([-threshold, threshold], self.coordinates.scales)

    def traced(self, threshold: float, cells: int) -> Tracing:
        square = shapely.box(-threshold, -threshold, threshold, threshold)
        return Tracing(square, square, square)


class EllipseScore(ShapeScore):
    name, label, handicap = "ellipse", "Ellipse", 1.0

    @classmethod
    def of(cls, rows: Floats, white: Coordinates) -> Self:
        return cls(white)

    def _score(self, placed: Floats) -> Floats:
        return np.sqrt(sum(column * column for column in placed.T))

    def log_volume(self, threshold: float) -> float:
        return _log_ball(threshold, len(self.coordinates.center))

    def reach(self, threshold: float) -> Floats:
        return self.coordinates.center + np.outer([-threshold, threshold], self.coordinates.widths)

    def traced(self, threshold: float, cells: int) -> Tracing:
        half = math.pi / _ELLIPSE_SIDES
        growths = 1, math.sqrt(2 * half / math.sin(2 * half)), 1 / math.cos(half)
        ring = threshold * unit_circle(_ELLIPSE_SIDES)
        return Tracing(*(shapely.Polygon(growth * ring) for growth in growths))


@dataclass(frozen=True, eq=False)
class NeighbourScore(ShapeScore):
    """The mean distance to the `nearest` closest of `rows`, in its own coordinates."""

    name, label, handicap = "neighbours", "Neighbours", 1.15
    closed_form = False

    rows: Floats
    nearest: int

    @classmethod
    def of(cls, rows: Floats, white: Coordinates) -> Self:
        # An odd count, since on a line an even one gives flat stretches, and so tied scores.
        shape = cls(white, rows, int(math.sqrt(len(rows)) / 2) | 1)
        for _ in range(_LOCAL_ROUNDS):
            shape = shape._locally_round()
        return shape

    def _locally_round(self) -> Self:
        """Whitening flattens clusters that lie far apart. Steps between neighbours undo that."""
        sites = self._tree.data
        starts = sites[:: 1 + len(sites) // 200]
        _, ends = self._tree.query(starts, range(2, min(2 * self.nearest + 2, len(sites) + 1)))
        steps = (sites[ends] - starts[:, None]).reshape(-1, sites.shape[1])
        return type(self)(self.coordinates.rounded_by(pulled_in(steps)), self.rows, self.nearest)

    @lazy
    def _tree(self) -> "scipy.spatial.KDTree":
        return scipy.spatial.KDTree(self.coordinates.apply(self.rows))

    def _distances(self, placed: Floats, count: int) -> Floats:
        return self._tree.query(placed, count)[0].reshape(len(placed), count)

    def _score(self, placed: Floats) -> Floats:
        blocks = np.array_split(placed, 1 + len(placed) // 20_000)
        return np.concatenate([self._distances(part, self.nearest).mean(axis=1) for part in blocks])

    @lazy
    def _own_distances(self) -> Floats:
        return self._distances(self._tree.data, self.nearest + 1)

    def own_scores(self, rows: Floats) -> Floats:
        return self._own_distances[:, 1:].mean(axis=1)

    def _anchors(self, threshold: float) -> Floats:
        """Every point of the set is within the threshold of one of these, its nearest row."""
        scores = self._own_distances[:, :-1].mean(axis=1)
        return self._tree.data[scores <= max(2 * threshold, scores.min())]

    def log_volume(self, threshold: float) -> float:
        # Probe the balls round the rows, and weigh each probe by how many balls hold it.
        sites = self._tree.data
        count, dims = sites.shape
        normal = random_stream(0).normal(size=(_VOLUME_PROBES, dims + 2))
        in_ball = normal[:, :dims] / np.linalg.norm(normal, axis=1, keepdims=True)
        probes = sites[np.arange(_VOLUME_PROBES) * count // _VOLUME_PROBES] + threshold * in_ball
        inside = probes[self._score(probes) <= threshold]
        balls = self._tree.query_ball_point(inside, threshold, return_length=True)
        share = (1 / np.maximum(balls, 1)).sum() * count / _VOLUME_PROBES
        return _log_ball(threshold, dims) + math.log(share) if share else math.inf

    def reach(self, threshold: float) -> Floats:
        anchors = self.coordinates.undo(self._anchors(threshold))
        margin = threshold * self.coordinates.widths
        return np.array([anchors.min(axis=0) - margin, anchors.max(axis=0) + margin])

    def traced(self, threshold: float, cells: int) -> Tracing:
        groups = _apart(self._anchors(threshold), 2 * threshold)
        boxes = [np.array([g.min(axis=0) - threshold, g.max(axis=0) + threshold]) for g in groups]
        return trace(self._score, threshold, boxes, cells if len(boxes) < 3 else cells // 2)


SCORES: dict[str, type[ShapeScore]] = {
    shape.name: shape for shape in (BoxScore, EllipseScore, NeighbourScore)
}
SHAPES = ("auto", *SCORES)


def shaped(rows: Floats, shape: str, risk: float) -> ShapeScore:
    """The shape fitted to these rows. "auto" takes the one that looks smallest on them alone."""
    white = whitening(rows)
    if shape != "auto":
        return SCORES[shape].of(rows, white)

    def cost(score: ShapeScore) -> float:
        # Several ranks round the one that will be used, since a single one is noisy.
        middle = max(risk * len(rows), 3)
        worst = np.sort(score.own_scores(rows))[::-1]
        threshold = float(worst[int(0.6 * middle) : math.ceil(1.4 * middle)].mean())
        size = score.log_volume(threshold) if threshold else -math.inf
        return size + score.coordinates.log_volume + math.log(score.handicap)

    return min((kind.of(rows, white) for kind in SCORES.values()), key=cost)


def _log_ball(radius: float, dims: int) -> float:
    return dims * math.log(radius * math.sqrt(math.pi)) - math.lgamma(dims / 2 + 1)


def _apart(points: Floats, gap: float) -> list[Floats]:
    """The points cut into a few groups along gaps wider than this, so each gets its own grid."""
    groups = [points]
    whole: list[Floats] = []
    while groups and len(groups) + len(whole) < _MOST_BOXES:
        group = groups.pop(0)
        ordered = np.sort(group, axis=0)
        gaps = np.diff(ordered, axis=0, append=ordered[-1:])
        place, axis = np.unravel_index(gaps.argmax(), gaps.shape)
        if gaps[place, axis] > gap:
            below = group[:, axis] <= ordered[place, axis]
            groups += [group[below], group[~below]]
        else:
            whole.append(group)
    return groups + whole
