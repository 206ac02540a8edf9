"""The one place that decides which statement about the risk holds for which cloud.

Sizes in the beta, bounded-boundary and discarding statements come from the rule. The observed K in
their place would be the very error that the exact laws refute.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer.core.checks import InputError, check_choice, check_confidence, check_integer
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.bounds import compression_bound, discarding_bound, risk_bound, risk_interval
from explorer.core.risk.laws import MAX_SAMPLES, Law, beta_law
from explorer.core.risk.statement import Certificate, RuleFacts
from explorer.core.sampling import Sampling

NAMES = {
    "exact": "Exact quantile",
    "beta": "Beta law",
    "bounded": "Bounded boundary",
    "distribution_free": "Distribution-free bound",
    "interval": "Distribution-free interval",
    "discarding": "Generic discarding",
    "compression": "Stable compression",
}

# A rule's own assumption may fail this often before its law is withheld.
_NEGLIGIBLE = 1e-4

_NOT_PROPER = "This rule's boundary is not proper and projective."
_DEGENERATE = "No law is exact for a tied or degenerate cloud."


class _DoesNotApplyError(Exception):
    """Carries the reason."""


def _require(condition: object, reason: str) -> None:
    if not condition:
        raise _DoesNotApplyError(reason)


def _premise(sampling: Sampling, *conditions: str) -> str:
    unknown = sampling is Sampling.UNKNOWN
    start = "if these were an i.i.d. sample" if unknown else "for i.i.d. points"
    return " ".join([start, *filter(None, conditions)])


def assumption_holds(rule: RuleFacts, failure: float) -> bool:
    """Whether a rule's own assumption, which fails with this chance, is all but sure to hold."""
    return not rule.assumption or failure <= _NEGLIGIBLE


@dataclass(frozen=True)
class _Case:
    """One method a certificate; each gives its promise or raises the reason against it."""

    rule: RuleFacts
    n: int
    k: int
    confidence: float
    sampling: Sampling
    ties: bool
    assumption_failure: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", check_integer(self.n, "n", 0, MAX_SAMPLES))
        object.__setattr__(self, "k", check_integer(self.k, "k", 0, self.n))
        check_confidence(self.confidence)

    @property
    def degenerate(self) -> bool:
        """Whether the cloud shows that its distribution is not continuous."""
        return self.ties or self.k not in self.rule.sizes_possible(self.n)

    @property
    def assured(self) -> bool:
        return assumption_holds(self.rule, self.assumption_failure)

    @property
    def over_reported(self) -> bool:
        """Whether the reported points merely contain a proper boundary."""
        return not self.rule.proper and self.rule.largest_size is not None

    @property
    def cascade(self) -> bool:
        """Whether the rule certifies an inner part of its final decision."""
        return self.rule.inner_certificate and self.rule.discards > 0

    def certificate(self, key: str) -> Certificate:
        promise: Callable[[], Certificate] = getattr(self, key)
        try:
            return replace(promise(), key=key, name=NAMES[key])
        except _DoesNotApplyError as refusal:
            return Certificate(key, NAMES[key], reason=str(refusal))

    def promise(self, risk: float, *conditions: str) -> Certificate:
        bound, premise = Quantity(risk, Basis.UPPER_BOUND), _premise(self.sampling, *conditions)
        return Certificate("", "", bound, self.confidence, premise, caveat=self.rule.assumption)

    def require_points(self, count: int) -> None:
        needed = max(count, self.rule.fewest_points)
        _require(self.n >= needed, f"It needs at least {needed:,} points.")

    def require_size(self, size: int) -> None:
        self.require_points(size)
        _require(self.k <= size, f"K is above the rule's limit of {size:,}.")

    def require_boundary(self) -> None:
        _require(self.rule.proper or self.over_reported, _NOT_PROPER)
        _require(not (self.cascade and self.ties), "Ties break the cascade of removals.")

    def law(self) -> Law:
        _require(self.rule.proper, _NOT_PROPER)
        self.require_points(1)
        _require(not self.degenerate, _DEGENERATE)
        _require(self.assured, f"No law is exact unless this is sure: {self.rule.assumption}")
        try:
            law = self.rule.law(self.n, self.k, self.sampling is Sampling.INDEPENDENT)
            _require(
                law or not self.rule.law(self.n, self.k, True),
                "The exact law needs independent coordinates.",
            )
        except InputError as error:
            raise _DoesNotApplyError(str(error)) from None
        if law is None:
            raise _DoesNotApplyError("No formula is known for this rule's profile.")
        return law

    def exact(self) -> Certificate:
        risk = float(self.law().ppf(self.confidence))
        fixed = self.rule.fixed_size is not None
        condition = "from a continuous distribution" if fixed else "with independent coordinates"
        promise = self.promise(risk, condition)
        return replace(promise, quantity=Quantity(risk, Basis.EXACT), conditional=True)

    def beta(self) -> Certificate:
        _require(self.rule.proper, _NOT_PROPER)
        _require(self.rule.fixed_size, "K is random here. The beta law needs a fixed size.")
        if self.assured:
            return self.exact()
        _require(not self.degenerate, _DEGENERATE)
        return self.bounded()

    def bounded(self) -> Certificate:
        self.require_boundary()
        size = self.rule.largest_size
        if size is None:
            raise _DoesNotApplyError("The rule sets no limit on K, and the observed K is not one.")
        self.require_size(size)
        if self.over_reported:
            condition = f"with a true boundary among at most {size:,} reported points"
        elif self.cascade:
            condition = f"and any decision around the inner set that {size:,} points certify"
        else:
            condition = f"under a rule that keeps K ≤ {size:,}"
        promise = self.promise(float(beta_law(self.n, size).ppf(self.confidence)), condition)
        if not self.assured:
            return promise.approximately()
        return replace(promise, conditional=bool(self.rule.fixed_size) and not self.degenerate)

    def distribution_free(self) -> Certificate:
        # The bound rises with k, so a count that is too high is safe.
        self.require_boundary()
        return self.promise(risk_bound(self.n, self.k, self.confidence))

    def interval(self) -> Certificate:
        _require(self.rule.proper, _NOT_PROPER)
        _require(not self.degenerate, "A tied or degenerate cloud has no lower end.")
        low, high = risk_interval(self.n, self.k, self.confidence)
        promise = self.promise(high, "from a continuous distribution")
        return replace(promise, low=Quantity(low, Basis.LOWER_BOUND))

    def discarding(self) -> Certificate:
        rule = self.rule
        _require(rule.discards or rule.violates_discards, "This rule discards nothing.")
        _require(rule.violates_discards, "A discarded point may end up accepted.")
        _require(not (rule.discards and self.ties), "A tied point may end up accepted.")
        if rule.dimension is None:
            raise _DoesNotApplyError("The rule is not a convex programme.")
        self.require_size(rule.dimension + rule.discards)
        risk = discarding_bound(self.n, rule.dimension, rule.discards, self.confidence)
        return self.promise(risk, "whose discards all end up rejected")

    def compression(self) -> Certificate:
        stable = self.rule.proper or self.over_reported
        _require(stable, "Deleting other points can change this rule's decision.")
        self.require_points(1)
        rejected = min(self.rule.discards, self.n)
        return self.promise(compression_bound(self.n, self.k, rejected, self.confidence))


def certificates(
    rule: RuleFacts,
    n: int,
    k: int,
    confidence: float,
    sampling: Sampling,
    ties: bool = False,
    assumption_failure: float = 1.0,
) -> tuple[Certificate, ...]:
    """Every certificate for a rule that shows k boundary points of n, whether it applies or not.

    `ties` says that the cloud repeats a value, so that its distribution is not continuous.
    `assumption_failure` is the chance that a sample breaks the rule's own assumption, if it has
    one. Only a known distribution can bring it below 1.
    """
    case = _Case(rule, n, k, confidence, sampling, ties, assumption_failure)
    return tuple(case.certificate(key) for key in NAMES)


def certificate(
    key: str,
    rule: RuleFacts,
    n: int,
    k: int,
    confidence: float,
    sampling: Sampling,
    ties: bool = False,
    assumption_failure: float = 1.0,
) -> Certificate:
    """One of `certificates`, by its key in NAMES."""
    case = _Case(rule, n, k, confidence, sampling, ties, assumption_failure)
    return case.certificate(check_choice(key, "certificate", NAMES))


def headline(
    rule: RuleFacts,
    n: int,
    k: int,
    confidence: float,
    sampling: Sampling,
    ties: bool = False,
    assumption_failure: float = 1.0,
) -> Certificate:
    """The statement to lead with. The order is fixed in advance: choosing the smallest number
    after seeing K would cost confidence.
    """
    case = _Case(rule, n, k, confidence, sampling, ties, assumption_failure)
    for key in ("exact", "bounded", "distribution_free", "discarding"):
        if (found := case.certificate(key)).applies:
            return replace(found, name="Approximate limit") if found.approximate else found
    reason = case.certificate("distribution_free").reason
    return Certificate("none", "No guarantee", reason=f"{reason} Its size certifies nothing.")


def exact_law(
    rule: RuleFacts,
    n: int,
    k: int,
    sampling: Sampling,
    ties: bool = False,
    assumption_failure: float = 1.0,
) -> Law | None:
    """The law of V given K = k where one holds. Any other curve is only a reference.

    For a rule with an inner certificate, it is the law of the certified set.
    """
    try:
        return _Case(rule, n, k, 0.5, sampling, ties, assumption_failure).law()
    except _DoesNotApplyError:
        return None


def with_estimated_scales(promise: Certificate) -> Certificate:
    """For a rule that measures distances, on axes that were scaled from the very same points.

    That treats a new point differently from them, and leaves any promise approximate.
    """
    condition = f"{promise.assumption} with axis scales estimated from them"
    return replace(promise.approximately(), assumption=condition)


def fullcp_certificate(m: int, k: int, sampling: Sampling, rescaled: bool = False) -> Certificate:
    """All that holds for a FullCP region of vote rank k, or its hull: mean risk <= k / (m + 1).

    Ties only lower the risk. `rescaled` says that the axis scales were estimated from these points.

    >>> fullcp_certificate(19, 2, Sampling.DEPENDENT).figure
    '≤ 10%'
    """
    m = check_integer(m, "m", 0, MAX_SAMPLES)
    risk = check_integer(k, "k", 0, m + 1) / (m + 1)
    bound = Quantity(risk, Basis.UPPER_BOUND)
    promise = Certificate("mean", "Mean risk", bound, assumption=_premise(sampling))
    return with_estimated_scales(promise) if rescaled and k > 0 else promise


def joint_certificate(n: int, k: int, confidence: float, sampling: Sampling) -> Certificate:
    """For several proper projective rules on one sample, with k boundary points between them."""
    bound = Quantity(risk_bound(n, k, confidence), Basis.UPPER_BOUND)
    return Certificate("joint", "Joint boundary", bound, confidence, _premise(sampling))
