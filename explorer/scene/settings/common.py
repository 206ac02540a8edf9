"""Settings that several pages share."""

from explorer.core.rules import RULES
from explorer.scene.fields import Choice, Choices, Field, Flag, Number, Text

# The rules that can be drawn over a cloud, with their labels.
OVERLAYS = {key: rule.label for key, rule in RULES.items() if not rule.is_example}
_SENSES = {"max": "Large", "min": "Small"}
_SENSE_HELP = "The staircase accepts a point when one of its corners is as extreme on both axes."
_SCALE_HELP = "Choose it before you see the data, and FullCP's coverage stays exact."
_ABSOLUTE_HELP = "For residuals whose size matters and whose sign does not."
_LOG_HELP = "For values that span powers of ten. Hulls, regions and areas then use the logarithms."

AXIS_FIELDS: dict[str, Field] = {
    "scale_x": Number("Divide x by", _SCALE_HELP, 1.0, 1e-30, 1e30),
    "scale_y": Number("Divide y by", _SCALE_HELP, 1.0, 1e-30, 1e30),
    "scales_estimated": Flag(
        "The scales come from this cloud", "FullCP's coverage is then approximate.", False
    ),
    "absolute_x": Flag("Absolute value of x", _ABSOLUTE_HELP, False),
    "absolute_y": Flag("Absolute value of y", _ABSOLUTE_HELP, False),
    "log_x": Flag("Logarithmic x", _LOG_HELP, False),
    "log_y": Flag("Logarithmic y", _LOG_HELP, False),
}

FIELDS: dict[str, Field] = {
    "epsilon": Number(
        "Allowed miss rate ε",
        "The share of new points that FullCP may miss, on average over samples. The calibrated "
        "region keeps it too. The staircase and the hull do not use it.",
        0.1,
        0.0,
        1.0,
        0.01,
    ),
    "power": Number(
        "FullCP distance power",
        "FullCP scores a point by its distances raised to this power. The score is strictly "
        "proper below 2, proper at 2 and not proper above. From 1 up, the region is star-shaped.",
        1.5,
        1.0,
        4.0,
        0.05,
    ),
    "confidence": Number(
        "Confidence",
        "The share of samples for which a stated risk limit holds.",
        0.95,
        0.5,
        1 - 1e-12,
        stops=(0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 0.9999, 0.999999, 0.999999999),
    ),
    "sense_x": Choice("Extreme x is", _SENSE_HELP, "max", _SENSES),
    "sense_y": Choice("Extreme y is", _SENSE_HELP, "max", _SENSES),
    "overlays": Choices(
        "Regions to outline",
        "They are drawn as thin lines.",
        ("pareto", "hull", "fullcp"),
        OVERLAYS,
    ),
    "axes": Choice(
        "Axis units",
        "Auto keeps units equal unless one axis would be too squashed to read.",
        "auto",
        {"auto": "Auto", "equal": "Equal", "free": "Free"},
    ),
    "tails": Flag("Show the tail chart", "Switch it off for a wider board.", True),
    "tail_of": Choice(
        "Region in focus", "It is drawn in full, with the tail of its risk.", "pareto", OVERLAYS
    ),
    "tail_scale": Choice(
        "Scale",
        "Log shows the rare events. Ratio divides the true tail by the beta formula's.",
        "linear",
        {"linear": "Linear", "log": "Log", "ratio": "Ratio"},
    ),
    "present": Flag("Presenter mode", "Large type and marks, with the controls hidden.", False),
    "show": Text(
        "Controls to keep", "Names of settings that stay in presenter mode, with commas.", "", 4000
    ),
    **AXIS_FIELDS,
}
