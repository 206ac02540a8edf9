"""Long work done in slices between runs, so that the page improves while it stays usable."""

import time
from collections.abc import Callable

import streamlit as st

from explorer.ui import components, state


def keep_going(label: str, done: float, step: Callable[[], float], seconds: float = 0.25) -> None:
    """Show progress, and once the page is at rest, call `step` for some `seconds` and run it again.

    `step` is short, and returns the share done. A click may have to wait for one slice. The work
    waits while the hand moves, and ends with the first run that leaves this call out or is `done`.
    Work without a `label` changes nothing on the page, and shows no bar.
    """
    if state.dragging() or done >= 1:
        return

    def work(_: object) -> None:
        end = time.monotonic() + seconds
        while step() < 1 and time.monotonic() < end:
            pass

    with st.container(key="ongoing", gap=None):
        if label:
            st.progress(done, text=label)
        # The browser asks once for each new value.
        components.mount("pulse", "pulse", {"run": time.monotonic()}, beat=work)
