"""One interface for every law of the risk V, and the beta law."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.beta import beta_density, beta_quantile, beta_tail
from explorer.core.checks import InputError, as_floats, check_confidence, check_integer, quoted
from explorer.core.immutable import Sealed
from explorer.core.quantity import Basis, Quantity
from explorer.core.seeds import check_shape, random_stream
from explorer.core.types import Floats, Seed

# Formulas need no points in memory, so they reach past the largest cloud.
MAX_SAMPLES = 10_000_000

# Tanh-sinh quadrature over probabilities, which copes with the quantile's steep ends.
_STEPS = np.linspace(-3, 3, 601)
_LEVELS = 1 / (1 + np.exp(-np.pi * np.sinh(_STEPS)))
_LEVEL_WEIGHTS = np.cosh(_STEPS) * _LEVELS * _LEVELS[::-1]
# Quantiles are solved this many at a time, as a solver may hold several arrays for each.
_BLOCK = 20_000


class Law(Sealed):
    """A continuous law on [0, 1]. As in scipy.stats, methods take a number or an array."""

    basis: Basis = Basis.EXACT
    """How the law was found: exact, simulated or approximate."""
    error: float = 0.0
    """How far `sf` and `cdf` may be off at any risk: the half-width of a 95% band when simulated,
    an estimate from above when computed on a grid, and 0 where even tiny tails are accurate."""
    least_tail: float = 0.0
    """Smaller tails drown in the error of a grid: no limit is stated there, and no curve drawn."""

    def sf(self, risk: ArrayLike) -> Floats:
        """The tail P(V > risk)."""
        return self._tail(np.clip(_risks(risk), 0, 1), upper=True)[()]

    def cdf(self, risk: ArrayLike) -> Floats:
        """P(V <= risk)."""
        return self._tail(np.clip(_risks(risk), 0, 1), upper=False)[()]

    def pdf(self, risk: ArrayLike) -> Floats:
        """The density of V."""
        risks = _risks(risk)
        inside = np.clip(risks, 0, 1)
        return np.where(risks == inside, self._density(inside), 0.0)[()]

    def ppf(self, probability: ArrayLike) -> Floats:
        """The risk that V stays under with this probability."""
        return self._quantile(_probabilities(probability), upper=False)[()]

    def isf(self, probability: ArrayLike) -> Floats:
        """The risk that V exceeds with this probability."""
        return self._quantile(_probabilities(probability), upper=True)[()]

    def limit(self, confidence: float) -> Quantity | None:
        """The quantile as a promise, with the error that printing rounds it up by."""
        if 1 - confidence < self.least_tail:
            return None
        risk = float(self.ppf(confidence))
        if not self.least_tail:
            return Quantity(risk, self.basis)
        error = float(self.ppf(confidence + self.error)) - risk
        return Quantity(risk, self.basis, error, limit=True)

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The two risks that V lies between with this probability, with equal tails outside."""
        tail = (1 - check_confidence(confidence)) / 2
        return float(self.ppf(tail)), float(self.isf(tail))

    def rvs(self, size: int | tuple[int, ...] = (), random_state: Seed | None = None) -> Floats:
        """Random risks of this shape. `random_state` is a seed or a NumPy generator."""
        levels = random_stream(random_state).random(check_shape(size, "size"))
        blocks = np.array_split(levels.ravel(), 1 + levels.size // _BLOCK)
        return np.concatenate([self.ppf(block) for block in blocks]).reshape(levels.shape)[()]

    def var(self) -> float:
        """The variance of V."""
        return float(np.average((self.ppf(_LEVELS) - self.mean()) ** 2, weights=_LEVEL_WEIGHTS))

    @abstractmethod
    def mean(self) -> float:
        """The expected risk."""

    @abstractmethod
    def _tail(self, risks: Floats, upper: bool) -> Floats: ...

    @abstractmethod
    def _density(self, risks: Floats) -> Floats: ...

    @abstractmethod
    def _quantile(self, tails: Floats, upper: bool) -> Floats: ...


def _risks(values: ArrayLike) -> Floats:
    risks = as_floats(values, "risk")
    if np.isnan(risks).any():
        raise InputError("risk must be a number, not nan.")
    return risks


def _probabilities(values: ArrayLike) -> Floats:
    levels = as_floats(values, "probability")
    bad = levels[~((levels >= 0) & (levels <= 1))]
    if bad.size:
        raise InputError(f"probability must be between 0 and 1, not {quoted(bad[0])}.")
    return levels


@dataclass(frozen=True)
class BetaLaw(Law):
    """Beta(a, b)."""

    a: int
    b: int

    def mean(self) -> float:
        return self.a / (self.a + self.b)

    def _tail(self, risks: Floats, upper: bool) -> Floats:
        return beta_tail(self.a, self.b, risks, upper)

    def _density(self, risks: Floats) -> Floats:
        return beta_density(self.a, self.b, risks)

    def _quantile(self, tails: Floats, upper: bool) -> Floats:
        return beta_quantile(self.a, self.b, tails, upper)


def beta_law(n: int, k: int) -> Law:
    """Beta(k, n - k + 1): the law of V when the rule fixes the boundary size k in advance.

    For a random boundary size it is only a comparator, and can be wrong in either direction.

    Parameters
    ----------
    n : the number of points in the sample.
    k : the boundary size, from 1 to n.

    Returns
    -------
    A law of the risk, with the methods of a frozen `scipy.stats` distribution.

    >>> round(float(beta_law(20, 3).ppf(0.95)), 6)
    0.282619
    """
    n = check_integer(n, "n", 1, MAX_SAMPLES)
    k = check_integer(k, "k", 1, n)
    return BetaLaw(k, n - k + 1)


def beta_name(n: int, k: int) -> str:
    """
    >>> beta_name(2000, 3)
    'Beta(3, 1,998)'
    """
    return f"Beta({k:,}, {n - k + 1:,})"
