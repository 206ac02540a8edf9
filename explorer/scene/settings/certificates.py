"""Settings of the Certificates page."""

from explorer.core.checks import MAX_POINTS
from explorer.core.clouds import GENERATORS
from explorer.core.risk.bands import BANDS
from explorer.core.risk.laws import MAX_SAMPLES
from explorer.core.rules import RULES
from explorer.scene.fields import Choice, Choices, Field, Flag, Integer, Number, seed_field

OWN_SIMULATOR = "cloud"
RULE_LABELS = {name: rule.label for name, rule in RULES.items()}
# The roof line's guarantee rests on a pivot, which these questions have no place to set.
PLAIN_RULES = {name: r.label for name, r in RULES.items() if r.proper and not r.assumption}

_FIELDS: dict[str, Field] = {
    "view": Choice(
        "Question",
        "",
        "compare",
        {
            "compare": "Side by side",
            "plan": "How many samples?",
            "robust": "From a simulator",
            "reserves": "Several regions",
            "moments": "Mixed moments",
            "joint": "Several rules",
        },
    ),
    "about": Choice(
        "Case",
        "The cloud on Explore with all that is known of it, or a case that you describe.",
        "cloud",
        {"cloud": "My cloud", "numbers": "Any N and K"},
    ),
    "rule": Choice(
        "Rule",
        "How the sample becomes a set of accepted points.",
        "explore",
        {"explore": "As on Explore", **RULE_LABELS},
    ),
    "n": Integer("Points N", "The size of the sample.", 20, 1, MAX_SAMPLES, None),
    "k": Integer(
        "Boundary points K",
        "How many sample points fix the accepted set, such as the corners of the staircase.",
        3,
        1,
        MAX_POINTS,
        None,
    ),
    "discards": Integer(
        "Discards r",
        "Points that the rule may leave out, fixed in advance.",
        2,
        0,
        MAX_POINTS // 2,
        None,
    ),
    "independent": Flag(
        "x and y are independent",
        "The exact laws of the staircase, the envelope and the box need this. Switch it off "
        "unless you know it.",
        True,
    ),
    "ties": Flag("The points have ties", "Repeated values rule out every exact law.", False),
    "target": Number(
        "Target risk",
        "The largest share of new points that you can afford to reject.",
        0.05,
        1e-6,
        0.9,
        stops=(0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5),
    ),
    "simulator": Choice(
        "Simulator",
        "The distribution that the points are known to come from.",
        "square",
        {name: generator.label for name, generator in GENERATORS.items()}
        | {OWN_SIMULATOR: "My cloud's generator"},
    ),
    "runs": Integer(
        "Runs",
        "Simulated samples of each size.",
        20_000,
        100,
        1_000_000,
        stops=(100, 1000, 5000, 20_000, 100_000, 300_000, 1_000_000),
    ),
    "band": Choice(
        "Band",
        "Hoeffding's band is equally wide everywhere. Clopper–Pearson's narrows where K is rare.",
        "clopper_pearson",
        BANDS,
    ),
    "failure": Number(
        "Chance that the simulation misleads",
        "The band misses the true profile with at most this probability.",
        0.01,
        1e-12,
        0.5,
        stops=(1e-9, 1e-6, 0.001, 0.01, 0.05),
    ),
    "seed": seed_field("The same seed gives the same simulation.", 1),
    "regions": Integer("Regions H", "Each has its own demand and its own reserve.", 8, 1, 30),
    "history": Integer(
        "Past demands N per region",
        "The reserve is the largest of them.",
        200,
        5,
        10_000,
        stops=(10, 20, 50, 100, 200, 500, 1000, 2000, 10_000),
    ),
    "profile": Choice(
        "Profile",
        "Stable: each block's boundary is its one largest demand. Unstable: each block's is a "
        "Pareto staircase, whose size drifts with N.",
        "unstable",
        {"stable": "Stable", "unstable": "Unstable"},
    ),
    "block": Integer("Points N per block", "The size of each block's sample.", 20, 5, 100),
    "first_k": Integer("Corners in block 1", "The K that block 1 shows.", 2, 1, 5),
    "second_k": Integer("Corners in block 2", "The K that block 2 shows.", 3, 1, 5),
    "rules": Choices(
        "Rules", "A new point must pass them all.", ("pareto", "box", "strip"), PLAIN_RULES
    ),
}

FIELDS = {f"certificates.{name}": field for name, field in _FIELDS.items()}
