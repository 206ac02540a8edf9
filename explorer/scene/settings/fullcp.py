"""Settings of the nonconvexity inspector and the study."""

from explorer.core.checks import MAX_COORDINATE
from explorer.scene.fields import Choice, Field, Flag, Integer, Number, seed_field

_PROBE_HELP = "You can also drag the probe on the board."

FIELDS: dict[str, Field] = {
    "inspector.view": Choice(
        "View",
        "",
        "gap",
        {
            "gap": "Is it convex?",
            "gallery": "Deep pockets",
            "votes": "Who votes",
            "ray": "One ray",
            "map": "Power and k",
            "certificate": "The certificate",
            "examples": "The paper's examples",
            "study": "The study",
        },
    ),
    "inspector.low_power": Number(
        "Power below 1",
        "Only the inspector goes below power 1. At 1, it follows the shared power.",
        1.0,
        0.05,
        1.0,
        0.05,
    ),
    "inspector.zoom": Flag("Zoom to the deepest pocket", "", False),
    "inspector.layer": Choice(
        "Backdrop",
        "",
        "sets",
        {"sets": "Comparison sets", "map": "Vote count", "nested": "Regions over ε"},
    ),
    "inspector.probe_placed": Flag("The probe has been placed", "", False),
    "inspector.probe_x": Number("Probe x", _PROBE_HELP, 0.0, -MAX_COORDINATE, MAX_COORDINATE),
    "inspector.probe_y": Number("Probe y", _PROBE_HELP, 0.0, -MAX_COORDINATE, MAX_COORDINATE),
    "inspector.angle": Number(
        "Angle of the ray, degrees", "You can also drag the ray's tip.", 30.0, 0.0, 360.0, 1.0
    ),
    "inspector.rays": Integer(
        "Rays",
        "Evenly spaced. Twice as many quarter the width, or halve it at a corner.",
        16,
        4,
        1024,
        stops=(4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512, 1024),
    ),
    "inspector.lipschitz": Flag(
        "Lipschitz envelope",
        "The paper's kind of certificate, with this project's own constant.",
        True,
    ),
    "inspector.example": Choice(
        "Example",
        "",
        "two_discs",
        {
            "two_discs": "Two discs",
            "three_points": "Three points",
            "segment": "A segment at power 1",
            "half_power": "Failure at power ½",
            "disconnected": "A disconnected region",
            "crps": "The CRPS interval",
        },
    ),
    "study.view": Choice(
        "View",
        "",
        "rates",
        {"rates": "How often", "gaps": "How deep", "widths": "How sure", "design": "The design"},
    ),
    "study.size": Choice(
        "Size of the study",
        "Quick draws 5 clouds for each design and size, 360 cases. Full draws 20, as the paper "
        "does, for 1,440 cases.",
        "quick",
        {"quick": "Quick", "full": "Full"},
    ),
    "study.seed": seed_field("The same seed gives the same clouds."),
}
