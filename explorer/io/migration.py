"""What format version 1 meant, in today's terms. Each change since then is one line of a table."""

from collections.abc import Mapping
from typing import Any

# Old name: new name.
RENAMED: dict[str, str] = {}

# Settings that are gone, because no value of theirs changes what a scene shows any more.
REMOVED: set[str] = set()

# (Today's name, old option): the settings that show the same now. For tabs, too.
REPLACED_OPTIONS: dict[tuple[str, str], dict[str, Any]] = {}

# The value that keeps a version 1 scene as it was, for each new setting and each new default.
FORMER_VALUES: dict[str, Any] = {
    "certificates.about": "numbers",
    "certificates.rule": "pareto",
    "risk_laws.rule": "pareto",
    "risk_laws.generator": "square",
    "risk_laws.n": 20,
    "risk_laws.k": 3,
    "log_x": False,
    "log_y": False,
    "whiten": False,
    "split_seed": 0,
    "calibrated.shape": "auto",
    "calibrated.promise": "average",
    "data.view": "cloud",
    "outlook.more": 100,
    "outlook.first": 0,
    "outlook.random": False,
    "outlook.reference_x": "",
    "outlook.reference_y": "",
    "overlays": ["pareto", "hull", "fullcp", "fullcp_hull"],
    "explore.view": "board",
    "explore.thrown": 0,
    "explore.samples": 0,
    "explore.table": True,
    "explore.if_independent": True,
    "interval.stage": "interval",
    "interval.pace": 3.0,
    "interval.noise": "even",
    "interval.delay": 0.0,
    "interval.n": 19,
    "interval.miss_rate": 0.1,
    "interval.sorted": 0,
    "interval.thrown": 0,
    "interval.samples": 1,
    "interval.seed": 0,
}

# Old page: the page that took it in, and the settings that open its view there.
MOVED_PAGES: dict[str, tuple[str, dict[str, Any]]] = {
    "play": ("explore", {"explore.view": "play"}),
    "study": ("inspector", {"inspector.view": "study"}),
    "export": ("explore", {}),
}


def from_version_1(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Values are checked later, so a bad one passes through."""
    given = {RENAMED.get(name, name): settings[name] for name in settings if name not in REMOVED}
    result = FORMER_VALUES | given
    for (name, option), replacement in REPLACED_OPTIONS.items():
        value = given.get(name)
        if value == option:
            del result[name]
            result |= replacement
        elif isinstance(value, list) and option in value:
            others = [item for item in result[name] if item != option]
            result |= {**replacement, name: [*others, *replacement.get(name, ())]}
    drawn = result.get("overlays")
    if isinstance(drawn, list) and drawn and result.get("tail_of", "pareto") not in drawn:
        # The region in focus is now always drawn.
        result["tail_of"] = drawn[0]
    low = result.get("inspector.low_power")
    if isinstance(low, float) and low < 1 and result.get("inspector.view") != "examples":
        # Below power 1, every tab with a board showed the votes.
        result["inspector.view"] = "votes"
    if isinstance(shown := result.get("show"), str):
        result["show"] = ",".join(RENAMED.get(name.strip(), name) for name in shown.split(","))
    return result
