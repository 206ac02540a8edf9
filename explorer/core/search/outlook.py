"""What more trials of a random search should bring."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_point, check_confidence, check_integer, quoted
from explorer.core.front import Front, pareto
from explorer.core.immutable import Immutable
from explorer.core.lazy import lazy
from explorer.core.plane import as_complex
from explorer.core.quantity import (
    counted,
    percent,
    percent_range,
    rough_percent,
)
from explorer.core.risk.bounds import risk_interval
from explorer.core.search.gain import RANGE_LEVEL, Cover
from explorer.core.search.order import Order, order_of
from explorer.core.types import Floats, Ints

# The gain has been validated from this many trials, for up to REACH times as many more.
FEWEST_TRIALS = 10
REACH = 2
_GROWTH_STEPS = 200
_PATTERNS = {
    "improves": "The trials improve with their order, as an adaptive sampler's do.",
    "worsens": "The trials worsen with their order, as when an adaptive search is listed newest "
    "first, or a table is sorted.",
    "drifts": "The trials drift with their order, as in a grid or an adaptive search.",
    "sorted": "The trials are sorted by an objective, which hides whether they were random.",
}


@dataclass(frozen=True, eq=False)
class Growth(Immutable):
    """The front's size and hypervolume after so many `trials`, in the rows' order."""

    trials: Ints
    corners: Ints
    hypervolume: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Outlook(Immutable):
    """A forecast is None where it is `withheld`. `order` is None if it was not tested."""

    front: Front
    reference: Floats
    more: int
    confidence: float
    order: Order | None

    @property
    def trials(self) -> int:
        return len(self.front.points)

    @property
    def random(self) -> bool:
        """Whether the trials pass for independent draws from one distribution."""
        return not (self.order and self.order.pattern)

    @lazy
    def hypervolume(self) -> float:
        return self.front.area(self.reference)

    @property
    def withheld(self) -> str:
        """Why a forecast is missing, or nothing."""
        if self.order and self.order.pattern:
            return f"{_PATTERNS[self.order.pattern]} A forecast needs independent random trials."
        if self.trials < FEWEST_TRIALS:
            return f"A forecast of the gain needs {FEWEST_TRIALS} trials."
        if not self.hypervolume:
            return "No trial beats the reference point on both axes, so there is no gain to go by."
        if not len(self._cover.alone):
            return "Every trial that counts on the front was found twice, so no gain is in sight."
        return ""

    @lazy
    def chance(self) -> float | None:
        """That the next trial improves the front: the share of trials that no other matches."""
        if not self.random:
            return None
        values, repeats = self._distinct
        corners = np.searchsorted(values, as_complex(self.front.corners))
        return int(np.count_nonzero(repeats[corners] == 1)) / self.trials

    @lazy
    def chance_range(self) -> tuple[float, float] | None:
        """Distribution-free, at the confidence. Repeated trials leave no lower end."""
        if not self.random:
            return None
        low, high = risk_interval(self.trials, self.front.size, self.confidence)
        return low if len(self._distinct[0]) == self.trials else 0.0, high

    @property
    def gain(self) -> float | None:
        """The hypervolume that `more` trials should add, on average. It is a rough estimate."""
        return self.forecast(self.more)[1] if not self.withheld else None

    @property
    def gain_range(self) -> tuple[float, float] | None:
        """Meant to hold the gain of 8 searches in 10."""
        return self.forecast(self.more)[::2] if not self.withheld else None

    def forecast(self, more: int) -> tuple[float, float, float]:
        """The low end, the estimate and the high end of the gain from another number of trials."""
        if self.withheld:
            raise InputError(self.withheld)
        low, high = self._cover.gain_range(checked_more(more, self.trials))
        return low, self._cover.gain(more), high

    @lazy
    def growth(self) -> Growth:
        """At every trial of a short search, and at steps that lengthen in a long one."""
        steps = min(self.trials, _GROWTH_STEPS)
        spread = np.linspace(1 / steps, 1, steps) ** 3 * (self.trials - steps)
        ends = np.arange(1, steps + 1) + spread.round().astype(np.intp)
        front, volume = pareto([], self.front.sense), 0.0
        sizes, volumes = [], []
        for rows in np.split(self.front.points, ends[:-1]):
            if not front.accepts(rows).all():
                front = pareto(np.vstack([front.corners, rows]), front.sense)
                volume = front.area(self.reference)
            sizes.append(front.size)
            volumes.append(volume)
        return Growth(ends, np.array(sizes), np.array(volumes))

    @lazy
    def _distinct(self) -> tuple[np.ndarray, Ints]:
        return np.unique(as_complex(self.front.points), return_counts=True)

    @lazy
    def _cover(self) -> Cover:
        return Cover.of(np.maximum((self.front.points - self.reference) * self.front.signs, 0))

    @property
    def chance_figures(self) -> tuple[str, str]:
        """The estimate, and its interval rounded outward."""
        assert self.chance is not None and self.chance_range is not None
        return rough_percent(self.chance), percent_range(*self.chance_range, digits=2)

    @property
    def gain_figures(self) -> tuple[str, str]:
        """The estimate and its range, as shares of today's hypervolume."""
        low, gain, high = (
            rough_percent(value / self.hypervolume) for value in self.forecast(self.more)
        )
        return gain, f"{low} to {high}"

    def __str__(self) -> str:
        said = []
        if self.random:
            chance, interval = self.chance_figures
            said.append(
                f"The next random trial improves the front with an estimated chance of {chance} "
                f"({interval} at {percent(self.confidence)} confidence, for any distribution)."
            )
        if not self.withheld:
            gain, span = self.gain_figures
            said.append(
                f"{counted(self.more, 'more trial')} should add about {gain} to the hypervolume "
                f"(a rough estimate; {span} in about {percent(RANGE_LEVEL)} of searches)."
            )
        return " ".join([*said, self.withheld]).strip()

    def __repr__(self) -> str:
        return f"<Outlook after {counted(self.trials, 'trial')}. {self}>"


def search_outlook(
    points: ArrayLike,
    sense: Sequence[str] = ("max", "max"),
    more: int | None = None,
    *,
    reference: ArrayLike | None = None,
    confidence: float = 0.95,
    assume_random: bool = False,
) -> Outlook:
    """Should a random search with two objectives go on? O(n log n).

    Parameters
    ----------
    points
        The trials' two objectives, of shape (n, 2), in the order in which they were run.
    sense
        Whether each objective is to be "max" or "min".
    more
        The further trials to forecast: n by default, and at most 2n.
    reference
        The worst useful value of each objective, from which hypervolume is measured. By default,
        the worst of the trials.
    confidence
        That of the chance's interval.
    assume_random
        Skip the test of the rows' order, as for a random search whose table was sorted.

    Returns
    -------
    Outlook
        With `chance`, `chance_range`, `gain`, `gain_range`, `hypervolume`, `growth` and `front`.
        Where the order rules out random trials, the forecasts are None and `withheld` says why.

    Examples
    --------
    >>> from explorer import random_stream
    >>> trials = random_stream(0).random((100, 2))
    >>> outlook = search_outlook(trials, sense=("min", "max"), more=100)
    >>> outlook.chance == outlook.front.size / 100, outlook.gain < outlook.gain_range[1]
    (True, True)
    """
    front = pareto(points, sense)
    count = len(front.points)
    if not count:
        raise InputError("An outlook needs at least one trial.")
    return Outlook(
        front,
        front.worst if reference is None else as_point(reference, "reference").copy(),
        checked_more(count if more is None else more, count),
        check_confidence(confidence),
        None if assume_random else order_of(front.points * front.signs),
    )


def checked_more(more: int, count: int) -> int:
    try:
        return check_integer(more, "more", 1, REACH * count)
    except InputError:
        raise InputError(
            f"From {counted(count, 'trial')}, the forecast is validated for 1 to "
            f"{REACH * count:,} more, not {quoted(more)}."
        ) from None
