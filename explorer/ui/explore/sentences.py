"""The Explore page's results in plain words."""

from explorer.core.quantity import Basis, counted, percent
from explorer.figures.palette import BOUND, COMPARATOR, OVERLAY_STYLES, SIMULATED
from explorer.scene.tails import Tails
from explorer.ui.text import tint

REGIONS = {
    "pareto": "staircase",
    "hull": "hull",
    "fullcp": "FullCP region",
    "fullcp_hull": "hull of FullCP",
}


def reading(tails: Tails) -> str:
    """What this cloud certifies."""
    overlay, guarantee = tails.overlay, tails.overlay.guarantee
    if not tails.count:
        return "The board is empty: click on it to add points, or choose a generator."
    style = OVERLAY_STYLES[overlay.key]
    region = tint(REGIONS[overlay.key], style)
    points = counted(tails.count, "point")
    if guarantee.vacuous or guarantee.quantity is None:
        if overlay.symbol == "k":
            return f"At ε = 1 the {region} is empty, so it misses every new point."
        return (
            f"With {points} and none to spare inside, the {region} certifies nothing yet: "
            "add more points."
        )
    limit = tint(f"at most {guarantee.limit}", style if tails.is_exact else BOUND)
    premise = "" if tails.is_exact else f", {guarantee.assumption}"
    if guarantee.confidence is None:
        return (
            f"The {region} of {points} misses {limit} of new points on average over samples "
            f"({guarantee.quantity.basis}){premise}; one sample's may miss more."
        )
    corners = counted(overlay.size, "corner")
    basis = "exact" if tails.is_exact else "a distribution-free bound"
    return (
        f"With {points} and {corners}, the {region} misses {limit} of new points "
        f"at {percent(guarantee.confidence)} confidence ({basis}){premise}."
    )


def true_risk(tails: Tails) -> str:
    """The one fact that needs no law, where it is known."""
    overlay = tails.overlay
    if overlay.risk is None or not tails.count:
        return reading(tails)
    region = tint(REGIONS[overlay.key], OVERLAY_STYLES[overlay.key])
    risk = overlay.risk.text(percent=True, digits=4)
    return f"A new point falls outside this {region} with probability {risk}."


def verdict(tails: Tails) -> str:
    """Whether the beta formula can be trusted here."""
    if tails.beta_quantile is None:
        return "A tail appears once the region has a boundary."
    beta, failure = tint("beta formula", COMPARATOR), tails.beta_failure
    limit = tails.beta_quantile.figure(percent=True, digits=4)
    if failure is None:
        why = tails.gap or (tails.simulated.caption if tails.simulated else "")
        why = why or "Only an unedited, generated cloud has a tail to simulate."
        return f"The {beta} would say {limit}, but it is no law of this region. {why}"
    promised = f"{100 * (1 - tails.confidence):.3g}%"
    word = f"**{tails.verdict}**" if tails.verdict else "within simulation error of the truth"
    if failure.basis is Basis.SIMULATED and tails.simulated is not None:
        quantile, source = tails.simulated.quantile(tails.confidence), tint("simulated", SIMULATED)
    else:
        quantile = tails.law_quantile
        source = tint(failure.basis, OVERLAY_STYLES[tails.overlay.key])
    against = f" against {quantile.figure(percent=True, digits=4)} ({source})" if quantile else ""
    if tails.is_exact:
        against = f" against {tails.overlay.guarantee.limit} ({source})"
    opening = f"The {beta} is {word} here"
    if failure.basis is Basis.REFERENCE:
        opening = f"If x and y were independent, the {beta} would be {word}"
    return (
        f"{opening}: its limit is {limit}{against}, and fails in "
        f"{failure.figure(percent=True)} of such samples, for a promised {promised}."
    )
