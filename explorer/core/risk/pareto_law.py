"""The exact law of the Pareto staircase's risk, given its number of corners.

Given K = k, the density of V is proportional to (1 - v)^(n - k) g_k(v), where g_k is the density
of the area above a random staircase with k corners. With L = log((1 - v) / v),

    g_k(v) = const * Im integral of (v y + b(y))^(k - 1) b(y) dy,    b(y) = y / (e^y - 1),

along any path from the real axis to L + i pi. A path through the saddle point has no cancellation,
and its cost does not grow with k. docs/guarantees.md has the derivation.
"""

from functools import lru_cache

import numpy as np
import scipy

from explorer.core.checks import MAX_POINTS, InputError, check_integer
from explorer.core.risk.integrated import (
    HIGHEST_ODDS,
    LOWEST_ODDS,
    IntegratedLaw,
    log_risk,
    stretch,
    unstretch,
)
from explorer.core.risk.laws import MAX_SAMPLES, Law
from explorer.core.risk.profiles import log_choose
from explorer.core.types import Floats

MAX_CORNERS = 1000

_PATH, _PATH_WEIGHTS = np.polynomial.legendre.leggauss(32)
_PATH = (_PATH + 1) / 2

# log g_k is kept as one polynomial a panel, through Chebyshev points of the stretched log-odds.
_PANELS, _DEGREE = 24, 13
_START = stretch(LOWEST_ODDS)
_PANEL_WIDTH = (stretch(HIGHEST_ODDS) - _START) / _PANELS
_KNOTS = np.polynomial.chebyshev.chebpts1(_DEGREE + 1)
_KNOT_ODDS = unstretch(_START + _PANEL_WIDTH * (np.arange(_PANELS) + (_KNOTS[:, None] + 1) / 2))


def pareto_law(n: int, k: int) -> Law:
    """The law of V given K = k, for n points with independent continuous coordinates.

    Tails are accurate to 1e-8 relative, down to 1e-12, for n up to 200,000 and k up to 1,000.
    It is wrong for dependent coordinates: use `risk_bound` there.

    Parameters
    ----------
    n : the number of points in the sample.
    k : the number of corners, from 1 to n.

    Returns
    -------
    A law of the risk, with the methods of a frozen `scipy.stats` distribution.

    >>> law = pareto_law(20, 3)
    >>> round(law.mean(), 10), round(float(law.ppf(0.95)), 10)
    (0.1573279001, 0.2954907072)
    """
    n = check_integer(n, "n", 1, MAX_POINTS)
    k = check_integer(k, "k", 1, n)
    if k > MAX_CORNERS:
        raise InputError(
            f"The exact law is verified for k up to {MAX_CORNERS:,}, not {k:,}. Independent "
            f"coordinates give about {np.log(n) + np.euler_gamma:.0f} corners among {n:,} points, "
            "so a front this large rules them out. The distribution-free bound still holds."
        )
    return _conditional_law(n, k)


@lru_cache(maxsize=256)
def _conditional_law(n: int, k: int) -> Law:
    shape = _staircase_polynomials(k)
    return IntegratedLaw(
        lambda odds: _evaluate(shape, odds) + k * log_risk(odds) + (n - 1) * log_risk(-odds)
    )


def pareto_overall_law(n: int) -> Law:
    """The law of V over all samples, with K left random: the one to plan with before sampling.

    Parameters
    ----------
    n : the number of points in the sample.

    Returns
    -------
    A law of the risk, with the methods of a frozen `scipy.stats` distribution.

    >>> round(pareto_overall_law(1).mean(), 10)
    0.75
    """
    return _overall_law(check_integer(n, "n", 1, MAX_SAMPLES))


@lru_cache(maxsize=128)
def _overall_law(n: int) -> Law:
    # Larger fronts have less than 1e-19 of the probability between them.
    sizes = np.arange(1, min(n, int(26 + 2.5 * np.log(n))) + 1)
    shapes = np.stack([_staircase_polynomials(k) for k in sizes.tolist()], axis=-1)
    log_weights = log_choose(n, sizes) - scipy.special.gammaln(sizes)

    def log_density(odds: Floats) -> Floats:
        terms = _evaluate(shapes, odds) + log_weights + sizes * log_risk(odds)[..., None]
        top = terms.max(axis=-1, keepdims=True)
        # The floor keeps exp away from subnormal results, which are slow.
        total = np.exp(np.maximum(terms - top, -60)).sum(axis=-1)
        return np.log(total) + top[..., 0] + (n - 1) * log_risk(-odds)

    return IntegratedLaw(log_density)


@lru_cache(maxsize=256)
def _staircase_polynomials(k: int) -> Floats:
    return np.linalg.solve(np.vander(_KNOTS), _log_staircase_shape(_KNOT_ODDS, k)).astype(float)


def _evaluate(polynomials: Floats, odds: Floats) -> Floats:
    """Horner's rule on coefficients (degree + 1, panels, ...); extra axes come last."""
    position = (stretch(odds) - _START) / _PANEL_WIDTH
    panel = np.minimum(position.astype(np.intp), _PANELS - 1)
    values = polynomials[0].take(panel, axis=0)
    local = np.reshape(2 * (position - panel) - 1, panel.shape + (1,) * (polynomials.ndim - 2))
    for row in polynomials[1:]:
        values *= local
        values += row.take(panel, axis=0)
    return values


def _log_staircase_shape(odds: Floats, k: int) -> Floats:
    """The log of the integral over v^k (1 - v)^(k - 1): the slowly varying part of g_k.

    The integrand's base is unchanged when v becomes 1 - v and y becomes -y, so the path is always
    laid for the smaller of v and 1 - v.
    """
    end = np.abs(odds)[..., None]
    # Any path gives the same integral, so a close fit to the saddle point is enough.
    offset = np.log1p(end / 2 + end**2 / np.hypot(2 * end, 7.5))
    # The integrand falls like a Gaussian; the path stops once it is negligible.
    height = np.minimum(np.pi, 8 * np.sqrt((6 + end) / k))
    angle = height * _PATH
    y = end + offset * (1 - (angle / np.pi) ** 2) + 1j * angle
    velocity = height * (1j - 2 * offset * angle / np.pi**2)

    smaller = 1 / (1 + np.exp(end))
    b = y / np.expm1(y)
    base = (y + b / smaller) * (1 - smaller)
    last_factor = np.where(odds[..., None] > 0, (b + y) / (1 - smaller), b / smaller)
    peak = np.abs(base[..., :1])
    integral = ((base / peak) ** (k - 1) * last_factor * velocity).imag @ _PATH_WEIGHTS
    return np.log(integral) + (k - 1) * (np.log(peak) - 2 * np.log1p(-smaller))[..., 0]
