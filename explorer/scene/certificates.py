"""The Certificates page's questions about one rule, read from a scene."""

from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions, Source
from explorer.core.checks import MAX_POINTS, InputError
from explorer.core.clouds import Distribution, distribution
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.risk.robust import MAX_ROBUST_SIZE
from explorer.core.rules import RULES, Rule
from explorer.core.simulated_certificate import MAX_SIMULATED_POINTS, most_runs
from explorer.scene.fields import Choice, Field, Integer
from explorer.scene.fitting import rule_of
from explorer.scene.model import Scene
from explorer.scene.settings import narrowed
from explorer.scene.settings.certificates import FIELDS, OWN_SIMULATOR, PLAIN_RULES

_SIMULATOR, _RUNS = (
    cast(Choice, FIELDS["certificates.simulator"]),
    cast(Integer, FIELDS["certificates.runs"]),
)
# One object for each name, so that a simulation from it is recognised as already done.
_generator = cache(distribution)


@dataclass(frozen=True, eq=False)
class Setup:
    """A rule with its sizes. Settings that the rule forbids are moved to the nearest it allows.

    `fields` has the settings that matter for this rule, narrowed to what it allows.
    """

    rule: Rule
    n: int
    k: int
    confidence: float
    assumptions: Assumptions
    fields: dict[str, Field]

    @property
    def case(self) -> Case:
        return Case(self.rule, self.n, self.k, self.confidence, self.assumptions)

    @property
    def is_fullcp(self) -> bool:
        return not self.rule.has_boundary


class _Narrowing:
    """Reads settings within tighter limits, and keeps the narrowed fields for the controls."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.fields: dict[str, Field] = {}

    def read(self, name: str, **limits: Any) -> Any:
        key = f"certificates.{name}"
        self.fields[key] = field = narrowed(key, **limits)
        return field.nearest(self.scene[key])


def setup(scene: Scene, view: str = "compare") -> Setup:
    """For the views "compare", "plan" and "robust"."""
    settings, simulated = _Narrowing(scene), view == "robust"
    name = settings.read("rule", **({"options": PLAIN_RULES} if simulated else {}))
    most_points = MAX_SIMULATED_POINTS if simulated else MAX_SAMPLES
    most_size = MAX_ROBUST_SIZE if simulated else MAX_POINTS
    discards = settings.read("discards", high=most_size // 2) if RULES[name].discard_step else 0
    rule = rule_of(scene, name, 0, discards=discards)
    # A plan searches over N, so only the rule limits its K.
    n = most_points
    if view != "plan":
        n = settings.read("n", low=rule.fewest_points, high=most_points)
    rule = rule_of(scene, name, n, discards=discards)
    sizes = rule.sizes_possible(n)
    k = sizes[0] if rule.fixed_size is None else rule.fixed_size
    if len(sizes) > 1 and (rule.proper or rule.largest_size):
        k = settings.read("k", low=k, high=min(sizes[-1], most_size))

    if simulated:
        known = _SIMULATOR.options
        own = {name: known[name] for name in known if name != OWN_SIMULATOR or scene.distribution}
        settings.read("simulator", options=own)
        stops = tuple(runs for runs in _RUNS.stops if runs <= most_runs(rule, n, k))
        settings.read("runs", high=stops[-1], stops=stops)
        origin: Source = simulator(scene)
    else:
        # Only a rule with a law under independence alone gains from that assumption.
        few = rule.sizes_possible(MAX_SAMPLES)[0]
        matters = rule.law(few, few, INDEPENDENT) and not rule.law(few, few, CONTINUOUS)
        origin = INDEPENDENT if matters and settings.read("independent") else CONTINUOUS
    ties = view == "compare" and settings.read("ties")
    return Setup(rule, n, k, scene["confidence"], Assumptions(origin, ties=ties), settings.fields)


def simulator(scene: Scene) -> Distribution:
    name = scene["certificates.simulator"]
    if name != OWN_SIMULATOR:
        return _generator(name)
    return scene.distribution or _generator(_SIMULATOR.default)


def settings_of_cloud(scene: Scene) -> dict[str, Any]:
    """N, K and the assumptions that the scene's own cloud earns under the chosen rule."""
    rule = setup(scene).rule
    if len(scene.points) < rule.fewest_points:
        raise InputError(
            f"Your cloud has {len(scene.points):,} points; this rule needs {rule.fewest_points:,}."
        )
    boundary = rule.fit(scene.points)
    if boundary.note:
        raise InputError(boundary.note)
    return {
        "certificates.n": len(scene.points),
        "certificates.k": max(boundary.size, 1),
        "certificates.independent": scene.assumptions.source.independent,
        "certificates.ties": scene.assumptions.ties,
    }
