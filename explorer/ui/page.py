"""What every page script calls."""

import runpy
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st

from explorer.core.checks import InputError
from explorer.scene.settings import FIELDS
from explorer.ui import controls, navigation, state, text

Arguments = ParamSpec("Arguments")


def run(view: Callable[[], None]) -> None:
    visit = state.visit()
    if not visit.navigating:
        # On a cold server, a deep link runs the page's script and skips app.py.
        navigation.run()
        return
    visit.navigating = False
    _explaining(view)
    _refresh_if_changed()


def embed(name: str) -> None:
    """Show another page inside this one."""
    state.visit().navigating = True
    runpy.run_path(str(navigation.script(name)))


def live(part: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Mark the board and what follows it. During a drag, only this part of the page runs.

    It keeps the arguments of the last full run, so it must read `state.scene()` itself.
    """

    @st.fragment
    @wraps(part)
    def fragment(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        _refresh_if_changed()
        _explaining(lambda: part(*args, **kwargs))

    return fragment


def heading(title: str) -> None:
    if not state.in_lesson():
        st.subheader(title, anchor=False)


def tabbed(title: str, setting: str) -> str:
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
                label_visibility="collapsed",
            )
    return chosen


def _explaining(part: Callable[[], None]) -> None:
    try:
        part()
    except InputError as error:
        text.problem(str(error))


def _refresh_if_changed() -> None:
    """Bring the address bar, the tab's copy and the sidebar up to date once the hand lets go."""
    visit = state.visit()
    if not visit.dragging and visit.shown != visit.outline:
        st.rerun()
