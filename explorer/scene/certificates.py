"""The Certificates page's questions about one rule, read from a scene."""

from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions, Source
from explorer.core.checks import MAX_POINTS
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
from explorer.scene.settings.certificates import FIELDS, OWN_SIMULATOR, PLAIN_RULES, RULE_LABELS
from explorer.scene.summary import Summary

# Calafiore's running example: three corners among twenty points of a square.
PAPERS_CASE = {
    "certificates.about": "numbers",
    "certificates.rule": "pareto",
    "certificates.n": 20,
    "certificates.k": 3,
    "certificates.independent": True,
    "certificates.ties": False,
    "certificates.simulator": "square",
}

_SIMULATOR, _RUNS = (
    cast(Choice, FIELDS["certificates.simulator"]),
    cast(Integer, FIELDS["certificates.runs"]),
)
# One object for each name, so that a simulation from it is recognised as already done.
_generator = cache(distribution)


@dataclass(frozen=True, eq=False)
class Setup:
    """The case in question, and the settings that matter for it, narrowed to what its rule allows.

    `note` is the fit's own, where the case is the cloud's.
    """

    case: Case
    fields: dict[str, Field]
    is_own: bool
    note: str = ""


class _Narrowing:
    """Reads settings within tighter limits, and keeps the narrowed fields for the controls."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.fields: dict[str, Field] = {}

    def read(self, name: str, **limits: Any) -> Any:
        key = f"certificates.{name}"
        self.fields[key] = field = narrowed(key, **limits)
        return field.nearest(self.scene[key])


def setup(summary: Summary, view: str = "compare") -> Setup:
    """For the views "compare", "plan" and "robust"."""
    scene = summary.scene
    settings, is_own = _Narrowing(scene), scene["certificates.about"] == "cloud"
    # Until a rule is chosen here, it is the one whose risk Explore shows.
    options = PLAIN_RULES if view == "robust" and not is_own else RULE_LABELS
    name = settings.read("rule", options=options, default=scene["tail_of"])
    if not is_own:
        return Setup(_typed_case(settings, name, view), settings.fields, is_own)
    overlay = summary.overlay(name)
    return Setup(overlay.case, settings.fields, is_own, overlay.fit.note)


def _typed_case(settings: _Narrowing, name: str, view: str) -> Case:
    """Numbers that the rule forbids are moved to the nearest that it allows."""
    scene, simulated = settings.scene, view == "robust"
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
    origin = _simulator(settings) if simulated else _family(settings, rule)
    ties = view == "compare" and settings.read("ties")
    return Case(rule, n, k, scene["confidence"], Assumptions(origin, ties=ties))


def _family(settings: _Narrowing, rule: Rule) -> Source:
    """Only a rule with a law under independence alone gains from that assumption."""
    few = rule.sizes_possible(MAX_SAMPLES)[0]
    matters = rule.law(few, few, INDEPENDENT) and not rule.law(few, few, CONTINUOUS)
    return INDEPENDENT if matters and settings.read("independent") else CONTINUOUS


def _simulator(settings: _Narrowing) -> Distribution:
    own, known = settings.scene.distribution, _SIMULATOR.options
    options = {name: known[name] for name in known if own or name != OWN_SIMULATOR}
    name = settings.read("simulator", options=options)
    return own if own and name == OWN_SIMULATOR else _generator(name)


def runs_field(case: Case) -> Field:
    """As many runs as this case can afford."""
    stops = tuple(runs for runs in _RUNS.stops if runs <= most_runs(case.rule, case.n, case.k))
    return narrowed("certificates.runs", high=stops[-1], stops=stops)
