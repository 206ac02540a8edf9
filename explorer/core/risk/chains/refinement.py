"""Neighbouring sizes share one computation, which is refined until the wanted law is accurate."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.core.checks import MAX_POINTS
from explorer.core.quantity import Basis
from explorer.core.risk.chains.inversion import RiskTable
from explorer.core.risk.laws import Law
from explorer.core.risk.tabulated import TabulatedLaw
from explorer.core.waiting import still_working

# Room above the largest cloud, for the extra points of a moment.
MAX_COUNT = 2 * MAX_POINTS
# A law that misses its tolerance is called approximate up to this error, and then given up.
_USABLE = 3e-3
# A round for so many corners can take 500 MB, so a server computes one at a time.
_LONG = 36
_long_rounds = threading.Lock()


@dataclass(frozen=True, eq=False)
class Attempt:
    """One size at one resolution: its law and P(K = k), each with an estimate of its error."""

    law: Law
    chance: float
    chance_error: float


def neighbours(k: int, smallest: int, largest: int) -> range:
    """The sizes that are computed with k. The spread of K grows as its square root.

    >>> neighbours(1, 1, 20), neighbours(2, 1, 20), neighbours(5, 1, 20), neighbours(17, 1, 20)
    (range(1, 2), range(2, 4), range(4, 9), range(16, 21))
    """
    if k == 1:
        return range(1, 2)
    root = math.isqrt(k)
    return range(max(root**2, 2, smallest), min((root + 1) ** 2, largest + 1))


class Refinement(ABC):
    """Each size takes the first attempt that is good enough, whatever was asked before."""

    tolerance: float

    def __init__(self, n: int, sizes: range) -> None:
        self.n, self.sizes = n, np.array(sizes)
        self._rounds: list[dict[int, Attempt]] = []
        self._finished = False
        self._lock = _long_rounds if sizes[0] >= _LONG else threading.Lock()

    @abstractmethod
    def _next_round(self, errors: list[float]) -> list[Attempt]:
        """Every size, finer than the rounds that left these errors. Nothing past the limit.

        It may be interrupted and asked again, so it must not count its own calls.
        """

    def law(self, k: int) -> Law | None:
        found = self._first(k, lambda attempt: attempt.law.error <= self.tolerance)
        return found.law if found and found.law.error <= _USABLE else None

    def chance(self, k: int) -> float:
        """P(K = k), or 0 where the computation breaks down, as it does for the rarest sizes."""
        found = self._first(k, lambda attempt: attempt.chance_error <= self.tolerance)
        return found.chance if found and found.chance_error <= _USABLE else 0.0

    def _first(self, k: int, is_good: Callable[[Attempt], bool]) -> Attempt | None:
        tried: list[Attempt] = []
        while self._reach(len(tried)):
            tried.append(self._rounds[len(tried)][k])
            if is_good(tried[-1]):
                return tried[-1]
            errors = [attempt.law.error for attempt in tried]
            if len(errors) > 2 and errors[-1] > max(errors[-2] / 2, 10 * _USABLE):
                break
        return min(tried, key=lambda attempt: attempt.law.error, default=None)

    def _reach(self, place: int) -> bool:
        """Whether there is such a round, computing it if need be."""
        while place == len(self._rounds) and not self._finished:
            still_working()
            if self._lock.acquire(timeout=0.05):
                try:
                    if place == len(self._rounds) and not self._finished:
                        self._add_round()
                finally:
                    self._lock.release()
        return place < len(self._rounds)

    def _add_round(self) -> None:
        likeliest = [max(done.values(), key=lambda each: each.chance) for done in self._rounds]
        try:
            with np.errstate(all="raise", under="ignore"):
                attempts = self._next_round([attempt.law.error for attempt in likeliest])
        except FloatingPointError:
            # These sizes are so rare that their chances are not floats.
            attempts = []
        if attempts:
            self._rounds.append(dict(zip(self.sizes.tolist(), attempts, strict=True)))
        self._finished = not attempts

    def _attempts(
        self, best: list[RiskTable], doubts: list[tuple[list[RiskTable], float]]
    ) -> list[Attempt]:
        """`doubts` has rougher tables, with the share of their distance that counts as error."""
        attempts = []
        for place, table in enumerate(best):
            # The tenth covers the table's straight lines and the mass outside its range.
            error, slip = self.tolerance / 10, 0.0
            for rough, share in doubts:
                error += share * table.distance(rough[place])
                slip += share * abs(table.log_chance - rough[place].log_chance)
            basis = Basis.EXACT if error <= self.tolerance else Basis.APPROXIMATE
            law = TabulatedLaw(table.risks, table.below, basis, error)
            chance = math.exp(min(table.log_chance, 0))
            attempts.append(Attempt(law, chance, chance * slip))
        return attempts
