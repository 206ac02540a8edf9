"""The Certificates page's questions about one rule, read from a scene."""

from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from explorer.core.checks import MAX_POINTS, InputError
from explorer.core.clouds import Distribution, distribution
from explorer.core.fields import Choice, Field, Integer
from explorer.core.ranks import vote_rank
from explorer.core.risk.certificates import certificates, fullcp_certificate, headline
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.risk.robust import MAX_ROBUST_SIZE
from explorer.core.risk.statement import Certificate
from explorer.core.rules import RULES, Rule, make_rule
from explorer.core.sampling import Sampling
from explorer.core.simulated_certificate import MAX_SIMULATED_POINTS, most_runs
from explorer.scene.model import Scene
from explorer.scene.rules import center_of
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
    sampling: Sampling
    ties: bool
    fields: dict[str, Field]

    @property
    def is_fullcp(self) -> bool:
        return self.rule.name == "fullcp"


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
    rule = RULES[settings.read("rule", **({"options": PLAIN_RULES} if simulated else {}))]
    most_points = MAX_SIMULATED_POINTS if simulated else MAX_SAMPLES
    most_size = MAX_ROBUST_SIZE if simulated else MAX_POINTS
    if rule.discard_step:
        asked = settings.read("discards", high=most_size // 2)
        rule = make_rule(rule.name, discards=asked - asked % rule.discard_step)
    # A plan searches over N, so only the rule limits its K.
    n = most_points
    if view != "plan":
        n = settings.read("n", low=rule.fewest_points, high=most_points)
    sizes = rule.sizes_possible(n)
    k = sizes[0]
    if len(sizes) > 1 and (rule.proper or rule.largest_size):
        k = settings.read("k", low=k, high=min(sizes[-1], most_size))

    if simulated:
        known = _SIMULATOR.options
        own = {name: known[name] for name in known if name != OWN_SIMULATOR or scene.distribution}
        settings.read("simulator", options=own)
        stops = tuple(runs for runs in _RUNS.stops if runs <= most_runs(rule, n, k))
        settings.read("runs", high=stops[-1], stops=stops)
        independent = simulator(scene).independent
    else:
        # Only a rule with a law under independence alone gains from that assumption.
        few = rule.sizes_possible(MAX_SAMPLES)[0]
        matters = rule.law(few, few, True) and not rule.law(few, few, False)
        independent = bool(matters and settings.read("independent"))
    ties = view == "compare" and settings.read("ties")
    sampling = Sampling.of_generator(independent)
    return Setup(rule, n, k, scene["confidence"], sampling, ties, settings.fields)


def simulator(scene: Scene) -> Distribution:
    name = scene["certificates.simulator"]
    if name != OWN_SIMULATOR:
        return _generator(name)
    return scene.distribution or _generator(_SIMULATOR.default)


def side_by_side(scene: Scene) -> tuple[Certificate, tuple[Certificate, ...]]:
    """The certificate to lead with, and all of them."""
    given = setup(scene)
    arguments = given.rule, given.n, given.k, given.confidence, given.sampling, given.ties
    if not given.is_fullcp:
        return headline(*arguments), certificates(*arguments)
    mean = fullcp_certificate(given.n, vote_rank(given.n, scene["epsilon"]), given.sampling)
    return mean, (mean, *certificates(*arguments))


def settings_of_cloud(scene: Scene) -> dict[str, Any]:
    """N, K and the assumptions that the scene's own cloud earns under the chosen rule."""
    rule = setup(scene).rule
    if len(scene.points) < rule.fewest_points:
        raise InputError(
            f"Your cloud has {len(scene.points):,} points; this rule needs {rule.fewest_points:,}."
        )
    placed = make_rule(
        rule.name, discards=rule.discards, sense=scene.sense, center=center_of(scene)
    )
    boundary = placed.fit(scene.points)
    if boundary.shortfall:
        raise InputError(boundary.shortfall)
    return {
        "certificates.n": len(scene.points),
        "certificates.k": max(boundary.size, 1),
        "certificates.independent": scene.sampling is Sampling.INDEPENDENT,
        "certificates.ties": scene.has_ties,
    }
