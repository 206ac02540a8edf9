"""One function a certificate: each gives its promise for a case, or raises the reason against it.

Sizes in the beta, bounded-boundary and discarding statements come from the rule. The observed K in
their place would be the very error that the exact laws refute.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from explorer.core.assumptions import INDEPENDENT
from explorer.core.checks import InputError
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.bounds import compression_bound, discarding_bound, risk_bound, risk_interval
from explorer.core.risk.laws import Law, beta_law
from explorer.core.risk.statement import Certificate

if TYPE_CHECKING:
    from explorer.core.risk.certificates import Case
    from explorer.core.rules import Rule

_DEGENERATE = "No law is exact for a tied or degenerate cloud."


class DoesNotApplyError(Exception):
    """Carries the reason."""


def exact_law(case: "Case") -> Law:
    rule = case.rule
    _require(rule.proper or rule.ranks_scores, _why_improper(rule))
    _require_points(case, 1)
    _require(not case.degenerate, _DEGENERATE)
    _require(case.assured, f"No law is exact unless this is sure: {rule.assumption}")
    try:
        if law := rule.law(case.n, case.k, case.assumptions.source):
            return law
        needs_independence = rule.law(case.n, case.k, INDEPENDENT) is not None
    except InputError as error:
        raise DoesNotApplyError(str(error)) from None
    _require(not case.assumptions.edited, "No law is exact for an edited cloud.")
    _require(
        not rule.law_error(case.assumptions.source),
        f"K = {case.k:,} is too large or too rare for the exact law to be computed.",
    )
    _require(
        not needs_independence,
        "The exact law needs independent coordinates.",
    )
    raise DoesNotApplyError("No exact law is known for this rule and distribution.")


def too_small_a_tail(law: Law) -> str:
    """Why a law from a grid gives no limit at a very high confidence."""
    least = Quantity(law.least_tail, Basis.UPPER_BOUND).figure(percent=True, digits=1)
    return f"This confidence asks for a tail below {least}, where the exact law's error takes over."


def _mean(case: "Case") -> Certificate:
    # Ties only lower the risk.
    _require(case.rule.takes_epsilon, "This rule is no vote.")
    if case.rule.ranks_scores and case.k:
        _require_size(case, case.rule.fixed_size or 0)
    return replace(_promise(case, case.k / (case.counted + 1)), confidence=None)


def _exact(case: "Case") -> Certificate:
    law = exact_law(case)
    if case.rule.fixed_size is not None:
        condition = "from a continuous distribution"
    elif case.assumptions.source.independent and case.rule.law(case.n, case.k, INDEPENDENT):
        condition = "with independent coordinates"
    else:
        condition = "from this distribution"
    if (limit := law.limit(case.confidence)) is None:
        raise DoesNotApplyError(too_small_a_tail(law))
    return replace(_promise(case, limit.value, condition), quantity=limit, conditional=True)


def _beta(case: "Case") -> Certificate:
    _require(case.rule.proper or case.rule.ranks_scores, _why_improper(case.rule))
    _require(case.rule.fixed_size, "K is random here. The beta law needs a fixed size.")
    if case.assured:
        return _exact(case)
    _require(not case.degenerate, _DEGENERATE)
    return _bounded(case)


def _bounded(case: "Case") -> Certificate:
    _require_boundary(case)
    rule, size = case.rule, case.rule.largest_size
    if size is None:
        raise DoesNotApplyError("The rule sets no limit on K, and the observed K is not one.")
    _require(size, rule.caveat(case.n))
    _require_size(case, size)
    if _over_reports(rule):
        condition = f"with a true boundary among at most {size:,} reported points"
    elif rule.ranks_scores:
        condition = "that may have ties"
    elif _is_cascade(rule):
        condition = f"and any decision around the inner set that {size:,} points certify"
    else:
        condition = f"under a rule that keeps K ≤ {size:,}"
    promise = _promise(case, float(beta_law(case.counted, size).ppf(case.confidence)), condition)
    if not case.assured:
        return promise.approximately()
    return replace(promise, conditional=bool(rule.fixed_size) and not case.degenerate)


def _distribution_free(case: "Case") -> Certificate:
    # The bound rises with k, so a count that is too high is safe.
    _require_boundary(case)
    _require(case.k <= case.counted, "K is above the number of points that calibrate.")
    return _promise(case, risk_bound(case.counted, case.k, case.confidence))


def _interval(case: "Case") -> Certificate:
    _require(case.rule.proper, _why_improper(case.rule))
    _require(not case.degenerate, "A tied or degenerate cloud has no lower end.")
    low, high = risk_interval(case.n, case.k, case.confidence)
    promise = _promise(case, high, "from a continuous distribution")
    return replace(promise, low=Quantity(low, Basis.LOWER_BOUND))


def _discarding(case: "Case") -> Certificate:
    rule = case.rule
    _require(rule.discards or rule.violates_discards, "This rule discards nothing.")
    _require(rule.violates_discards, "A discarded point may end up accepted.")
    _require(not (rule.discards and case.assumptions.ties), "A tied point may end up accepted.")
    if rule.dimension is None:
        raise DoesNotApplyError("The rule is not a convex programme.")
    _require_size(case, rule.dimension + rule.discards)
    risk = discarding_bound(case.n, rule.dimension, rule.discards, case.confidence)
    return _promise(case, risk, "whose discards all end up rejected")


def _compression(case: "Case") -> Certificate:
    stable = case.rule.proper or _over_reports(case.rule)
    _require(stable, "Deleting other points can change this rule's decision.")
    _require_points(case, 1)
    rejected = min(case.rule.discards, case.n)
    return _promise(case, compression_bound(case.n, case.k, rejected, case.confidence))


_TABLE: dict[str, tuple[str, Callable[["Case"], Certificate]]] = {
    "mean": ("Mean risk", _mean),
    "exact": ("Exact quantile", _exact),
    "beta": ("Beta law", _beta),
    "bounded": ("Bounded boundary", _bounded),
    "distribution_free": ("Distribution-free bound", _distribution_free),
    "interval": ("Distribution-free interval", _interval),
    "discarding": ("Generic discarding", _discarding),
    "compression": ("Stable compression", _compression),
}
NAMES = {key: name for key, (name, _) in _TABLE.items()}
THEOREMS = {key: theorem for key, (_, theorem) in _TABLE.items()}


def _promise(case: "Case", risk: float, *conditions: str) -> Certificate:
    premise = " ".join([case.assumptions.premise, *conditions])
    bound, caveat = Quantity(risk, Basis.UPPER_BOUND), case.rule.caveat(case.n)
    return Certificate("", "", bound, case.confidence, premise, caveat=caveat)


def _over_reports(rule: "Rule") -> bool:
    """Whether the reported points merely contain a proper boundary."""
    return not (rule.proper or rule.ranks_scores) and rule.largest_size is not None


def _is_cascade(rule: "Rule") -> bool:
    """Whether the rule certifies an inner part of its final decision."""
    return rule.inner_certificate and rule.discards > 0


def _why_improper(rule: "Rule") -> str:
    if rule.ranks_scores:
        return "Its shape rests on points outside its boundary."
    if rule.has_boundary:
        return "This rule's boundary is not proper and projective."
    return "Its k counts votes, and is no boundary size."


def _require(condition: object, reason: str) -> None:
    if not condition:
        raise DoesNotApplyError(reason)


def _require_points(case: "Case", count: int) -> None:
    needed = max(count, case.rule.fewest_points)
    _require(case.n >= needed, f"It needs at least {needed:,} points.")


def _require_size(case: "Case", size: int) -> None:
    _require_points(case, size)
    _require(case.k <= size, f"K is above the rule's limit of {size:,}.")


def _require_boundary(case: "Case") -> None:
    rule = case.rule
    _require(rule.proper or rule.ranks_scores or _over_reports(rule), _why_improper(rule))
    _require(
        not (_is_cascade(rule) and case.assumptions.ties), "Ties break the cascade of removals."
    )
