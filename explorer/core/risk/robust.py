"""The worst law of V that a band on the profile allows, by linear programming.

One positive measure m gives p_n(k) = integral of C(n, k) (1 - v)^(n - k) m(dv) at every n >= k.
The programmes range over every such measure, not only those on the grid, and their values are
read from checked multipliers, not taken on the solver's word. See docs/guarantees.md.
"""

from functools import lru_cache

import numpy as np
import scipy

from explorer.core.checks import InputError, check_confidence, check_integer, check_number
from explorer.core.risk.bands import ProfileBand
from explorer.core.risk.bisection import bisect_level
from explorer.core.risk.profiles import log_choose
from explorer.core.types import Floats

MAX_ROBUST_SIZE = 40
_LAST_NODE = 20.0


def worst_tail(band: ProfileBand, n: int, risk: float, nodes: int | None = None) -> float:
    """An upper bound on P(V > risk | K = k) among n points, for every profile in the band.

    A finer grid of `nodes` makes it tighter; any grid makes it true. It is 1 when the band
    allows anything, and also when it allows nothing, since then the band is wrong.
    """
    # Only the size k itself limits the mass near v = 1.
    if n not in band.sizes or band.k not in band.sizes:
        raise InputError(
            f"The band must include the sizes {band.k} and {n}, not just {band.sizes}."
        )
    row = band.sizes.tolist().index(n)
    if check_number(risk, "risk", 0, 1) == 1:
        return 0.0
    if band.low[row] == 0 or band_needed(band) > 1:
        return 1.0
    threshold = min(-np.log1p(-risk), _LAST_NODE)
    grid = np.union1d(_grid(band, nodes), threshold)
    least, most = _kernels(band, grid)
    # The tail is a ratio. Dividing m by its denominator makes it linear, with the divisor's
    # reciprocal as one more variable (Charnes and Cooper).
    floors = (band.low / band.high)[:, None]
    matrix = np.block([[least, -np.ones_like(floors)], [-most, floors], [least[row], 0]])
    limits = np.append(np.zeros(2 * len(floors)), 1)
    gains = np.append(np.where(grid >= threshold, most[row], 0), 0)
    largest = np.append(1 / least.max(axis=0), 1) / floors[row]
    return min(_proven_maximum(gains, matrix, limits, largest), 1.0)


def robust_quantile(band: ProfileBand, n: int, confidence: float = 0.95) -> float:
    """A risk that V stays under with this confidence, given K = k, for every profile in the band.

    The rule must be proper and projective.
    """
    tail = 1 - check_confidence(confidence)
    return bisect_level(lambda risk: worst_tail(band, n, risk) <= tail, 0.0, 1.0, tolerance=1e-3)


@lru_cache(maxsize=16)
def band_needed(band: ProfileBand) -> float:
    """The share of the band's width that it takes to reach an admissible profile.

    It is 0 where the estimate itself comes from a positive measure, to the grid's accuracy.
    Above 1, no proper projective rule has a profile in the band.
    """
    least, most = _kernels(band, _grid(band))
    centre = (band.estimate / band.high)[:, None]
    matrix = np.block([[least, centre - 1], [-most, (band.low / band.high)[:, None] - centre]])
    costs = np.append(np.zeros(least.shape[1]), 1)
    solution = _minimise(costs, matrix, np.append(centre, -centre))
    return float(solution.fun) if solution.success else np.inf


def _grid(band: ProfileBand, nodes: int | None = None) -> Floats:
    """Values of t = -log(1 - v), evenly spread near 0 and geometrically beyond."""
    check_integer(band.k, "k", 1, MAX_ROBUST_SIZE)
    nodes = check_integer(nodes or 200 + 50 * band.k, "nodes", 2, 100_000)
    scale = band.k / band.sizes.max()
    spread = scale * np.expm1(np.linspace(0, np.log1p(_LAST_NODE / scale), nodes))
    return np.append(spread[:-1], _LAST_NODE)


def _kernels(band: ProfileBand, grid: Floats) -> tuple[Floats, Floats]:
    """The least and the most that a unit of mass near each node can add to each p_n(k).

    Mass inside a cell is shared between its two nodes, keeping its mean t. The kernel is an
    exponential in t, so it lies below its chord, and by Hoeffding's lemma above the chord times
    exp(-(rate * width)^2 / 8). The last node stands for all mass beyond it. Rows are in units of
    the band's upper end, and each column peaks at 1.
    """
    rates = (band.sizes - band.k)[:, None]
    heights = (log_choose(band.sizes, band.k) - np.log(band.high))[:, None] - rates * grid
    heights -= heights.max(axis=0)
    cells = np.diff(grid, prepend=0, append=1e6)
    sag = (rates * np.maximum(cells[:-1], cells[1:])) ** 2 / 8
    return np.exp(heights - sag), np.exp(heights)


def _minimise(costs: Floats, matrix: Floats, limits: Floats) -> "scipy.optimize.OptimizeResult":
    options = {"presolve": False, "time_limit": 5.0}
    return scipy.optimize.linprog(costs, A_ub=matrix, b_ub=limits, options=options)


def _proven_maximum(gains: Floats, matrix: Floats, limits: Floats, largest: Floats) -> float:
    """An upper bound on gains . x, over matrix x <= limits and 0 <= x <= largest.

    Weak duality holds for any multipliers, so the solver's tolerance costs only tightness.
    """
    solution = _minimise(-gains, matrix, limits)
    if not solution.success:
        return np.inf
    multipliers = np.maximum(-solution.ineqlin.marginals, 0)
    return float(multipliers @ limits + np.maximum(gains - multipliers @ matrix, 0) @ largest)
