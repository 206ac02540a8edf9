"""Long work done in slices between runs, so that the page improves while it stays usable."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from explorer.ui import state, work

_PAUSE_SECONDS = 0.1
_SLICE_SECONDS = 0.3
# So long after the last preview, the hand is taken to be at rest.
_REST_SECONDS = 0.7


@dataclass
class _Hand:
    """Shared by a visit and its previews."""

    moved: float = 0.0


def keep_going(label: str, done: float, step: Callable[[], float]) -> None:
    """Show progress, and soon after this run, call `step` for a moment and run the page again.

    `step` is short, and returns the share done. Call this in every run; at 1 it does nothing.
    The work ends with the first run that leaves it out, and waits while the hand moves.
    """
    hand = work.cached(_Hand)
    if state.dragging():
        hand.moved = time.monotonic()
    if state.dragging() or done >= 1:
        return
    with_page = True

    @st.fragment(run_every=_PAUSE_SECONDS)
    def timer() -> None:
        if with_page or time.monotonic() < hand.moved + _REST_SECONDS:
            st.progress(done, text=label)
            return
        bar, end = st.progress(done, text=label), time.monotonic() + _SLICE_SECONDS
        while (share := step()) < 1 and time.monotonic() < end:
            # Drawing also lets a click end the slice.
            bar.progress(share, text=label)
        st.rerun()

    with st.container(key="ongoing"):
        timer()
    with_page = False
