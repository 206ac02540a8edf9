"""From a scene to the rules and results of the Boundary rules page."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.core.checks import InputError, quoted
from explorer.core.clouds import Distribution
from explorer.core.quantity import Quantity
from explorer.core.ranks import vote_rank
from explorer.core.risk.certificates import fullcp_certificate, headline, with_estimated_scales
from explorer.core.risk.statement import Certificate
from explorer.core.rules import RULES, Boundary, Rule, make_rule
from explorer.core.rules.cascade import SUPPORT_SIZE
from explorer.core.rules.conformal import FullCP
from explorer.core.trials.experiment import Experiment
from explorer.core.types import Floats, Ints
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene

Point = tuple[float, float]

_LARGEST_SIMULATED = 500


@lru_cache(maxsize=64)
def median_center(distribution: Distribution) -> Point:
    """Near the median of each axis. It comes from the distribution, so no sample can bias it."""
    step = np.ptp(distribution.view, axis=0) / 20
    return _point(np.round(np.median(distribution.sample(0, 20_000), axis=0) / step) * step)


def center_of(scene: Scene) -> Point:
    if scene["rules.own_center"]:
        return scene["rules.center_x"], scene["rules.center_y"]
    if scene.distribution is not None:
        return median_center(scene.distribution)
    if not len(scene.points):
        return 0.5, 0.5
    # The middle of the quartiles, as the median itself is often a sample point.
    return _point(np.quantile(scene.points, [0.25, 0.75], axis=0).mean(axis=0))


def rule_of(scene: Scene) -> Rule:
    name, discards = scene["rules.rule"], scene["rules.discards"]
    return make_rule(
        name,
        discards=discards - discards % (RULES[name].discard_step or 1),
        sense=scene.sense,
        center=center_of(scene),
        rank=max(1, vote_rank(len(scene.points), scene["epsilon"])),
        power=scene["power"],
    )


def true_risk(scene: Scene, rule: Rule, boundary: Boundary) -> Quantity | None:
    if scene.distribution is None:
        return None
    return Quantity(boundary.risk(scene.distribution), rule.risk_basis)


def guarantee(scene: Scene, rule: Rule, boundary: Boundary) -> Certificate:
    n = len(scene.points)
    if boundary.shortfall:
        return Certificate("none", "No guarantee", reason="Nothing is accepted.")
    if isinstance(rule, FullCP):
        return fullcp_certificate(n, rule.rank, scene.sampling, scene["scales_estimated"])
    # Only a generator can tell, and a centre moved by hand was not fixed in advance.
    source = None if scene["rules.own_center"] else scene.distribution
    failure = 1.0 if source is None else rule.assumption_failure(n, source)
    found = headline(
        rule, n, boundary.size, scene["confidence"], scene.sampling, scene.has_ties, failure
    )
    if scene["scales_estimated"] and rule.measures_distance:
        return replace(with_estimated_scales(found), name="Approximate limit")
    return found


def cascade_experiment(scene: Scene) -> Experiment | None:
    """The scene's cascade on fresh samples: from its generator, or else from a Gaussian."""
    distribution, center = scene.distribution, center_of(scene)
    if distribution is None:
        distribution, center = Recipe("gaussian").distribution(), (0.0, 0.0)
    discards = SUPPORT_SIZE * scene["rules.stage"]
    rule = make_rule(scene["rules.program"], discards=discards, center=center)
    n = min(len(scene.points), _LARGEST_SIMULATED)
    return (
        Experiment(rule, distribution, n, rule.fewest_points) if n >= rule.fewest_points else None
    )


def first_points(scene: Scene, count: int) -> Scene:
    if recipe := scene.cloud.pristine_recipe:
        return scene.with_cloud(replace(recipe, size=count).cloud())
    return scene.with_cloud(scene.cloud.with_points(scene.cloud.points[:count]))


def held_out(scene: Scene) -> Ints:
    """The rows that the user holds out. Numbers past the end of the cloud are passed over."""
    words = scene["rules.held_out"].replace(",", " ").split()
    for word in words:
        if not word.isdecimal():
            raise InputError(f"Held-out points must be numbers such as 1 4 7, not {quoted(word)}.")
    rows = {int(word) - 1 for word in words if 1 <= int(word) <= len(scene.points)}
    return np.array(sorted(rows), dtype=np.intp)


def _point(coordinates: Floats) -> Point:
    return float(coordinates[0]), float(coordinates[1])
