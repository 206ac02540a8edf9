"""Settings of the Your data, What if and the Save and share pages."""

from explorer.scene.fields import Choice, Field, Number, seed_field
from explorer.scene.settings.common import OVERLAYS

FIELDS: dict[str, Field] = {
    "data.view": Choice(
        "Question",
        "",
        "cloud",
        {
            "cloud": "The cloud",
            "deploy": "A region to deploy",
            "outlook": "More trials?",
        },
    ),
    "what_if.view": Choice(
        "Question",
        "",
        "compare",
        {"compare": "Pin and compare", "test": "Test on new rows", "matter": "Points that matter"},
    ),
    "what_if.rows": Choice(
        "New rows",
        "The regions are fitted without these rows. For a time series, hold out the last rows.",
        "random",
        {"random": "A random share", "last": "The last rows", "file": "A second file"},
    ),
    "what_if.share": Number(
        "Share held out",
        "More rows narrow the observed interval, and leave fewer to fit the regions.",
        0.3,
        0.05,
        0.9,
        0.05,
    ),
    "what_if.seed": seed_field("The same seed holds out the same rows.", 1, "Seed of the split"),
    "what_if.region": Choice("Region", "The region to look at closely.", "pareto", OVERLAYS),
}
