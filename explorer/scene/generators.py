"""The controls of the generators' parameters."""

from explorer.core.clouds import GENERATORS
from explorer.scene.fields import Field, Integer, Number

# Label, help and step. A parameter that is not here goes by its name.
_CONTROLS = {
    "spread_x": ("Spread along x", "The scale of x, before rotating.", 0.05),
    "spread_y": ("Spread along y", "The scale of y, before rotating.", 0.05),
    "correlation": ("Correlation", "Between x and y, before rotating.", 0.01),
    "rotation": ("Rotation", "In degrees, anticlockwise.", 5.0),
    "freedom": ("Degrees of freedom", "Fewer give heavier tails.", 1),
    "separation": ("Separation", "Between the centres, in spreads.", 0.25),
    "direction": ("Direction", "Of the line of centres, in degrees.", 5),
    "weight": ("Weight", "The first cluster's share.", 0.05),
    "shared": ("Shared error", "How much of each error leaks into the other.", 0.05),
}


def parameter_fields(generator: str) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for name, limits in GENERATORS[generator].parameters.items():
        default, low, high = limits.default, limits.low, limits.high
        plain = name.replace("_", " ").capitalize(), "", (high - low) / 100
        label, help, step = _CONTROLS.get(name, plain)
        fields[name] = (
            Integer(label, help, default, int(low), int(high))
            if limits.is_whole
            else Number(label, help, default, low, high, step)
        )
    return fields
