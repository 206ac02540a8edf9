"""Dual functions: the utility on a fixed instance, as a piecewise affine function of rho.

Pieces are closed on the right: at a breakpoint, the value is that of the piece which ends there.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.immutable import Immutable
from explorer.core.types import Floats


@dataclass(frozen=True, eq=False)
class Dual(Immutable):
    """On piece i of [0, rho_max] the utility is `utilities[i] + slopes[i] * rho`."""

    breakpoints: Floats
    utilities: Floats
    slopes: Floats
    rho_max: float

    def __call__(self, rho: ArrayLike) -> Floats:
        piece = np.searchsorted(self.breakpoints, rho)
        return self.utilities[piece] + self.slopes[piece] * np.asarray(rho)

    @property
    def ends(self) -> Floats:
        """Where each piece starts and stops, shape (pieces, 2)."""
        edges = np.r_[0, self.breakpoints, self.rho_max]
        return np.column_stack([edges[:-1], edges[1:]])

    @property
    def heights(self) -> Floats:
        """The utility at both ends of each piece."""
        return self.utilities[:, None] + self.slopes[:, None] * self.ends

    def best(self) -> float:
        """A parameter of greatest utility: the middle of a flat piece, the top of a rising one."""
        piece = self.heights[:, 1].round(12).argmax()
        start, stop = self.ends[piece]
        return float(stop if self.slopes[piece] > 0 else (start + stop) / 2)

    def distance(self, other: "Dual") -> float:
        """The supremum of |self - other| over all parameters."""
        edges = np.sort(np.r_[0, self.breakpoints, other.breakpoints, self.rho_max], kind="stable")
        mine, theirs = (np.searchsorted(dual.breakpoints, edges[1:]) for dual in (self, other))
        level = self.utilities[mine] - other.utilities[theirs]
        slope = self.slopes[mine] - other.slopes[theirs]
        gaps = np.maximum(np.abs(level + slope * edges[:-1]), np.abs(level + slope * edges[1:]))
        return float(gaps[np.diff(edges) > 0].max())


@dataclass(frozen=True, eq=False)
class Duals:
    """The duals of many instances, one a row, with a piece between every two boundaries.

    `boundaries` is (instances, k), ascending and padded with rho_max; the rest have k + 1 columns.
    """

    boundaries: Floats
    utilities: Floats
    slopes: Floats
    rho_max: float

    def __len__(self) -> int:
        return len(self.boundaries)

    def __getitem__(self, rows: slice | list[int]) -> "Duals":
        return Duals(self.boundaries[rows], self.utilities[rows], self.slopes[rows], self.rho_max)

    def at(self, rhos: Floats) -> Floats:
        """Each instance's utility at each of the ascending `rhos`, shape (instances, len(rhos))."""
        rows = np.arange(len(self))[:, None]
        passed = rows * (len(rhos) + 1) + np.searchsorted(rhos, self.boundaries, side="right")
        counts = np.bincount(passed.ravel(), minlength=len(self) * (len(rhos) + 1))
        pieces = counts.reshape(len(self), -1).cumsum(axis=1)[:, :-1]
        return self.utilities[rows, pieces] + self.slopes[rows, pieces] * rhos

    def mean(self) -> Dual:
        """The mean utility over the instances, exactly, with equal neighbours merged."""
        steps, bends = np.diff(self.utilities), np.diff(self.slopes)
        sizes = np.maximum(np.abs(self.utilities[:, 1:]), np.abs(self.utilities[:, :-1]))
        moves = ((np.abs(steps) > 1e-14 * sizes) | (bends != 0)) & (self.boundaries < self.rho_max)
        order = np.argsort(self.boundaries[moves], kind="stable")
        places = self.boundaries[moves][order]
        last = np.diff(np.r_[places, np.inf]) > 0
        keep = np.r_[True, last]
        if len(self) == 1:
            # Read a single dual off directly: a running sum of steps would add rounding.
            pieces = np.r_[0, np.flatnonzero(moves[0]) + 1][keep]
            return Dual(
                places[last], self.utilities[0, pieces], self.slopes[0, pieces], self.rho_max
            )
        utilities = np.r_[self.utilities[:, 0].sum(), steps[moves][order]].cumsum()[keep]
        slopes = np.r_[self.slopes[:, 0].sum(), bends[moves][order]].cumsum()[keep]
        return Dual(places[last], utilities / len(self), slopes / len(self), self.rho_max)
