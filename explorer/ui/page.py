"""What every page script calls."""

import runpy
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial, wraps
from typing import Any, ParamSpec

import streamlit as st

from explorer.core.checks import InputError
from explorer.scene.settings import FIELDS
from explorer.ui import controls, navigation, state, text, work
from explorer.ui.preview import Preview

Arguments = ParamSpec("Arguments")
Place = AbstractContextManager[object]


def run(view: Callable[[], None]) -> None:
    with work.awaiting_laws():
        _explaining(view)
    visit = state.visit()
    if visit.shown != visit.outline:
        # The page changed the scene as it ran, after the address bar had been set.
        st.rerun()


def embed(name: str) -> None:
    """Show another page inside this one."""
    runpy.run_path(str(navigation.script(name)))


def live(part: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Mark what follows the hand, on the board or a slider. It runs again outside Streamlit.

    So it uses `columns`, `place`, `sidebar`, `text`, `controls` and `chart`, and never `st`. It
    keeps the arguments of the last run, and must read `state.scene()` itself. Slow work goes last,
    through `work.with_progress`: all that follows it fades until the hand rests.
    """

    @wraps(part)
    def marked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        visit = state.visit()
        visit.live_part, visit.slots = partial(part, *args, **kwargs), {}
        visit.preview = Preview(visit.copy(), visit.live_part)
        try:
            _explaining(visit.live_part)
        finally:
            visit.live_part = None

    return marked


def columns(widths: Sequence[int], **options: Any) -> Sequence[Place]:
    """Streamlit's columns, for a live part."""
    return [nullcontext()] * len(widths) if state.dragging() else st.columns(widths, **options)


def place(**options: Any) -> Place:
    """Streamlit's container, for a live part."""
    return nullcontext() if state.dragging() else st.container(**options)


def sidebar() -> Place:
    """Streamlit's sidebar, for a live part."""
    return nullcontext() if state.dragging() else st.sidebar


def heading(title: str) -> None:
    if not state.in_lesson():
        st.subheader(title, anchor=False)


def tabbed(title: str, setting: str, folded: tuple[str, ...] = ()) -> str:
    """A heading with a row of tabs for a Choice setting; returns the chosen tab."""
    chosen = state.scene()[setting]
    if not state.in_lesson():
        with st.container(horizontal=True, vertical_alignment="center", key="heading"):
            st.subheader(title, anchor=False, width="content")
            controls.widget(
                setting,
                FIELDS[setting],
                chosen,
                lambda new: state.change({setting: new}),
                segmented=True,
                folded=folded,
                label_visibility="collapsed",
            )
    return chosen


def _explaining(part: Callable[[], None]) -> None:
    try:
        part()
    except InputError as error:
        text.problem(str(error))
