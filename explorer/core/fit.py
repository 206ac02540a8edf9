"""A rule's decision on one cloud: the one kind of result, from the library to the board."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions
from explorer.core.checks import as_queries, check_distribution
from explorer.core.immutable import Immutable
from explorer.core.lazy import lazy
from explorer.core.notices import has_ties
from explorer.core.plane import signed_area
from explorer.core.quantity import Quantity, counted, probability
from explorer.core.risk.certificates import Case
from explorer.core.risk.statement import Certificate
from explorer.core.types import Bools, Floats, Ints, Progress, no_progress

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from explorer.core.clouds import Distribution
    from explorer.core.rules import Rule


class Fit(Immutable, ABC):
    """The set of points that a rule accepts, given a sample.

    A subclass is a frozen dataclass with `repr=False`. It needs `rule`, `points`, `indices`,
    `accepts` and `rings`; the rest follows, and can be overridden where it knows better.
    """

    if TYPE_CHECKING:

        @property
        def rule(self) -> "Rule": ...
        @property
        def points(self) -> Floats: ...
        @property
        def indices(self) -> Ints:
            """The rows of the boundary, discards included, in ascending order."""

    @abstractmethod
    def accepts(self, rows: Floats, progress: Progress = no_progress) -> Bools:
        """`contains`, for rows that have been checked."""

    @abstractmethod
    def rings(self, box: Floats) -> list[Floats]:
        """Polygons that agree with the set inside the box [[x low, y low], [x high, y high]].

        A hole runs the other way round from the first ring.
        """

    @property
    def count(self) -> int:
        """N, the number of points that the guarantee rests on."""
        return len(self.points)

    @property
    def size(self) -> int:
        """K, the number of boundary points."""
        return len(self.indices)

    @property
    def note(self) -> str:
        """Why the set is not an ordinary one, or an empty string."""
        return ""

    def contains(self, candidates: ArrayLike, progress: Progress = no_progress) -> Bools:
        """Whether each candidate of shape (..., 2) is accepted. One candidate gets one scalar."""
        rows, shape = as_queries(candidates, self.points.shape[1])
        return self.accepts(rows, progress).reshape(shape)[()]

    def risk(self, distribution: "Distribution") -> float:
        """V, the probability that a new point from the distribution is rejected."""
        return self.true_risk(check_distribution(distribution)).value

    def guarantee(
        self,
        confidence: float = 0.95,
        distribution: "Distribution | None" = None,
        *,
        independent: bool = False,
        estimated_scales: bool = False,
    ) -> Certificate:
        """What this sample certifies. It assumes only i.i.d. points, unless told more.

        Parameters
        ----------
        confidence
            The share of samples for which the limit holds. A bound on the mean has none.
        distribution
            The distribution that the points were drawn from, which may earn an exact law.
        independent
            Whether the coordinates are known to be independent, where the distribution is not.
        estimated_scales
            Whether the axes were scaled from these very points.

        Returns
        -------
        Certificate
            With `risk` and `confidence`. `str` gives the statement in words.

        Examples
        --------
        >>> import explorer
        >>> square = explorer.distribution("square")
        >>> front = explorer.pareto(square.sample(370, 20))
        >>> round(front.guarantee().risk, 4), round(front.guarantee(distribution=square).risk, 4)
        (0.4351, 0.2955)
        """
        family = INDEPENDENT if independent else CONTINUOUS
        origin = family if distribution is None else check_distribution(distribution)
        known = Assumptions(origin, ties=has_ties(self.points), estimated_scales=estimated_scales)
        return self.case(confidence, known).guarantee

    def case(self, confidence: float, assumptions: Assumptions) -> Case:
        return Case(self.rule, self.count, self.size, confidence, assumptions)

    def figure(self) -> "go.Figure":
        """The points and the accepted set, as a Plotly figure."""
        from explorer.figures.notebook import fit_figure

        return fit_figure(self)

    def true_risk(self, distribution: "Distribution") -> Quantity:
        rings = self.rings(distribution.reach)
        mass = sum(distribution.edge_mass(ring, np.roll(ring, -1, axis=0)).sum() for ring in rings)
        return probability(1 - abs(float(mass)), self.rule.risk_basis)

    @lazy
    def frame(self) -> Floats:
        """The cloud's bounding box, inside which an unbounded set is measured."""
        axes = self.points.T if len(self.points) else np.zeros((2, 1))
        return np.array([(axis.min(), axis.max()) for axis in axes]).T

    @property
    def is_cut_off(self) -> bool:
        """Whether the area depends on the box that it is measured in."""
        margin = (np.abs(self.frame).max() or 1.0) * np.array([[-1], [1]])
        near, far = (self.rings(self.frame + times * margin) for times in (1, 2))
        return not all(map(np.array_equal, near, far))

    def area_in(self, box: Floats) -> Quantity:
        """The area of the set. An unbounded one is cut off by the box."""
        return Quantity(abs(float(sum(map(signed_area, self.rings(box))))), self.rule.risk_basis)

    @property
    def extent(self) -> Floats:
        """Points beside the sample's own that a picture should take in."""
        rings = [] if self.is_cut_off else self.rings(self.frame)
        return np.vstack([np.empty((0, 2)), *rings])

    @property
    def marks(self) -> dict[str, Floats]:
        """The points to single out in a picture, by the name of their role."""
        return {"Boundary points": self.points[self.indices]}

    @property
    def chains(self) -> dict[str, Floats]:
        """Vertices to export, by the ending of their name."""
        rings = enumerate(self.rings(self.frame), start=1)
        return {"" if place == 1 else f"_{place}": ring for place, ring in rings}

    @property
    def details(self) -> dict[str, Any]:
        """What a JSON report adds to the size, area and guarantee."""
        return {}

    def __repr__(self) -> str:
        points, size = counted(len(self.points), "point"), f"{self.rule.symbol} = {self.size:,}"
        return f"<{self.rule.label} of {points}, {size}>"
