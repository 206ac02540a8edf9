"""Bounds on F at many points of the plane, for any power, in about O(log m) a point.

The cloud is halved again and again. Seen from afar, a part's terms add up to a short series in its
moments: with complex numbers, |z - w|^p is |z|^p times the squared size of (1 - w / z)^(p / 2).
"""

import numpy as np
import scipy

from explorer.core.fullcp.score import EPS, Score, blocks, distance_powers
from explorer.core.types import Floats, Progress

_TERMS = 16
# A part is seen from afar where its radius is under this share of its distance.
_RATIO = 0.45
# Smaller parts, and parts that fewer points ask about, are summed term by term.
_SMALL_PART, _FEW_ASKING = 200, 12


def series_cost(score: Score, count: int) -> float:
    """Of `series_bounds` at so many points, in plain values of F."""
    if len(score.columns) > 2:
        return np.inf
    return 400 + count * 8_000 * (_RATIO / _ratio(score.power)) ** 2 / score.size


def series_bounds(score: Score, at: Floats, progress: Progress) -> tuple[Floats, Floats]:
    """Bounds about 1e-8 apart, relatively. `at` holds a point a column, on a line or a plane."""
    power, ratio = score.power, _ratio(score.power)
    binomials = scipy.special.binom(power / 2, range(_TERMS + 1))
    totals, done = np.zeros(at.shape[1]), 0
    parts = [(score.columns, np.arange(at.shape[1]))]
    while parts:
        part, asking = parts.pop()
        low, high = part.min(axis=1, keepdims=True), part.max(axis=1, keepdims=True)
        sides, middle = high - low, (low + high) / 2
        if not sides.any():
            totals[asking] += part.shape[1] * distance_powers(low.T, at[:, asking], power)[0]
        elif part.shape[1] <= _SMALL_PART or len(asking) <= _FEW_ASKING:
            totals[asking] += Score(part, score.origin, score.scale, power).totals(at.T[asking])
        else:
            offsets, sites = _complex(at[:, asking] - middle), _complex(part - middle)
            radius = np.abs(sites).max()
            far = ratio * np.abs(offsets) >= radius
            if far.any():
                sums = _series(sites / radius, -radius / offsets[far], binomials[:-1])
                totals[asking[far]] += sums * np.abs(offsets[far]) ** power
            axis = sides.argmax()
            upper = part[axis] - low[axis] > sides[axis] / 2
            parts += [(part.compress(side, axis=1), asking[~far]) for side in (upper, ~upper)]
            continue
        progress((done := done + part.shape[1]) / score.size)
    error = _relative_error(score, ratio, binomials)
    return totals * (1 - error), totals * (1 + error)


def _ratio(power: float) -> float:
    """At a high power the terms of the series cancel, unless the part is farther off."""
    return min(_RATIO, 3 / power)


def _complex(columns: Floats) -> np.ndarray:
    return columns[0] + 1j * columns[1:].sum(axis=0)


def _series(sites: np.ndarray, ratios: np.ndarray, binomials: Floats) -> Floats:
    """For each ratio t, the sum over the sites w of |sum_a binomials[a] (w t)^a|^2."""
    moments = np.zeros((_TERMS, _TERMS), dtype=complex)
    for rows in blocks(len(sites), _TERMS):
        powers = _powers(sites[rows])
        moments += powers @ powers.conj().T
    moments *= np.outer(binomials, binomials)
    sums = np.empty(len(ratios))
    for rows in blocks(len(ratios), _TERMS):
        powers = _powers(ratios[rows])
        sums[rows] = ((moments.T @ powers) * powers.conj()).real.sum(axis=0)
    return sums


def _powers(values: np.ndarray) -> np.ndarray:
    """A row for each exponent from 0 up."""
    powers = np.ones((_TERMS, len(values)), dtype=complex)
    for exponent in range(1, _TERMS):
        np.multiply(powers[exponent - 1], values, out=powers[exponent])
    return powers


def _relative_error(score: Score, ratio: float, binomials: Floats) -> float:
    """Of any one term, and so of their sum: the series' dropped end, and its rounding."""
    least, most = (1 - ratio) ** (score.power / 2), np.polyval(np.abs(binomials[::-1]), ratio)
    dropped = abs(binomials[-1]) * ratio**_TERMS / (1 - ratio) / least
    return float(3 * dropped + (score.size + _TERMS**2) * EPS * (most / least) ** 2)
