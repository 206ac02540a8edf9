"""A staircase with one corner. V is then a function of one point, and needs no transform.

Its density may jump at 0, where a Fourier series would converge slowly.
"""

import numpy as np
import scipy

from explorer.core.risk.chains.cells import Cells, middles
from explorer.core.risk.tabulated import NODES
from explorer.core.types import Floats

_STRANDS = (np.arange(4) + 0.5) / 4


def likely_risks(cells: Cells, n: int) -> Floats:
    """Evenly spaced risks that cover all but 1e-7 of the law."""
    masses, corners = _held(cells)
    weights = np.abs(masses) * np.exp(scipy.special.xlog1py(n - 1, -corners.mean(axis=0)))
    if not weights.any():
        raise FloatingPointError("No cell holds the corner with a chance that is a float.")
    seen = corners[:, weights > 1e-7 * weights.mean()]
    return np.linspace(seen.min(), seen.max(), 2 * NODES)


def chances_below(cells: Cells, n: int, risks: Floats) -> Floats:
    """P(K = 1 and V <= risk). Each cell is cut into strands along which V changes most."""
    masses, (first, down, across, last) = _held(cells)
    is_steep = np.abs(down - first) > np.abs(across - first)
    beside, ahead = np.where(is_steep, across, down), np.where(is_steep, down, across)
    ends = first + np.outer(_STRANDS, beside - first), ahead + np.outer(_STRANDS, last - ahead)
    lows, highs = (
        (f(*ends).ravel() - risks[0]) / (risks[1] - risks[0]) for f in (np.fmin, np.fmax)
    )
    between = _spread(np.tile(masses / len(_STRANDS), len(_STRANDS)), lows, highs, len(risks) - 1)
    accepted = np.exp(scipy.special.xlog1py(n - 1, -middles(risks)))
    return n * np.append(0, np.cumsum(between * accepted))


def _held(cells: Cells) -> tuple[Floats, Floats]:
    """The cells that have mass, and V at their four corners."""
    risks = np.clip(cells.beyond[:, :1] + cells.beyond[-1] - cells.beyond, 0, 1)
    masses = cells.masses()
    corners = np.array([risks[:-1, :-1], risks[1:, :-1], risks[:-1, 1:], risks[1:, 1:]])
    return masses[masses != 0], corners[:, masses != 0]


def _spread(masses: Floats, lows: Floats, highs: Floats, count: int) -> Floats:
    """The mass in each of so many unit bins, with each mass spread evenly over its range."""
    highs = np.maximum(highs, lows + 1e-3)
    heights = masses / (highs - lows)
    places, jumps = np.clip(np.append(lows, highs), 0, count), np.append(heights, -heights)
    whole = places.astype(np.intp)
    steps = np.bincount(whole, jumps * (whole + 1 - places), count + 2)
    steps += np.bincount(whole + 1, jumps * (places - whole), count + 2)
    return np.cumsum(steps, dtype=float)[:count]
