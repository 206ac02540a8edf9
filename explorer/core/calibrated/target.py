"""The promise that is asked for, as a rank and a number of rows."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import ClassVar

import scipy

from explorer.core.checks import check_confidence, check_number
from explorer.core.quantity import percent
from explorer.core.ranks import exact_level, points_needed, vote_rank

FEWEST_SHAPING = 5
# More would hardly improve a shape, and would slow it and swell its file.
MOST_SHAPING = 1_000


@dataclass(frozen=True)
class Target:
    """Miss at most `risk` of new rows: with `confidence`, or on average where that is None.

    >>> Target(0.1, 0.95).rank(300), Target(0.1, None).rank(300), Target(0.1, 0.95).rows_needed
    (22, 30, 34)
    """

    LEAST_RISK: ClassVar[float] = 1e-12

    risk: float
    confidence: float | None

    def __post_init__(self) -> None:
        check_number(self.risk, "risk", 0, 1, strict=True)
        object.__setattr__(self, "risk", check_number(self.risk, "risk", self.LEAST_RISK, 1))
        if self.confidence is not None:
            object.__setattr__(self, "confidence", check_confidence(self.confidence))

    def __str__(self) -> str:
        return f"at most {percent(self.risk)} {self.manner}"

    @property
    def manner(self) -> str:
        if self.confidence is None:
            return "on average"
        return f"with {percent(self.confidence)} confidence"

    def rank(self, calibrating: int) -> int:
        """The largest k for which Beta(k, n - k + 1) keeps the promise, or 0 if none does."""
        if self.confidence is None:
            return vote_rank(calibrating, self.risk)
        ranks = range(1, calibrating + 1)
        return bisect_left(ranks, True, key=lambda k: not self._kept(k, calibrating))

    @property
    def calibrating_needed(self) -> int:
        if self.confidence is None:
            return points_needed(self.risk) or 1
        close = max(math.floor(math.log1p(-self.confidence) / math.log1p(-self.risk)), 1)
        return close if self._kept(1, close) else close + 1

    @property
    def rows_needed(self) -> int:
        return self.calibrating_needed + FEWEST_SHAPING

    def shaping(self, count: int) -> int:
        """How many of `count` rows shape the region: two in five, if the promise can spare them."""
        if count < self.rows_needed:
            return FEWEST_SHAPING
        wanted = min(max(2 * count // 5, FEWEST_SHAPING), MOST_SHAPING)
        return min(wanted, count - self.calibrating_needed)

    @property
    def mean_risk(self) -> float:
        """The mean risk that keeps the promise when no more is known, by Markov's inequality."""
        if self.confidence is None:
            return self.risk
        return float(exact_level(self.risk) * (1 - exact_level(self.confidence)))

    def _kept(self, k: int, calibrating: int) -> bool:
        assert self.confidence is not None
        failure = scipy.special.betaincc(k, calibrating - k + 1, self.risk)
        return bool(failure <= float(1 - exact_level(self.confidence)))
