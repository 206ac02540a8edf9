"""The controls and board parts that several views of the Boundary rules page share."""

from typing import Any

from explorer.core.rules import RULES, Rule
from explorer.scene.fitting import center_of, own_settings
from explorer.scene.settings import narrowed
from explorer.ui import controls, state
from explorer.ui.board import Handle
from explorer.ui.cloud_controls import cloud_controls

EMPTY = "The board is empty: click on it to add points, or choose a generator."
_SETTINGS_OF_OPTION = {"sense": ("sense_x", "sense_y"), "power": ("power", "whiten")}


def rule_controls() -> None:
    rule = RULES[controls.setting("rules.rule")]
    if rule.discard_step:
        controls.setting("rules.discards", narrowed("rules.discards", step=rule.discard_step))
    if rule.takes_epsilon:
        controls.setting("epsilon")
    sample_controls(rule)


def sample_controls(rule: Rule) -> None:
    if hasattr(rule, "center") and state.scene()["rules.own_center"]:
        controls.button("Back to the median", {"rules.own_center": False}, "rules.own_center")
    cloud_controls()
    with controls.folded("More"):
        controls.setting("confidence")
        shared = [name for option in rule.options for name in _SETTINGS_OF_OPTION.get(option, ())]
        for name in *shared, *own_settings(rule.name):
            controls.setting(name)
        if hasattr(rule, "center") and controls.setting("rules.own_center"):
            controls.setting("rules.center_x")
            controls.setting("rules.center_y")


def handles(rule: Rule) -> list[Handle]:
    """The rule's centre, where it has one."""
    if not hasattr(rule, "center"):
        return []
    return [Handle("Pivot" if rule.assumption else "Centre", center_of(state.scene()), _centered)]


def _centered(x: float, y: float) -> dict[str, Any]:
    return {"rules.own_center": True, "rules.center_x": x, "rules.center_y": y}
