"""The corner button that starts and ends presenter mode."""

from functools import partial

import streamlit as st

from explorer.scene.fields import Choices
from explorer.ui import controls, state


def switch() -> None:
    """Call it after the page, whose controls it offers to keep."""
    if state.presenting() or state.in_lesson():
        label = "Stop presenting" if state.presenting() else "Present"
        controls.button(label, partial(_present, not state.presenting()), type="tertiary")
        return
    panel = st.popover("Present", type="tertiary", key="present-panel", on_change="rerun")
    if not panel.open:
        return
    offered = state.visit().offered

    def keep(chosen: tuple[str, ...]) -> None:
        elsewhere = [name for name in controls.kept() if name not in offered]
        state.change_own({"show": ",".join([*elsewhere, *chosen])})

    with panel:
        field = Choices("Controls to keep on screen", "", (), offered)
        if offered:
            kept = [name for name in controls.kept() if name in offered]
            controls.widget("show", field, kept, keep)
        controls.button("Start presenting", partial(_present, True), type="primary")


def _present(on: bool) -> None:
    state.change_own({"present": on})
