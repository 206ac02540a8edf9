"""A row of buttons for quick, repeated presses, of which ordinary buttons would lose some."""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from explorer.core.checks import InputError, check_integer, quoted
from explorer.ui import components


def keypad(
    key: str, actions: Mapping[str, Callable[[], None]], disabled: Collection[str], primary: int
) -> None:
    """`actions` maps each label to what it does. The first `primary` buttons stand out."""
    labels = list(actions)

    def receive(message: object) -> None:
        if not isinstance(message, dict) or not isinstance(message.get("presses"), list):
            raise InputError(f"The buttons sent {quoted(message)}, which is no list of presses.")
        done = st.session_state.setdefault(f"{key}-done", {"id": None, "count": 0})
        if done["id"] != message.get("id"):
            done.update(id=message.get("id"), count=0)
        # The next message may interrupt this one, so each press is counted as it is applied.
        for press in message["presses"][done["count"] :]:
            actions[labels[check_integer(press, "A button", 0, len(labels) - 1)]]()
            done["count"] += 1

    enabled = [label not in disabled for label in labels]
    data = {"labels": labels, "enabled": enabled, "primary": primary}
    components.mount("keypad", key, data, presses=receive)
