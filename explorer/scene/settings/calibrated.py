"""Settings of the regions that set points aside: the calibrated one, and whitened FullCP."""

from explorer.core.calibrated.shapes import SCORES
from explorer.scene.fields import Choice, Field, Flag, seed_field

FIELDS: dict[str, Field] = {
    "calibrated.shape": Choice(
        "Shape",
        "Neighbours follows the data. Auto takes the shape that looks smallest on the shaping "
        "points alone, so choosing costs none of the promise.",
        "auto",
        {"auto": "Auto", **{name: score.label for name, score in SCORES.items()}},
    ),
    "calibrated.promise": Choice(
        "Keep the miss rate",
        "A promise on average allows your one sample to be unlucky. One with confidence says how "
        "seldom that happens, and takes a larger region.",
        "average",
        {"average": "On average", "confidence": "With confidence"},
    ),
    "whiten": Flag(
        "Whiten FullCP",
        "FullCP is nearly a disc, whatever the cloud. This sets a few points aside to learn the "
        "cloud's widths and tilt, and the others vote. The guarantee stays exact.",
        False,
    ),
    "split_seed": seed_field(
        "Decides which points are set aside to shape a calibrated region or to whiten FullCP. "
        "Trying seeds until a region is small voids its promise.",
        label="Seed for setting points aside",
    ),
}
