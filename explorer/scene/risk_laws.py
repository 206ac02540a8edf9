"""From a scene to the Risk laws page's experiment, and the paper's figures as settings."""

from functools import cache
from typing import Any

from explorer.core.clouds import GENERATORS, Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.rules import RULES
from explorer.core.trials.experiment import Experiment
from explorer.scene.cloud import Recipe
from explorer.scene.fitting import median_center, rule_of
from explorer.scene.model import Scene
from explorer.scene.settings.risk_laws import FEWEST_POINTS, OWN

OWN_CLOUD = {"risk_laws.rule": OWN, "risk_laws.generator": OWN, "risk_laws.n": 0, "risk_laws.k": 0}


def _preset(view: str, **changes: Any) -> dict[str, Any]:
    shared = {"rule": "pareto", "generator": "square", "n": 20, "k": 3, "view": view}
    return {"confidence": 0.95} | {f"risk_laws.{key}": v for key, v in (shared | changes).items()}


# From Calafiore, "Exact Risk-Complexity Laws for Projective Boundaries".
PAPER_CASE = _preset("law")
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
    paper = scene.with_settings(_preset("trials", trials=160_000))
    alike = all(
        scene[name] == paper[name] for name in ("confidence", "risk_laws.trials", "risk_laws.view")
    )
    return _PUBLISHED if alike and experiment_of(scene) == experiment_of(paper) else None


def has_correlation(generator: str) -> bool:
    return generator != OWN and "correlation" in GENERATORS[generator].parameters


def follows_cloud(scene: Scene) -> bool:
    return all(scene[name] == value for name, value in OWN_CLOUD.items())


def experiment_of(scene: Scene) -> Experiment:
    """A cloud without a generator borrows the square."""
    generator = scene["risk_laws.generator"]
    if generator == OWN:
        return _experiment(scene, scene.distribution or _distribution("square"))
    return _experiment(scene, _distribution(generator, scene["risk_laws.correlation"]))


def choosing_rule(scene: Scene, name: str) -> dict[str, Any]:
    """The settings for another rule, with a k that its samples often have."""
    chosen = {"risk_laws.rule": name}
    if name == OWN:
        return chosen | {"risk_laws.k": 0}
    return chosen | {"risk_laws.k": experiment_of(scene.with_settings(chosen)).at_common_size().k}


def rule_name(scene: Scene) -> str:
    return str(scene["tail_of" if scene["risk_laws.rule"] == OWN else "risk_laws.rule"])


def dependence_experiment(scene: Scene) -> Experiment:
    """On a correlated Gaussian. A rule that promises nothing gives way to the staircase."""
    if not RULES[rule_name(scene)].proper:
        scene = scene.with_settings({"risk_laws.rule": "pareto"})
    return _experiment(scene, _distribution("gaussian", scene["risk_laws.dependence"]))


def map_experiment(scene: Scene) -> Experiment:
    """Only the staircase has an exact law at every correlation."""
    return _experiment(scene.with_settings({"risk_laws.rule": "pareto"}), _distribution("gaussian"))


@cache
def map_clouds() -> dict[float, Distribution]:
    return {step / 100: _distribution("gaussian", step / 100) for step in range(-90, 91, 15)}


def _distribution(generator: str, correlation: float = 0.0) -> Distribution:
    parameters = {"correlation": correlation} if has_correlation(generator) else {}
    return Recipe(generator, parameters=parameters).distribution()


def _experiment(scene: Scene, distribution: Distribution) -> Experiment:
    name, n = rule_name(scene), max(scene["risk_laws.n"] or len(scene.points), FEWEST_POINTS)
    rule = rule_of(scene, name, n, center=median_center(distribution))
    k = scene["risk_laws.k"] or rule.fixed_size or _own_size(scene, name)
    return Experiment(rule, distribution, n, k, scene["risk_laws.seed"]).at(max(k, 1))


def _own_size(scene: Scene, name: str) -> int:
    return rule_of(scene, name).fit(scene.points).size
