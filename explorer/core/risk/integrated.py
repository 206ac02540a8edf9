"""A law known by its density alone, with tails that keep their relative accuracy.

All work is in the log-odds x = log(v / (1 - v)), where both ends of [0, 1] are resolved alike, and
on logarithms of sums of positive terms, where nothing cancels or underflows.
"""

from collections.abc import Callable

import numpy as np
import scipy

from explorer.core.risk.laws import Law
from explorer.core.types import Floats

# Every law here has less than 1e-300 of its mass below the first, and no float lies between
# the second and 1.
LOWEST_ODDS, HIGHEST_ODDS = -400.0, 80.0

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(10)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2
# Ten Gauss nodes are exact to rounding while the log-density changes by no more than this.
_CHANGE_PER_CELL = 3.0
# A density this far below its peak, in logs, is zero as a float.
_DEPTH = 760.0
_NEWTON_STEPS = 8


def stretch(odds: Floats | float) -> Floats:
    """A coordinate in which the densities are about equally smooth everywhere."""
    return np.arcsinh(np.divide(odds, np.pi))


def unstretch(stretched: Floats) -> Floats:
    return np.pi * np.sinh(stretched)


_SURVEY = np.linspace(stretch(LOWEST_ODDS), stretch(HIGHEST_ODDS), 1024)


def log_risk(odds: Floats) -> Floats:
    """log v. Its mirror image, `log_risk(-odds)`, is log(1 - v)."""
    return np.minimum(odds, 0) - np.log1p(np.exp(-np.abs(odds)))


class IntegratedLaw(Law):
    """The law whose density at v is proportional to exp(log_density(log-odds of v))."""

    def __init__(self, log_density: Callable[[Floats], Floats]) -> None:
        self._log_density = log_density
        self._edges = self._cell_edges()
        starts, ends = self._edges[:-1], self._edges[1:]
        cells = self._log_mass(starts, ends)
        below = np.logaddexp.accumulate(np.append(-np.inf, cells))
        above = np.logaddexp.accumulate(np.append(-np.inf, cells[::-1]))[::-1]
        self._log_total = below[-1]
        self._log_below, self._log_above = below - below[-1], above - above[0]

    def mean(self) -> float:
        widths = np.diff(self._edges)
        odds = self._edges[:-1, None] + widths[:, None] * _NODES
        terms = np.exp(self._log_odds_density(odds) + log_risk(odds) - self._log_total)
        return float(terms @ _WEIGHTS @ widths)

    def _log_odds_density(self, odds: Floats) -> Floats:
        return self._log_density(odds) + 2 * log_risk(odds) - odds

    def _cell_edges(self) -> Floats:
        """Cells that are narrow where the density changes quickly, over all of its visible mass."""
        heights = self._log_odds_density(unstretch(_SURVEY))
        visible = np.flatnonzero(heights > heights.max() - _DEPTH)
        span = slice(max(visible[0] - 1, 0), visible[-1] + 2)
        effort = np.abs(np.diff(heights[span])) / _CHANGE_PER_CELL + 6 * np.diff(_SURVEY[span])
        effort = np.append(0, np.cumsum(effort))
        marks = np.linspace(0, effort[-1], int(effort[-1]) + 2)
        return unstretch(np.interp(marks, effort, _SURVEY[span]))

    def _log_mass(self, starts: Floats, ends: Floats) -> Floats:
        """The log of the unnormalised mass between two odds of one cell."""
        widths = ends - starts
        heights = self._log_odds_density(starts[..., None] + widths[..., None] * _NODES)
        top = heights.max(axis=-1)
        with np.errstate(divide="ignore"):
            return top + np.log(np.exp(heights - top[..., None]) @ _WEIGHTS * np.abs(widths))

    def _log_tail(self, odds: Floats, upper: bool) -> Floats:
        cell = np.searchsorted(self._edges[1:-1], odds)
        edge, whole_cells = (cell + 1, self._log_above) if upper else (cell, self._log_below)
        part = self._log_mass(odds, self._edges[edge]) - self._log_total
        return np.logaddexp(whole_cells[edge], part)

    def _tail(self, risks: Floats, upper: bool) -> Floats:
        odds = np.clip(scipy.special.logit(risks), self._edges[0], self._edges[-1])
        return np.exp(np.minimum(self._log_tail(odds, upper), 0))

    def _density(self, risks: Floats) -> Floats:
        odds = np.clip(scipy.special.logit(risks), LOWEST_ODDS, HIGHEST_ODDS)
        density = np.exp(self._log_density(odds) - self._log_total)
        return np.where((odds > LOWEST_ODDS) & (odds < HIGHEST_ODDS), density, 0.0)

    def _quantile(self, tails: Floats, upper: bool) -> Floats:
        """Each level is solved in the smaller of its two tails, which is the accurate one."""
        risks = np.where((tails == 0) == upper, 1.0, 0.0)
        for side, levels, chosen in (
            (upper, tails, (tails > 0) & (tails <= 0.5)),
            (not upper, 1 - tails, (tails > 0.5) & (tails < 1)),
        ):
            if chosen.any():
                risks[chosen] = scipy.special.expit(self._solve(np.log(levels[chosen]), side))
        return risks

    def _solve(self, log_tails: Floats, upper: bool) -> Floats:
        """Newton's method on the log-tail, which is nearly straight within a cell."""
        order = -1 if upper else 1
        table = (self._log_above if upper else self._log_below)[::order][1:]
        edges = self._edges[::order][1:]
        log_tails = np.maximum(log_tails, table[0])
        odds = np.interp(log_tails, table, edges)
        for _ in range(_NEWTON_STEPS):
            reached = self._log_tail(odds, upper)
            slope = order * np.exp(self._log_odds_density(odds) - self._log_total - reached)
            odds -= (reached - log_tails) / slope
            if np.abs(reached - log_tails).max() < 1e-7:
                break
        return odds
