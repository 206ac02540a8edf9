"""Settings of the Risk laws page."""

from explorer.core.checks import MAX_POINTS
from explorer.core.clouds import GENERATORS
from explorer.core.rules import RULES
from explorer.scene.fields import Choice, Field, Integer, Number, seed_field

RULE_LABELS = {name: rule.label for name, rule in RULES.items()}
MAX_TRIALS = 1_000_000
MAX_SIZE = 200
FEWEST_POINTS = 4
# With this for a choice, or 0 for N or k, the page follows the visitor's own cloud.
OWN = "own"
_CURVES = {"tail": "Tail", "cdf": "CDF", "density": "Density"}
_VIEWS = {
    "law": "The law",
    "trials": "Trials",
    "sizes": "Every k",
    "map": "Where it fails",
    "profile": "The profile",
    "moments": "Moments",
    "dependence": "Correlation",
}
_MEASURES = {"mean": "Mean", "limit": "Quantile", "delivered": "True confidence", "table": "Table"}

FIELDS: dict[str, Field] = {
    "risk_laws.view": Choice("Question", "", "law", _VIEWS),
    "risk_laws.rule": Choice(
        "Rule",
        "How a sample becomes a set of accepted points.",
        OWN,
        {OWN: "My region", **RULE_LABELS},
    ),
    "risk_laws.generator": Choice(
        "Generator",
        "The distribution that samples are drawn from.",
        OWN,
        {OWN: "My cloud's", **{name: generator.label for name, generator in GENERATORS.items()}},
    ),
    "risk_laws.correlation": Number("Correlation", "Between x and y.", 0.0, -0.99, 0.99, 0.01),
    "risk_laws.n": Integer(
        "Points N",
        "The size of each sample.",
        0,
        0,
        MAX_POINTS,
        stops=(4, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1_000, 2_000, 20_000, MAX_POINTS),
    ),
    "risk_laws.k": Integer(
        "Boundary size k",
        "Only samples with this many boundary points count. Where a rule discards points, k sets "
        "how many.",
        0,
        0,
        MAX_POINTS,
    ),
    "risk_laws.curve": Choice("Curve", "", "tail", _CURVES),
    "risk_laws.scale": Choice("Scale", "", "linear", {"linear": "Linear", "log": "Log"}),
    "risk_laws.trials": Integer(
        "Trials", "How many samples with K = k to collect.", 1_000, 1, MAX_TRIALS, None
    ),
    "risk_laws.trials_curve": Choice("Curve", "", "density", _CURVES),
    "risk_laws.measure": Choice("Measure", "", "mean", _MEASURES),
    "risk_laws.dependence": Number(
        "Correlation of a Gaussian cloud",
        "At 0 the coordinates are independent.",
        -0.9,
        -0.99,
        0.99,
        0.01,
    ),
    "risk_laws.seed": seed_field("The same seed always gives the same trials."),
}
