"""A rule's options, read from a scene. No page makes a rule in any other way."""

from functools import lru_cache
from typing import Any

import numpy as np

from explorer.core.checks import MAX_POINTS
from explorer.core.clouds import Distribution
from explorer.core.rules import RULES, Rule, make_rule
from explorer.core.types import Floats, Ints
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS

Point = tuple[float, float]


def rule_of(scene: Scene, name: str, n: int | None = None, **given: Any) -> Rule:
    """A rule as the scene sets it, for n points or else the scene's own.

    An option is the setting named `rule.option` or `option`. `given` overrides those that it has.
    """
    rule = RULES[name]
    options = {
        option: given[option] if option in given else _option(scene, rule, option)
        for option in rule.options
    }
    if "discards" in options:
        options["discards"] -= options["discards"] % rule.discard_step
    count = len(scene.points) if n is None else n
    return make_rule(name, **options).at_level(count, scene["epsilon"], scene["confidence"])


def own_settings(name: str) -> list[str]:
    """The settings that serve this rule alone."""
    return [setting for setting in FIELDS if setting.startswith(f"{name}.")]


def _option(scene: Scene, rule: Rule, option: str) -> Any:
    if option == "sense":
        return scene.sense
    if option == "skipped":
        return _erased_numbers(scene.cloud.rows.numbers)
    if option == "center":
        return center_of(scene)
    names = f"{rule.name}.{option}", option, f"rules.{option}"
    return next((scene[name] for name in names if name in scene.settings), rule.options[option])


def _erased_numbers(numbers: Ints) -> tuple[int, ...]:
    """With these a rule knows each point by its lasting number, whatever is erased before it."""
    if not len(numbers) or numbers.max() == len(numbers) or numbers.max() > 2 * MAX_POINTS:
        return ()
    return tuple((np.flatnonzero(np.bincount(numbers)[1:] == 0) + 1).tolist())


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


def _point(coordinates: Floats) -> Point:
    return float(coordinates[0]), float(coordinates[1])
