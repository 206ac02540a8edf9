"""The registry of rules. A new one is one file and one line here, and shows on every page."""

from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from explorer.core.checks import (
    MAX_POINTS,
    InputError,
    as_point,
    check_choice,
    check_integer,
    quoted,
)
from explorer.core.rules.base import Rule

__all__ = ["RULES", "Rule", "make_rule"]

# Each is a module of this package, and a class in it.
_REGISTERED = (
    "pareto:Pareto",
    "order:OrderStatistic",
    "envelope:Envelope",
    "box:BoundingBox",
    "hull:ConvexHull",
    "circle:SmallestCircle",
    "strip:MinimaxStrip",
    "roof:RoofLine",
    "slab:Slab",
    "shortest:ShortestInterval",
    "gap:LargestGap",
    "overreported:OverReported",
    "conformal:FullCP",
    "conformal:FullCPHull",
    "calibrated:Calibrated",
)
RULES: dict[str, Rule] = {
    rule.name: rule() for rule in (resolve_name(f"{__name__}.{path}") for path in _REGISTERED)
}


def make_rule(name: str, **options: Any) -> Rule:
    """A rule that turns a sample into a set of accepted points.

    Parameters
    ----------
    name
        A key of `RULES`, such as "pareto", "hull", "circle", "slab" or "fullcp".
    **options
        Those that the rule has: `sense` (staircase), `discards`, `center` (roof line and largest
        gap), `rank`, `power` and `whiten` (FullCP), and `rank`, `shaping` and `shape` (the
        calibrated region). Any other is refused.

    Returns
    -------
    Rule
        Its `fit(points)` gives the same kind of result as `pareto`, `hull` and `fullcp`.

    Examples
    --------
    >>> make_rule("slab", discards=2).fit([(x, 0) for x in range(9)])
    <Slab of 9 points, K = 4>
    """
    rule: Any = RULES[check_choice(name, "rule", RULES)]
    if foreign := [option for option in options if option not in rule.options]:
        known = ", ".join(rule.options) or "none"
        raise InputError(f"The {rule.noun} has no option {quoted(foreign[0])}; it has {known}.")
    if "center" in options:
        options["center"] = tuple(as_point(options["center"], "center").tolist())
    if "discards" in options:
        options["discards"] = check_integer(options["discards"], "discards", 0, MAX_POINTS)
        if options["discards"] % rule.discard_step:
            raise InputError(
                f"The {rule.noun} discards {rule.discard_step} points at a time, so "
                f"discards must be a multiple of {rule.discard_step}, not {options['discards']}."
            )
    return replace(rule, **options)
