"""The registry of rules. A new one is one file and one line here."""

from dataclasses import replace
from typing import Any

from explorer.core.checks import MAX_POINTS, InputError, check_choice, check_integer
from explorer.core.rules import (
    box,
    circle,
    conformal,
    envelope,
    gap,
    hull,
    order,
    overreported,
    pareto,
    roof,
    shortest,
    slab,
    strip,
)
from explorer.core.rules.base import Boundary, Rule

__all__ = ["RULES", "Boundary", "Rule", "make_rule"]

RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (
        pareto.Pareto(),
        order.OrderStatistic(),
        envelope.Envelope(),
        box.BoundingBox(),
        hull.ConvexHull(),
        circle.SmallestCircle(),
        strip.MinimaxStrip(),
        roof.RoofLine(),
        slab.Slab(),
        shortest.ShortestInterval(),
        gap.LargestGap(),
        overreported.OverReported(),
        conformal.FullCP(),
        conformal.FullCPHull(),
    )
}


def make_rule(name: str, **settings: Any) -> Rule:
    """A registered rule with those of the settings that it has.

    The settings are `discards`, `sense` (Pareto), `center` (roof line and largest gap), and
    `rank` and `power` (FullCP).

    >>> make_rule("slab", discards=6, sense=("min", "min")).fixed_size
    8
    """
    rule: Any = RULES[check_choice(name, "rule", RULES)]
    own = {key: value for key, value in settings.items() if key in vars(rule)}
    if "discards" in own:
        own["discards"] = check_integer(own["discards"], "discards", 0, MAX_POINTS)
        if own["discards"] % rule.discard_step:
            raise InputError(
                f"The {rule.label.lower()} discards {rule.discard_step} points at a time, so "
                f"discards must be a multiple of {rule.discard_step}, not {own['discards']}."
            )
    return replace(rule, **own)
