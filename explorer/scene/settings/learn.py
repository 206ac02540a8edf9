"""Settings of the lessons and of Play."""

from explorer.scene.fields import Choice, Field, Integer, Text
from explorer.scene.settings.common import OVERLAYS

FIELDS: dict[str, Field] = {
    "lesson": Text("Lesson", "The name of a file in assets/lessons.", "", 100),
    "step": Integer("Step", "Counted from 1.", 1, 1, 99),
    "play.view": Choice(
        "What changes",
        "",
        "points",
        {"points": "Points arrive", "epsilon": "Sweep ε", "power": "Sweep the power"},
    ),
    "play.region": Choice(
        "Region",
        "The region that grows as points arrive.",
        "pareto",
        OVERLAYS,
    ),
    "play.length": Integer(
        "Points to play",
        "A generator supplies as many as you ask. Your own cloud plays its first rows.",
        100,
        2,
        500,
        stops=(10, 20, 50, 100, 200, 500),
    ),
}
