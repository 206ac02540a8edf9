"""Which part of the plane a picture of a cloud should show."""

import numpy as np

from explorer.core.checks import MAX_COORDINATE
from explorer.core.types import Floats
from explorer.scene.model import Scene

# Further than the board can zoom out, in widths of its home view.
BEYOND = 60
_PADDING = 0.18
_MOST_SQUASHED = 6


def box_around(points: Floats, padding: float = _PADDING) -> Floats:
    """A padded box, [[x low, y low], [x high, y high]], that is never flat."""
    if not len(points):
        return box_around(np.eye(2))
    low, high = np.array([(axis.min(), axis.max()) for axis in points.T]).T
    spans = high - low
    spare = np.maximum(spans.max() or np.abs(high).max() or 1.0, 1e-9 * np.abs(high))
    margins = np.where(spans > 0, padding * spans, spare / 2)
    return np.array([low - margins, high + margins])


def square_around(*parts: Floats) -> Floats:
    """A square, lightly padded, about the middle of all these points."""
    box = box_around(np.vstack(parts), padding=0)
    return box.mean(axis=0) + 0.55 * (box[1] - box[0]).max() * np.array([[-1], [1]])


def beyond(box: Floats) -> Floats:
    """A box whose edges never come into view, for closing unbounded sets."""
    spans = box[1] - box[0]
    # Equal units widen the narrower axis.
    spans = np.maximum(spans, min(spans.max(), _MOST_SQUASHED * spans.min()))
    return np.clip(box + BEYOND * np.outer((-1, 1), spans), -MAX_COORDINATE, MAX_COORDINATE)


def home_box(scene: Scene) -> Floats:
    """Every point, and the generator's usual range, so that a new seed does not move the axes."""
    usual = [] if scene.distribution is None else [scene.distribution.view]
    return box_around(np.vstack([scene.points, *usual]))


def has_equal_axes(choice: str, box: Floats) -> bool:
    """What the `axes` setting means for a box."""
    spans = box[1] - box[0]
    return choice == "equal" or (choice == "auto" and spans.max() <= _MOST_SQUASHED * spans.min())
