"""Settings of the Boundary rules page."""

from explorer.core.checks import MAX_COORDINATE
from explorer.core.rules.cascade import CASCADES
from explorer.core.rules.trap import MAX_TRAP_POINTS
from explorer.scene.fields import Choice, Field, Flag, Integer, Number, Text, seed_field
from explorer.scene.settings.risk_laws import RULE_LABELS

_VIEWS = {
    "rule": "The rules",
    "interval": "A prediction interval",
    "axioms": "Two axioms",
    "cascade": "Cascaded discards",
    "generic": "Generic discards",
    "gap": "No-go: largest gap",
    "trap": "No-go: K alone",
}
_CENTRE_HELP = "The roof line's pivot, and the point that the largest gap is seen from."

FIELDS: dict[str, Field] = {
    "rules.view": Choice("Question", "", "rule", _VIEWS),
    "rules.rule": Choice(
        "Rule", "How a sample becomes a set of accepted points.", "circle", RULE_LABELS
    ),
    "rules.discards": Integer("Discards r", "Points given up to get a tighter set.", 2, 0, 20),
    "rules.own_center": Flag(
        "Use this centre", "Otherwise it is the median of the generator, or of the cloud.", False
    ),
    "rules.center_x": Number("Centre x", _CENTRE_HELP, 0.0, -MAX_COORDINATE, MAX_COORDINATE),
    "rules.center_y": Number("Centre y", _CENTRE_HELP, 0.0, -MAX_COORDINATE, MAX_COORDINATE),
    "rules.held_out": Text(
        "Held-out points", "Their numbers, with spaces. A point keeps its number.", "1 2 3 4", 900
    ),
    "rules.search": Flag(
        "Search for a counterexample", "Try many splits, and show one that breaks an axiom.", False
    ),
    "rules.program": Choice(
        "Program",
        "Both have d = 2 variables.",
        "roof",
        {name: RULE_LABELS[name] for name in CASCADES},
    ),
    "rules.stage": Integer(
        "Stage", "How many times the two support points have been removed.", 1, 0, 10
    ),
    "rules.generic_n": Integer(
        "Points N", "The size of each sample.", 50, 25, 500, stops=(25, 50, 100, 200, 500)
    ),
    "rules.generic_discards": Integer("Discards r", "Points that each rule gives up.", 6, 0, 20, 2),
    "rules.gap_n": Integer("Points N", "The size of each sample.", 10, 2, 100),
    "rules.trap_n": Integer("Points N", "The size of each sample.", 4, 1, MAX_TRAP_POINTS),
    "rules.trap_k": Integer(
        "Boundary size k", "The size that the rule reports.", 2, 1, MAX_TRAP_POINTS
    ),
    "rules.trap_level": Number(
        "Risk to exceed",
        "Name any limit: given K = k, the risk is above it.",
        0.7,
        0.05,
        0.99,
        0.01,
    ),
    "rules.seed": seed_field("The same seed gives the same samples."),
}
