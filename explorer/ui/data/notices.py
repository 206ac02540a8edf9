"""Notices about the cloud."""

import streamlit as st

from explorer.scene.notices import scene_notices
from explorer.ui import controls, state, text, work


def show_notices(only: str = "") -> None:
    """Every notice, or `only` that of one kind."""
    for notice in work.cached(scene_notices, state.scene(), text.literal):
        if only not in ("", notice.kind):
            continue
        show = st.info if notice.kind == "ties" else st.warning
        show(f"**{notice.title}.** {notice.text}")
        if notice.kind == "axes":
            controls.button("Whiten FullCP", {"whiten": True}, key="whiten-notice")
