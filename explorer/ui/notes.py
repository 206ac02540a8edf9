"""What every page says about the visitor's work: what was replaced, and what a link lacks."""

from functools import partial

import streamlit as st

from explorer.io import links
from explorer.scene.history import Step
from explorer.ui import controls, state, text, work

_LEFT_OUT = {
    "uploaded": "Uploaded data stay out of the address, so nobody else can open it.",
    "too large": "These points are too many for an address, so nobody else can open it.",
}


def announce() -> None:
    """Floats over the page, so that nothing moves under the hand."""
    visit = state.visit()
    step = visit.workspace.history.announced(visit.scene)
    with st.container(key="notes"):
        if step:
            with st.container(key="replaced", horizontal=True, vertical_alignment="center"):
                text.note(step.said)
                controls.button("Undo that", partial(_take_back, step), key="take-back")
                controls.button("OK", partial(_accept, step), key="accept", type="tertiary")
        if visit.remark:
            with st.container(key="remark", horizontal=True, vertical_alignment="center"):
                text.note(visit.remark)
                controls.button("OK", _forget_remark, key="forget-remark", type="tertiary")


def address_warning() -> None:
    """People copy the address bar, and only their own tab can complete it."""
    if reason := work.cached(links.encode, state.visit().own.scene).reason:
        advice = f"{_LEFT_OUT[reason]} Send a scene file from Save and share."
        st.caption("The link leaves out your points", help=advice, width="content")


def _take_back(step: Step) -> None:
    workspace = state.visit().workspace
    workspace.scene = workspace.history.undo_through(step, workspace.scene)


def _accept(step: Step) -> None:
    state.visit().workspace.history.seen = step


def _forget_remark() -> None:
    state.visit().remark = ""
