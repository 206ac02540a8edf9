"""The Explore page's results in plain words."""

from explorer.core.quantity import Basis, counted, percent, side_by_side
from explorer.core.risk.certificates import Case
from explorer.core.risk.statement import Certificate
from explorer.core.risk.theorems import too_small_a_tail
from explorer.core.rules import Rule
from explorer.figures.palette import BOUND, OVERLAY_STYLES, SIMULATED
from explorer.figures.regions import MOST_MARKED
from explorer.scene.tails import Tails
from explorer.ui.text import term, tint
from explorer.ui.verdicts import verdict_words

_RISK = "The chance that a new point falls outside the region. Each sample has its own."
_CONFIDENCE = "The share of samples for which such a promise comes true."
_SIZE = "The sample points that pin the region down. The papers call their number K."
_BETA = (
    "The textbook law of the risk, Beta(K, N − K + 1) for N points and a boundary of K. It is "
    "right when K is fixed in advance, and tempting when K is merely counted."
)


def region_name(rule: Rule) -> str:
    return tint(rule.noun, OVERLAY_STYLES[rule.name])


def reading(tails: Tails) -> str:
    """What this cloud certifies."""
    case, guarantee = tails.case, tails.case.guarantee
    if not case.n:
        return "The board is empty: click on it to add points, or choose a generator."
    region, points = region_name(case.rule), counted(case.n, "point")
    if aside := case.n - case.counted:
        first, second = case.rule.roles
        mark = " ◇" if aside <= MOST_MARKED and case.k else ""
        points += f" ({aside:,}{mark} {first}, {case.counted:,} {second})"
    if guarantee.confidence is None and guarantee.caveat:
        return guarantee.caveat
    if guarantee.quantity is None:
        return f"The {region} of {points} certifies nothing. {guarantee.reason}"
    if guarantee.vacuous:
        return (
            f"With {points} and none to spare inside, the {region} certifies nothing yet: "
            "add more points."
        )
    exact = guarantee.key == "exact"
    limit = tint(f"at most {guarantee.limit}", OVERLAY_STYLES[case.rule.name] if exact else BOUND)
    basis = f"({term(guarantee.quantity.basis, _conditions(guarantee))})"
    if case.assumptions.edited or not case.assumptions.iid:
        basis += f", {case.assumptions.premise}"
    if guarantee.confidence is None:
        return (
            f"The {region} of {points} misses {limit} of new points on average over samples "
            f"{basis}; one sample's may miss more."
        )
    return (
        f"With {points} and {term(counted(case.k, case.rule.size_unit), _SIZE)}, the {region} "
        f"misses {limit} of new points at {percent(guarantee.confidence)} "
        f"{term('confidence', _CONFIDENCE)} {basis}."
    )


def _conditions(guarantee: Certificate) -> str:
    scope = "Also among samples" if guarantee.conditional else "Over all samples, not just those"
    scope = f" {scope} with a boundary of this size." if guarantee.confidence else ""
    iid = " I.i.d. means drawn independently from one distribution."
    return f"{guarantee.name}: it holds {guarantee.assumption}.{scope}{iid}"


def true_risk(tails: Tails) -> str:
    """The one fact that needs no law, where it is known."""
    if tails.risk is None or not tails.case.n:
        return reading(tails)
    region, risk = region_name(tails.case.rule), tails.risk.text(percent=True, digits=4)
    return f"A new point falls outside this {region} with probability {risk}."


def of_like_size(case: Case) -> str:
    """What follows "samples". Where the size is random, like is compared with like."""
    return f" with {counted(case.k, case.rule.size_unit)}" if case.rule.fixed_size is None else ""


def question(case: Case) -> str:
    """What the tail chart answers."""
    size = of_like_size(case)
    return f"How often does the {term('risk', _RISK)} of a sample{size} pass each level?"


def verdict(tails: Tails) -> str:
    """Whether the beta formula can be trusted here."""
    case, found = tails.case, tails.assessment
    if found is None:
        return "A tail appears once the region has a boundary."
    beta, limit = term("beta formula", _BETA), found.beta_limit.figure(percent=True, digits=4)
    if case.guarantee.key == "bounded" and case.rule.fixed_size and case.assumptions.ties:
        return f"The {beta} is an **upper bound** here: the size is fixed, and ties only help."
    if found.limit is None and tails.law and not tails.simulated:
        leading = f"The {case.guarantee.name.lower()} holds at any confidence, so it leads."
        return f"The {beta} would say {limit}. {too_small_a_tail(tails.law)} {leading}"
    if found.failure is None or found.limit is None:
        why = tails.simulated.caption if tails.simulated else case.why_no_law
        return f"The {beta} would say {limit}, but it is no law of this region. {why}"
    if found.verdict == "right" and case.law:
        return f"The {beta} is **right** here, because the rule fixes its size in advance."
    if found.limit.basis is Basis.APPROXIMATE and tails.simulated:
        verb = "would be, for an unedited sample," if case.assumptions.edited else "is"
        return (
            f"The {beta} {verb} **nearly right** with this many points. {tails.simulated.caption}"
        )
    word = verdict_words(found)
    simulated = found.limit.basis is Basis.SIMULATED
    source = tint(found.limit.basis, SIMULATED if simulated else OVERLAY_STYLES[case.rule.name])
    truth = found.limit.figure(percent=True, digits=4)
    if case.law and case.guarantee.quantity:
        truth = case.guarantee.limit
    if truth == limit:
        limit, truth = side_by_side(found.beta_limit, found.limit, percent=True)
    opening = f"The {beta} is {word} here"
    if simulated and case.assumptions.edited:
        opening = f"If this were an unedited sample, the {beta} would be {word}"
    elif tails.reference and not simulated:
        opening = f"{tails.reference.condition}, the {beta} would be {word}"
    return (
        f"{opening}: its limit is {limit} against {truth} ({source}), and fails in "
        f"{found.failure.figure(percent=True)} of such samples, for a promised "
        f"{100 * (1 - case.confidence):.3g}%."
    )
