"""Hearing from Streamlit's own widgets, whose events do not pass through the queue of edits."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import streamlit as st

from explorer.ui import internals, state


def callback(key: str, apply: Callable[[Any], None]) -> Callable[[], None]:
    """It gives `apply` the value of the widget with this key, and no later click cuts it short."""

    def run() -> None:
        with internals.uninterrupted(), state.reporting():
            apply(st.session_state.get(key))

    return run


def uploader(label: str, key: str, receive: Callable[[Any], None]) -> bool:
    """`receive` gets each file, or None once it is removed. Says whether one is chosen."""

    def changed(file: object) -> None:
        if not _is_lost(file):
            receive(file)

    chosen = st.file_uploader(label, key=key, on_change=callback(key, changed))
    if _is_lost(st.session_state.get(key)):
        st.caption("The server no longer has this file. Choose it again to read it.")
    return chosen is not None


def _is_lost(file: object) -> bool:
    """The browser may still name a file that was replaced, let go, or lost in a restart."""
    return file is not None and not isinstance(file, BytesIO)
