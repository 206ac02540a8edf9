"""What a rule is: a map from a sample to an acceptance set and the points responsible for it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import as_points, as_queries
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, counted
from explorer.core.risk.laws import Law, beta_law
from explorer.core.types import Bools, Floats, Ints


class Region(Protocol):
    """One acceptance set."""

    def contains(self, rows: Floats) -> Bools: ...

    def probability(self, distribution: Distribution) -> Floats: ...

    def ring(self, box: Floats) -> Floats:
        """A polygon that agrees with the set inside the box."""


class Regions(Protocol):
    """The acceptance sets of a batch of samples."""

    def __getitem__(self, rows: Ints) -> Self: ...

    def probability(self, distribution: Distribution) -> Floats: ...


class Nothing:
    """The empty set, which a rule returns when it has too few points."""

    def contains(self, rows: Floats) -> Bools:
        return np.zeros(len(rows), dtype=bool)

    def probability(self, distribution: Distribution) -> Floats:
        return np.zeros(())

    def ring(self, box: Floats) -> Floats:
        return np.empty((0, 2))


@dataclass(frozen=True, eq=False)
class Boundary:
    """A rule's decision on one cloud. `shortfall` says why nothing is accepted, if so."""

    indices: Ints
    region: Region = field(default_factory=Nothing)
    shortfall: str = ""

    @property
    def size(self) -> int:
        """K, the number of boundary points, discards included."""
        return len(self.indices)

    def contains(self, candidates: ArrayLike) -> Bools:
        rows, shape = as_queries(candidates)
        return self.region.contains(rows).reshape(shape)[()]

    def risk(self, distribution: Distribution) -> float:
        """V, the probability that a fresh point is rejected."""
        return 1 - float(self.region.probability(distribution))

    def outline(self, box: ArrayLike) -> Floats:
        """A ring for drawing in the box [[x low, y low], [x high, y high]]."""
        return self.region.ring(np.asarray(box, dtype=float))


class Rule(ABC):
    """A decision rule with its boundary map, and the facts that certificates may rely on.

    The facts hold for i.i.d. points with no ties, and are fixed before any data are seen.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]
    assumption: ClassVar[str] = ""
    """What the rule's law needs beyond i.i.d. points with no ties."""
    proper: ClassVar[bool] = True
    """Whether boundary equivalence and projectivity both hold."""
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

    def with_size(self, k: int) -> "Rule":
        """The rule set to give K = k, or the next size down, where a setting decides K."""
        rule: Any = self
        if not self.discard_step:
            return self
        discards = max(k - self.fewest_points + self.discards, 0)
        return replace(rule, discards=discards - discards % self.discard_step)

    def final(self) -> "Rule":
        """The rule that returns the final decision, where this one returns a certified part."""
        return self

    def law(self, n: int, k: int, independent: bool) -> Law | None:
        """The exact law of V given K = k, where it is known."""
        return beta_law(n, k) if self.proper and k == self.fixed_size and k <= n else None

    def overall_law(self, n: int, independent: bool) -> Law | None:
        """The exact law of V whatever K is, where it is known."""
        return None if self.fixed_size is None else self.law(n, self.fixed_size, independent)

    def profile(self, n: int, k: int, independent: bool) -> float | None:
        """The exact p_n(k) = P(K = k) on n points, where it is known."""
        return None if self.fixed_size is None else float(k == min(n, self.fixed_size))

    def fit(self, points: ArrayLike) -> Boundary:
        cloud = as_points(points)
        if len(cloud) < self.fewest_points:
            needed = counted(self.fewest_points, "point")
            return Boundary(np.arange(len(cloud)), shortfall=f"This rule needs {needed}.")
        return self._fit(cloud)

    @abstractmethod
    def _fit(self, cloud: Floats) -> Boundary:
        """The decision on a checked cloud that has enough points."""

    @abstractmethod
    def batch(self, samples: Floats) -> tuple[Ints, Regions]:
        """K and the acceptance set of each of (runs, n, 2) samples, with enough points each."""

    def sizes(self, samples: Floats) -> Ints:
        """K alone, for any n."""
        runs, n, _ = samples.shape
        return np.full(runs, n) if n < self.fewest_points else self.batch(samples)[0]
