"""The corner button that starts and ends presenter mode."""

from functools import partial

import streamlit as st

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
    with panel:
        chosen = st.pills(
            "Controls to keep on screen",
            list(offered),
            default=[name for name in controls.kept() if name in offered],
            format_func=offered.__getitem__,
            selection_mode="multi",
        )
        elsewhere = [name for name in controls.kept() if name not in offered]
        show = ",".join([*elsewhere, *chosen])
        controls.button("Start presenting", lambda: _present(True, show=show), type="primary")


def _present(on: bool, **settings: str) -> None:
    state.change_own({"present": on, **settings})
