"""Vectors, boxes and circles in the plane."""

import numpy as np

from explorer.core.types import Complexes, Floats


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def box(low: float, high: float) -> Floats:
    """A square as [[x low, y low], [x high, y high]]."""
    return np.array([[low, low], [high, high]], dtype=float)


def box_ring(low: Floats, high: Floats) -> Floats:
    """The four corners of each box, anticlockwise: (..., 2) twice gives (..., 4, 2)."""
    use_high = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=bool)
    return np.where(use_high, high[..., None, :], low[..., None, :])


def unit_circle(count: int) -> Floats:
    """Evenly spaced points, anticlockwise from (1, 0)."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def signed_area(ring: Floats) -> float:
    """Positive for an anticlockwise polygon."""
    spokes = ring - ring[:1]
    return float(cross(spokes[:-1], spokes[1:]).sum()) / 2


def as_one_ring(rings: list[Floats], start: Floats | None = None) -> Floats:
    """One ring round the same set: it goes back to `start` after each, retracing its step."""
    if start is None:
        start = rings[0][0] if rings else np.zeros(2)
    return np.vstack([start, *(np.vstack([ring, ring[:1], start]) for ring in rings)])


def as_complex(points: Floats) -> Complexes:
    """Each of (n, 2) points as one number, so that NumPy can sort, match and turn them."""
    return np.ascontiguousarray(points).view(np.complex128).ravel()
