"""Notices about the cloud, and the reader's notes about its file."""

import html
from collections.abc import Iterable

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


def plain_caption(lines: Iterable[str]) -> None:
    """Small print that may hold users' text."""
    if content := "<br>".join(map(html.escape, lines)):
        st.html(f'<p style="font-size:0.9rem;opacity:0.75;overflow-wrap:anywhere">{content}</p>')
