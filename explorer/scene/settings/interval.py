"""Settings of the view that builds a prediction interval, on the Boundary rules page."""

from explorer.core.deliveries import TRUE_PACE
from explorer.scene.fields import Choice, Field, Integer, Number, seed_field

SORTED = 100
_STAGES = {
    "prediction": "A prediction",
    "errors": "Its errors",
    "ranks": "A new error's rank",
    "interval": "The interval",
    "coverage": "Many samples",
}

_FIELDS: dict[str, Field] = {
    "stage": Choice("Stage", "Each adds one idea.", "interval", _STAGES),
    "pace": Number(
        "Model's minutes per km", f"The truth is {TRUE_PACE:g}.", TRUE_PACE, 0.0, 5.0, 0.1
    ),
    "noise": Choice(
        "Uncertainty",
        "Whether long trips vary more than short ones.",
        "even",
        {"even": "Even", "growing": "Grows with km"},
    ),
    "delay": Number(
        "Roadworks, minutes", "They slow the new deliveries, not the past ones.", 0.0, 0, 10, 0.5
    ),
    # At these limits the margin is always one of the past errors.
    "n": Integer(
        "Past deliveries N", "The size of a sample.", 19, 19, 199, stops=(19, 39, 99, 199)
    ),
    "miss_rate": Number(
        "Miss rate ε",
        "The share of new deliveries that may fall outside, on average over samples.",
        0.1,
        0.05,
        0.5,
        0.05,
    ),
    "sorted": Integer("Sort the errors", "From the smallest to the largest.", 0, 0, SORTED),
    "thrown": Integer("Throw new deliveries", "Fresh ones test the interval.", 0, 0, 20_000),
    "samples": Integer("New samples", "Each starts afresh, with other deliveries.", 1, 1, 2_000),
    "seed": seed_field("The same seed gives the same deliveries."),
}

FIELDS = {f"interval.{name}": field for name, field in _FIELDS.items()}
