"""Settings of the search outlook."""

from explorer.core.checks import MAX_POINTS
from explorer.scene.fields import Field, Flag, Integer, Text

_REFERENCE_HELP = "Hypervolume is measured from here. It starts at the worst trial's value."

# These describe one table, and go when another comes.
SEARCH_FIELDS: dict[str, Field] = {
    "outlook.first": Integer(
        "Random start-up trials",
        "Forecast from this many first rows alone; 0 uses all. Optuna's TPE starts with 10 random "
        "trials, and its NSGA-II with 50.",
        0,
        0,
        MAX_POINTS,
        None,
    ),
    "outlook.random": Flag(
        "I know that the trials were random",
        "Skips the test of the rows' order, which a sorted table fails.",
        False,
    ),
    # A number in the column's own units, or nothing.
    "outlook.reference_x": Text("Worst useful x", _REFERENCE_HELP, "", 40),
    "outlook.reference_y": Text("Worst useful y", _REFERENCE_HELP, "", 40),
}

FIELDS: dict[str, Field] = {
    "outlook.more": Integer(
        "More trials",
        "The forecast has been validated for up to twice the trials so far.",
        100,
        1,
        2 * MAX_POINTS,
        stops=tuple(lead * 10**power for power in range(6) for lead in (1, 2, 3, 5))[:-1],
    ),
    **SEARCH_FIELDS,
}
