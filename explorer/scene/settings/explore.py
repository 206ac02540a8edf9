"""Settings of the Explore page alone."""

from explorer.scene.fields import Choice, Field, Flag, Integer

MOST_THROWN = 20_000
MOST_SAMPLES = 1_000

FIELDS: dict[str, Field] = {
    "explore.view": Choice("View", "", "board", {"board": "Board", "play": "Play"}),
    "explore.thrown": Integer(
        "Throw new points", "Fresh points from the generator test the region.", 0, 0, MOST_THROWN
    ),
    "explore.samples": Integer(
        "New samples",
        "Each fresh sample draws its own region, which has its own risk.",
        0,
        0,
        MOST_SAMPLES,
    ),
    "explore.if_independent": Flag(
        "What if the columns were independent?",
        "Adds the exact law for that case, as a reference. It need not hold for your table.",
        False,
    ),
    "explore.table": Flag(
        "Compare the regions in a table", "Sizes, areas, true risks and guarantees.", False
    ),
}
