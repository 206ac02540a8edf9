"""Long work done in slices between runs, so that the page improves while it stays usable."""

import time
from collections.abc import Callable

import streamlit as st

from explorer.ui import components, state

# A click may have to wait this long.
_SLICE_SECONDS = 0.25


def keep_going(label: str, done: float, step: Callable[[], float]) -> None:
    """Show progress, and once the page is at rest, call `step` for a moment and run it again.

    `step` is short, and returns the share done. The work waits while the hand moves, and ends
    with the first run that leaves this call out or has `done` at 1.
    """
    if state.dragging() or done >= 1:
        return

    def work(_: object) -> None:
        end = time.monotonic() + _SLICE_SECONDS
        with state.using(state.visit()):
            while step() < 1 and time.monotonic() < end:
                pass

    with st.container(key="ongoing", gap=None):
        st.progress(done, text=label)
        # The browser asks once for each new value.
        components.mount("pulse", "pulse", {"run": time.monotonic()}, beat=work)
