"""The settings of the four labs."""

from dataclasses import replace

from explorer.core.clouds import GENERATORS
from explorer.labs.algorithm_design.knapsack import RHO_MAX
from explorer.labs.algorithm_design.tuning import FAMILIES as ALGORITHMS
from explorer.labs.calibration.forecasters import FORECASTER_LABELS
from explorer.labs.calibration.nature import OPPONENTS
from explorer.labs.dantzig.designs import DESIGNS
from explorer.labs.vc.families import FAMILIES as SETS
from explorer.scene.fields import Choice, Field, Flag, Integer, Number, Text, seed_field

MOST_CLICKS = 500
_SEED = seed_field("The same seed always gives the same run.")

_CALIBRATION: dict[str, Field] = {
    "nature": Choice(
        "Who plays nature",
        "The adaptive opponent sees the forecaster's mix of forecasts but not its draw, which "
        "is allowed. The peeking one sees the draw too, which is not.",
        "drift",
        {**OPPONENTS, "click": "You, by clicking", "paste": "Pasted outcomes"},
    ),
    "forecaster": Choice(
        "Forecaster shown",
        "The running frequency never randomises. The misprint is the sign of the gradient step "
        "as the paper prints it.",
        "calibrated",
        FORECASTER_LABELS,
    ),
    "horizon": Integer(
        "Horizon T",
        "The number of rounds, fixed before play. It sets the size of the gradient step.",
        5000,
        10,
        10**6,
        stops=(10, 30, 100, 300, 1000, 2000, 5000, 10_000, 30_000, 100_000, 300_000, 10**6),
    ),
    "click_horizon": Integer(
        "Horizon T",
        "The number of rounds that you will play, fixed before play.",
        100,
        10,
        MOST_CLICKS,
        stops=(10, 20, 30, 50, 100, 200, MOST_CLICKS),
    ),
    "grid": Integer(
        "Grid steps m",
        "Forecasts are multiples of 1/m. A finer grid needs more rounds.",
        10,
        1,
        100,
        stops=(1, 2, 3, 4, 5, 10, 20, 50, 100),
    ),
    "chance": Number("Chance of rain", "The same in every round.", 0.3, 0.0, 1.0, 0.01),
    "spell": Integer(
        "Days in a spell",
        "Wet and dry spells of this length take turns.",
        50,
        1,
        1000,
        stops=(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
    ),
    "clicks": Text("Your outcomes", "1 for rain and 0 for dry.", "", MOST_CLICKS),
    "pasted": Text(
        "Outcomes",
        "1 for rain and 0 for dry, with or without spaces or commas. Their number is the horizon.",
        "110100" * 25 + "1110" * 25,
        20_000,
    ),
    "seed": _SEED,
}

_DANTZIG: dict[str, Field] = {
    "view": Choice("View", "", "one", {"one": "One recovery", "many": "Repeated noise"}),
    "design": Choice(
        "Design X",
        "The matrix of n measurements by p unknowns. Every column has length 1. The two bases are "
        "the identity and a Hadamard matrix.",
        "hadamard32",
        {name: design.label for name, design in DESIGNS.items()},
    ),
    "sparsity": Integer("Sparsity S", "How many true coefficients are not zero.", 2, 1, 8),
    "noise": Number(
        "Noise σ",
        "The standard deviation of each measurement's error. True coefficients are 1 to 2 in size.",
        0.15,
        0.01,
        1.0,
        0.01,
    ),
    "level": Number(
        "Threshold λ",
        "The residual may correlate with each column by up to λσ. Lower it to fit the noise, "
        "and raise it to shrink the estimate.",
        2.9,
        0.1,
        6.0,
        0.05,
    ),
    "runs": Integer(
        "Draws of the noise",
        "The truth and the design stay fixed.",
        100,
        20,
        1000,
        stops=(20, 50, 100, 200, 500, 1000),
    ),
    "seed": replace(_SEED, default=1),
}

_DESIGN: dict[str, Field] = {
    "view": Choice(
        "View",
        "",
        "tune",
        {"tune": "Tuning", "gap": "Generalisation gap", "shatter": "Pseudo-dimension"},
    ),
    "family": Choice(
        "Algorithm",
        "Greedy packs items in order of value ÷ size to the power ρ. The auction sells to the top "
        "bidder at the second bid or the reserve ρ, whichever is higher, unless no bid reaches ρ.",
        "knapsack",
        {name: family.label for name, family in ALGORITHMS.items()},
    ),
    "size": Integer("Items or bidders", "In each instance.", 10, 2, 20),
    "count": Integer(
        "Training instances N",
        "A larger training set keeps the instances of a smaller one.",
        10,
        1,
        500,
        stops=(1, 2, 3, 5, 10, 20, 50, 100, 200, 500),
    ),
    "tuned": Flag("Use the tuned ρ", "Switch off to move ρ yourself.", True),
    "rho": Number("Parameter ρ", "The algorithm's one setting.", 0.5, 0.0, RHO_MAX, 0.01),
    "instance": Integer("Instance shown", "Which training instance to draw.", 1, 1, 500, None),
    "shifted": Flag(
        "Shift the fresh instances",
        "They then come from another distribution than the training ones, which the theory "
        "does not allow.",
        False,
    ),
    "seed": _SEED,
}

_VC: dict[str, Field] = {
    "view": Choice("View", "", "samples", {"samples": "Many samples", "cloud": "Your cloud"}),
    "family": Choice(
        "Family of sets",
        "Rays and intervals look at x alone. Orthants reach down and to the left, and "
        "rectangles are upright.",
        "convex",
        {name: family.label for name, family in SETS.items()},
    ),
    "source": Choice(
        "Distribution",
        "Entropy and deviation are about a distribution, not about one cloud.",
        "ring",
        {"ring": "Disc to circle"} | {name: item.label for name, item in GENERATORS.items()},
    ),
    "hole": Number(
        "Radius of the hole",
        "At 0 the points fill a disc, and at 1 they lie on its circle.",
        0.0,
        0.0,
        1.0,
        stops=(0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 1),
    ),
    "size": Integer(
        "Sample size l",
        "The curves follow each sample as it grows to this size.",
        100,
        10,
        200,
        stops=(10, 20, 50, 100, 200),
    ),
    "runs": Integer(
        "Samples", "More samples narrow the bands.", 12, 5, 50, stops=(5, 12, 20, 30, 50)
    ),
    "seed": _SEED,
}

FIELDS: dict[str, Field] = {
    f"{page}.{name}": field
    for page, fields in {
        "calibration": _CALIBRATION,
        "dantzig": _DANTZIG,
        "design": _DESIGN,
        "vc": _VC,
    }.items()
    for name, field in fields.items()
}
