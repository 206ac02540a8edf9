"""Polygons that are star-shaped about the origin, given as radii on sorted rays in [0, 2 pi)."""

import numpy as np

from explorer.core.types import Floats


def even_angles(rays: int) -> Floats:
    return np.linspace(0, 2 * np.pi, rays, endpoint=False)


def following(values: Floats) -> Floats:
    """Each ray's anticlockwise neighbour."""
    return np.concatenate([values[1:], values[:1]])


def preceding(values: Floats) -> Floats:
    return np.concatenate([values[-1:], values[:-1]])


def spans(angles: Floats) -> Floats:
    """The angle of each sector."""
    return np.concatenate([angles[1:], angles[:1] + 2 * np.pi]) - angles


def vertices(angles: Floats, radii: Floats) -> Floats:
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)


def polygon_area(angles: Floats, radii: Floats) -> float:
    return float((radii * following(radii)) @ np.sin(spans(angles))) / 2


def equivalent_radius(area: float) -> float:
    return float(np.sqrt(area / np.pi))


def radii_at(angles: Floats, radii: Floats, at: Floats) -> Floats:
    """Where rays at other angles cross the polygon's edges."""
    sector = np.searchsorted(angles, at % (2 * np.pi), side="right") - 1
    first, second, span = radii[sector], following(radii)[sector], spans(angles)[sector]
    turn = (at - angles[sector]) % (2 * np.pi)
    across = first * np.sin(turn) + second * np.sin(span - turn)
    return np.divide(
        first * second * np.sin(span), across, out=np.where(turn == 0, first, 0.0), where=across > 0
    )


def separations(inner: Floats, outer: Floats) -> Floats:
    """For each sector, a bound on the radial distance from one polygon out to the other.

    Two chords' radii have a ratio that is monotone in the angle, and a chord is farthest at an end.
    """
    shortfall = 1 - inner / np.maximum(outer, 1e-300)
    return np.maximum(shortfall, following(shortfall)) * np.maximum(outer, following(outer))
