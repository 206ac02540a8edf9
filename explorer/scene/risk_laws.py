"""From a scene to the Risk laws page's experiment, and the paper's figures as settings."""

from typing import Any

from explorer.core.clouds import GENERATORS, Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.rules import RULES
from explorer.core.trials.experiment import Experiment
from explorer.scene.cloud import Recipe
from explorer.scene.fitting import median_center, rule_of
from explorer.scene.model import Scene


def _preset(view: str, **changes: Any) -> dict[str, Any]:
    shared = {"rule": "pareto", "generator": "square", "n": 20, "k": 3, "view": view}
    return {"confidence": 0.95} | {f"risk_laws.{key}": v for key, v in (shared | changes).items()}


# From Calafiore, "Exact Risk-Complexity Laws for Projective Boundaries".
PRESETS = {
    "Figure 1: the envelope's tail": _preset("law", rule="envelope", k=1, curve="tail"),
    "Figure 2: one staircase": _preset("trials", trials=1, trials_curve="density"),
    "Figure 3: means over k": _preset("sizes", measure="mean"),
    "Figure 4: the conditional CDF": _preset("trials", trials=160_000, trials_curve="cdf"),
    "Table 1: exact means": _preset("sizes", measure="table"),
    "Table 2: 160,000 trials": _preset("trials", trials=160_000, trials_curve="density"),
}
_PUBLISHED = Quantity(0.157189, Basis.PUBLISHED), Quantity(0.295490, Basis.PUBLISHED)


def published(scene: Scene) -> tuple[Quantity, Quantity] | None:
    """The mean and quantile of the paper's table 2, when the scene repeats that simulation."""
    wanted = _preset("trials", trials=160_000)
    return _PUBLISHED if all(scene[name] == value for name, value in wanted.items()) else None


def has_correlation(generator: str) -> bool:
    return "correlation" in GENERATORS[generator].parameters


def experiment_of(scene: Scene) -> Experiment:
    generator = scene["risk_laws.generator"]
    return _experiment(scene, _distribution(generator, scene["risk_laws.correlation"]))


def choosing_rule(scene: Scene, name: str) -> dict[str, Any]:
    """The settings for another rule, with a k that its samples often have."""
    chosen = {"risk_laws.rule": name}
    return chosen | {"risk_laws.k": experiment_of(scene.with_settings(chosen)).at_common_size().k}


def dependence_experiment(scene: Scene) -> Experiment:
    """On a correlated Gaussian. A rule that promises nothing gives way to the staircase."""
    if not RULES[scene["risk_laws.rule"]].proper:
        scene = scene.with_settings({"risk_laws.rule": "pareto"})
    return _experiment(scene, _distribution("gaussian", scene["risk_laws.dependence"]))


def _distribution(generator: str, correlation: float) -> Distribution:
    parameters = {"correlation": correlation} if has_correlation(generator) else {}
    return Recipe(generator, parameters=parameters).distribution()


def _experiment(scene: Scene, distribution: Distribution) -> Experiment:
    n, k, seed = (scene[f"risk_laws.{key}"] for key in ("n", "k", "seed"))
    rule = rule_of(scene, scene["risk_laws.rule"], n, center=median_center(distribution))
    return Experiment(rule, distribution, n, k, seed).at(k)
