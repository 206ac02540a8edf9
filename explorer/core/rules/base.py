"""What a rule is: a map from a sample to an acceptance set and the points responsible for it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.assumptions import Source
from explorer.core.checks import own_points
from explorer.core.clouds import Distribution
from explorer.core.fit import Fit
from explorer.core.quantity import Basis
from explorer.core.risk.laws import Law, beta_law
from explorer.core.types import Floats, Ints


class Regions(Protocol):
    """The acceptance sets of a batch of samples."""

    def __getitem__(self, rows: Ints) -> Self: ...

    def probability(self, distribution: Distribution) -> Floats: ...


class Rule(ABC):
    """A decision rule with its boundary map, and the facts that certificates may rely on.

    A rule is a frozen dataclass whose fields are its options. The facts hold for i.i.d. points with
    no ties, and are fixed before any data are seen.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]
    size_unit: ClassVar[str] = "boundary point"
    """What the size counts."""
    is_example: ClassVar[bool] = False
    """Whether it only illustrates the theory, and so stays on the pages about that."""
    assumption: ClassVar[str] = ""
    """What the rule's law needs beyond i.i.d. points with no ties."""
    has_boundary: ClassVar[bool] = True
    """False where the size is the rank k of a vote, and the mean risk is at most k / (N + 1)."""
    ranks_scores: ClassVar[bool] = False
    """Whether it is an order statistic of the `counted` points, under a score from the others."""
    roles: ClassVar[tuple[str, str]] = ("prepare it", "decide it")
    """What the points that are set aside do, and what the `counted` ones do."""
    dimension: ClassVar[int | None] = None
    """The number of decision variables, where the rule solves a convex program."""
    discard_step: ClassVar[int] = 0
    """Points are discarded so many at a time; 0 where the rule discards none."""
    violates_discards: ClassVar[bool] = False
    """Whether the final decision rejects every discarded point."""
    inner_certificate: ClassVar[bool] = False
    """Whether the acceptance set is a certified part of a larger final decision."""
    measures_distance: ClassVar[bool] = False
    """Whether rescaling one axis can change which points are accepted."""
    risk_basis: ClassVar[Basis] = Basis.EXACT
    """How well the true risk of one decision is known."""

    discards: int = 0

    @property
    def options(self) -> dict[str, Any]:
        """What `make_rule` takes to make this rule."""
        return dict(vars(self))

    @property
    def noun(self) -> str:
        """Its name inside a sentence, after "the"."""
        return self.label[0].lower() + self.label[1:]

    @property
    def symbol(self) -> str:
        return "K" if self.has_boundary else "k"

    @property
    def size_words(self) -> str:
        return f"{self.size_unit}s" if self.has_boundary else "votes needed"

    @property
    def proper(self) -> bool:
        """Whether boundary equivalence and projectivity both hold."""
        return True

    @property
    def takes_epsilon(self) -> bool:
        """Whether its size is a rank that the miss rate sets, so that it bounds the mean risk."""
        return self.ranks_scores or not self.has_boundary

    @property
    def covers_sample(self) -> bool:
        """Whether every sample point is accepted."""
        return self.has_boundary and not self.discards

    @property
    def fixed_size(self) -> int | None:
        """K, where every sample has the same. It certifies nothing unless the rule is proper."""
        return None

    @property
    def largest_size(self) -> int | None:
        """A bound on the size of a proper boundary, whatever the rule reports."""
        return self.fixed_size if self.proper else None

    @property
    def fewest_points(self) -> int:
        """With fewer, the rule accepts nothing and every point is in the boundary."""
        return self.fixed_size or 1

    @property
    def smallest_size(self) -> int:
        """The least K of a large sample, where K is random."""
        return 1

    def counted(self, n: int) -> int:
        """How many of n points its laws rest on. The others are set aside to prepare the rule."""
        return n

    def sizes_possible(self, n: int) -> range:
        """The values that K can take on n points."""
        low, high = self.fixed_size or self.smallest_size, self.fixed_size or self.largest_size or n
        return range(min(n, low), min(n, high) + 1)

    def effort(self, n: int) -> int:
        """The cost of one fit and its risk, in points drawn. Budgets count this, not seconds."""
        return n + 30

    def assumption_failure(self, n: int, distribution: Distribution) -> float:
        """The chance that a sample of n points does not meet `assumption`."""
        return 0.0

    def caveat(self, n: int) -> str:
        """A sentence that must follow any promise about n points."""
        return self.assumption

    def with_size(self, k: int) -> "Rule":
        """The rule set to give K = k, or the next size down, where a setting decides K."""
        rule: Any = self
        if not self.discard_step:
            return self
        discards = max(k - self.fewest_points + self.discards, 0)
        return replace(rule, discards=discards - discards % self.discard_step)

    def at_level(self, n: int, epsilon: float, confidence: float) -> "Rule":
        """The rule set to miss a share epsilon when fitted to n points, where it can aim at one."""
        return self

    def final(self) -> "Rule":
        """The rule that returns the final decision, where this one returns a certified part."""
        return self

    def law(self, n: int, k: int, source: Source) -> Law | None:
        """The exact law of V given K = k, where it is known."""
        return beta_law(n, k) if self.proper and k == self.fixed_size and k <= n else None

    def overall_law(self, n: int, source: Source) -> Law | None:
        """The exact law of V whatever K is, where it is known."""
        return None if self.fixed_size is None else self.law(n, self.fixed_size, source)

    def profile(self, n: int, k: int, source: Source) -> float | None:
        """The exact p_n(k) = P(K = k) on n points, where it is known."""
        return None if self.fixed_size is None else float(k == min(n, self.fixed_size))

    def law_error(self, source: Source) -> float:
        """The accuracy of laws and profiles that are computed on a grid, or 0 for formulas."""
        return 0.0

    def fit(self, points: ArrayLike) -> Fit:
        """The decision on a cloud of shape (n, 2)."""
        return self._fit(own_points(points))

    def refit(self, points: Floats, earlier: Fit) -> Fit:
        """A quick fit for a preview, which may reuse the work on a similar cloud and be coarser."""
        return self.fit(points)

    @property
    def inner_rule(self) -> "Rule | None":
        """The rule whose fit `around` builds on, where there is one, so that it can be shared."""
        return None

    def around(self, inner: Fit) -> Fit:
        return inner

    @abstractmethod
    def _fit(self, cloud: Floats) -> Fit:
        """The decision on a checked cloud, which may have too few points."""

    @abstractmethod
    def batch(self, samples: Floats) -> tuple[Ints, Regions]:
        """K and the acceptance set of each of (runs, n, 2) samples, with enough points each."""

    def sizes(self, samples: Floats) -> Ints:
        """K alone, for any n."""
        runs, n, _ = samples.shape
        return np.full(runs, n) if n < self.fewest_points else self.batch(samples)[0]
