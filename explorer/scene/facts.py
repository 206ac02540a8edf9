"""The numbers that a lesson may quote, each computed from the step's live scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.core.checks import InputError, quoted
from explorer.core.fullcp import Shape
from explorer.core.fullcp.envelopes import even_enclosure
from explorer.core.quantity import Basis, Quantity, bracketed, percent
from explorer.core.risk.bounds import discarding_bound, risk_bound
from explorer.core.risk.laws import beta_law
from explorer.core.risk.sample_size import plans
from explorer.core.rules.cascade import SUPPORT_SIZE
from explorer.core.rules.trap import Trap
from explorer.labs import vc_index
from explorer.labs.dantzig.theorem import theorem
from explorer.scene import certificates, labs, risk_laws
from explorer.scene.interval import forecast_of
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary

Value = Quantity | float | str | None


def _overlay(key: str, part: str, scene: Scene) -> Value:
    overlay = Summary(scene).overlay(key)
    if part != "limit":
        return getattr(overlay, part)
    limit = overlay.guarantee.quantity
    return limit and replace(limit, limit=True)


def _law(part: str, scene: Scene) -> Value:
    return getattr(risk_laws.experiment_of(scene).assess(scene["confidence"]), part)


def _law_bound(scene: Scene) -> Value:
    case = risk_laws.experiment_of(scene)
    return Quantity(risk_bound(case.n, case.k, scene["confidence"]), Basis.UPPER_BOUND)


def _interval_rank(scene: Scene) -> Value:
    forecast = forecast_of(scene)
    return forecast.n + 1 - forecast.k


def _rule_size(scene: Scene) -> Value:
    return Summary(scene).overlay(scene["rules.rule"]).size


def _peeled_limit(scene: Scene) -> Value:
    n, size = scene["rules.generic_n"], scene["rules.generic_discards"] + SUPPORT_SIZE
    return Quantity(float(beta_law(n, size).ppf(scene["confidence"])), Basis.EXACT)


def _generic_limit(scene: Scene) -> Value:
    n, discards = scene["rules.generic_n"], scene["rules.generic_discards"]
    limit = discarding_bound(n, SUPPORT_SIZE, discards, scene["confidence"])
    return Quantity(limit, Basis.UPPER_BOUND)


def _trap_chance(scene: Scene) -> Value:
    n = scene["rules.trap_n"]
    trap = Trap(n, min(scene["rules.trap_k"], n), scene["rules.trap_level"])
    return Quantity(trap.chance, Basis.EXACT)


def _points_needed(scene: Scene) -> Value:
    case, target = certificates.setup(Summary(scene), "plan").case, scene["certificates.target"]
    return plans(case.rule, case.k, target, case.confidence, case.assumptions)[0].needed


def _convexity_gap(scene: Scene) -> Value:
    return bracketed(*Summary(scene).region.convexity().gap)


def _ray_width(scene: Scene) -> Value:
    region = Summary(scene).region
    if region.shape is not Shape.STAR:
        return None
    return Quantity(even_enclosure(region, scene["inspector.rays"]).width, Basis.UPPER_BOUND)


def _calibration_bound(scene: Scene) -> Value:
    return Quantity(labs.Match.of(scene).play().bound, Basis.UPPER_BOUND)


def _dantzig(part: str, scene: Scene) -> Value:
    found = theorem(scene["dantzig.design"], scene["dantzig.sparsity"], scene["dantzig.level"])
    if part == "least_level":
        return Quantity(found.least_level, Basis.EXACT)
    return None if found.probability is None else Quantity(found.probability, Basis.LOWER_BOUND)


FACTS: dict[str, Callable[[Scene], Value]] = {
    "n": lambda scene: len(scene.points),
    **{
        f"{key}.{part}": partial(_overlay, key, part)
        for key in OVERLAYS
        for part in ("size", "area", "risk", "limit")
    },
    **{
        f"law.{part}": partial(_law, part)
        for part in ("k", "mean", "limit", "delivered", "beta_mean", "beta_limit")
    },
    "law.bound": _law_bound,
    "interval.rank": _interval_rank,
    "interval.k": lambda scene: forecast_of(scene).k,
    "interval.promise": lambda scene: forecast_of(scene).promise,
    "rule.size": _rule_size,
    "discards.peeled_limit": _peeled_limit,
    "discards.generic_limit": _generic_limit,
    "trap.chance": _trap_chance,
    "plan.needed": _points_needed,
    "fullcp.gap": _convexity_gap,
    "fullcp.width": _ray_width,
    "calibration.bound": _calibration_bound,
    "dantzig.least_level": partial(_dantzig, "least_level"),
    "dantzig.probability": partial(_dantzig, "probability"),
    "design.dimension": lambda scene: labs.instance_source(scene).counting_bound,
    "vc.index": lambda scene: vc_index(scene.points, scene["vc.family"]),
}


def fact(scene: Scene, name: str) -> Value:
    """A computed fact or a setting. None where this scene has no such number."""
    if name in FIELDS:
        return scene[name]
    if name not in FACTS:
        raise InputError(f"There is no fact or setting named {quoted(name)}.")
    try:
        return FACTS[name](scene)
    except InputError:
        # The page under the lesson says what is wrong with the scene.
        return None


def spelled(value: Quantity | float | str, as_percent: bool = False) -> str:
    if isinstance(value, Quantity):
        return value.text(as_percent, 4 if value.basis is Basis.EXACT else 3)
    if isinstance(value, int | float):
        return percent(value) if as_percent else f"{value:,.10g}".replace("-", "−")
    return value
