"""The one place that decides which statement about the risk holds for which cloud."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from explorer.core.assumptions import INDEPENDENT, Assumptions, Family, Source
from explorer.core.checks import check_choice, check_confidence, check_integer
from explorer.core.lazy import lazy
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.bounds import risk_bound
from explorer.core.risk.laws import MAX_SAMPLES, Law, beta_law
from explorer.core.risk.statement import Certificate
from explorer.core.risk.theorems import NAMES, THEOREMS, DoesNotApplyError, exact_law

if TYPE_CHECKING:
    from explorer.core.rules import Rule

# A rule's own assumption may fail this often before its law is withheld.
_NEGLIGIBLE = 1e-4
_DISTORTED = "No law is exact on axes that were scaled from the same points."


@dataclass(frozen=True)
class Reference:
    """A law that does not hold for the cloud, and is drawn for comparison."""

    key: str
    law: Law
    name: str
    condition: str
    """When it would hold, as the start of a sentence."""


@dataclass(frozen=True)
class Case:
    """A rule that shows size k on n points, under some assumptions, and all that follows.

    Pages, reports, lessons and the library print what a case says, and decide nothing themselves.

    >>> from explorer.core.rules import RULES
    >>> Case(RULES["pareto"], 20, 3).guarantee
    <Distribution-free bound: ≤ 43.6% at 95%>
    >>> Case(RULES["pareto"], 20, 3, 0.95, Assumptions(INDEPENDENT)).guarantee
    <Exact quantile: ≤ 29.55% at 95%>
    """

    rule: "Rule"
    n: int
    k: int
    confidence: float = 0.95
    assumptions: Assumptions = field(default_factory=Assumptions)

    def __post_init__(self) -> None:
        n = check_integer(self.n, "n", 0, MAX_SAMPLES)
        most = n if self.rule.has_boundary else n + 1
        k, confidence = check_integer(self.k, "k", 0, most), check_confidence(self.confidence)
        vars(self).update(n=n, k=k, confidence=confidence)

    @property
    def counted(self) -> int:
        """The points that were not set aside."""
        return self.rule.counted(self.n)

    @lazy
    def guarantee(self) -> Certificate:
        return headline(self)

    def certificate(self, key: str) -> Certificate:
        """One of the `certificates`, by its key in NAMES."""
        theorem = THEOREMS[check_choice(key, "certificate", NAMES)]
        try:
            found = replace(theorem(self), key=key, name=NAMES[key])
        except DoesNotApplyError as refusal:
            return Certificate(key, NAMES[key], reason=str(refusal))
        return _with_estimated_scales(found) if self.distorted and self.k else found

    @lazy
    def law(self) -> Law | None:
        """The law of V given K = k, where one holds. For a cascade, it is the certified set's."""
        try:
            return None if self.distorted else exact_law(self)
        except DoesNotApplyError:
            return None

    @property
    def by_formula(self) -> "Case":
        """The same without laws that take a grid, for work that needs one at many sizes."""
        source = self.assumptions.source
        if not self.rule.law_error(source):
            return self
        return replace(
            self, assumptions=replace(self.assumptions, origin=Family(source.independent))
        )

    @property
    def why_no_law(self) -> str:
        """A sentence, or nothing where there is a law."""
        return "" if self.law else self.certificate("exact").reason or _DISTORTED

    @lazy
    def reference(self) -> Reference | None:
        """Where no law holds: that of an unedited sample, or that for independent coordinates."""
        if self.law is not None or self.rule.fixed_size is not None:
            return None
        known = self.assumptions
        if known.edited and known.distribution and (law := self._law_under(known.distribution)):
            return Reference("if_unedited", law, "If unedited", "If this were an unedited sample")
        if law := self._law_under(INDEPENDENT):
            name, condition = "If x, y were independent", "If x and y were independent"
            return Reference("if_independent", law, name, condition)
        return None

    @property
    def beta(self) -> Law | None:
        """The beta formula with the observed size put in, which need not be a law of the rule."""
        return beta_law(self.counted, self.k) if 1 <= self.k <= self.counted else None

    @lazy
    def assumption_failure(self) -> float:
        """The chance that a sample breaks the rule's own assumption. Only a generator can tell."""
        source = self.assumptions.source
        if isinstance(source, Family) or self.assumptions.chosen_center:
            return 1.0
        return self.rule.assumption_failure(self.n, source)

    @property
    def assured(self) -> bool:
        """Whether the rule's own assumption is all but sure to hold."""
        return not self.rule.assumption or self.assumption_failure <= _NEGLIGIBLE

    @property
    def distorted(self) -> bool:
        """Whether the axis scales treat a new point differently from the sample's own."""
        # Points that are set aside choose the rule's own scales, whatever the axes have.
        own_scales = self.counted < self.n
        return self.assumptions.estimated_scales and self.rule.measures_distance and not own_scales

    @property
    def degenerate(self) -> bool:
        """Whether the cloud shows that its distribution is not continuous."""
        return self.assumptions.ties or self.k not in self.rule.sizes_possible(self.n)

    def _law_under(self, source: Source) -> Law | None:
        return replace(self, assumptions=Assumptions(source)).law


def headline(case: Case) -> Certificate:
    """The statement to lead with.

    The order is fixed in advance, as choosing the smallest number after seeing K costs confidence.
    """
    keys = ["exact", "bounded", "distribution_free", "discarding"]
    for key in [*keys, "mean"] if case.rule.has_boundary and case.k else ["mean", *keys]:
        if (found := case.certificate(key)).applies:
            rough = found.approximate and found.confidence is not None
            return replace(found, name="Approximate limit") if rough else found
    reason = case.certificate("distribution_free").reason
    return Certificate("none", "No guarantee", reason=f"{reason} Its size certifies nothing.")


def certificates(case: Case) -> tuple[Certificate, ...]:
    """Every certificate, whether it applies or not. Only a rank has one on the mean."""
    keys = [key for key in NAMES if key != "mean" or case.certificate(key).applies]
    return tuple(map(case.certificate, keys))


def joint_certificate(cases: Sequence[Case], k: int, confidence: float) -> Certificate:
    """For several proper projective rules on one sample, with k boundary points between them."""
    bound = Quantity(risk_bound(cases[0].n, k, confidence), Basis.UPPER_BOUND)
    found = Certificate("joint", "Joint boundary", bound, confidence, cases[0].assumptions.premise)
    return _with_estimated_scales(found) if any(case.distorted for case in cases) else found


def _with_estimated_scales(promise: Certificate) -> Certificate:
    condition = f"{promise.assumption} with axis scales estimated from them"
    return replace(promise.approximately(), assumption=condition)
