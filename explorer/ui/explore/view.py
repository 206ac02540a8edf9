"""The board on the left, the tail of the risk on the right, and the numbers under both."""

import streamlit as st

from explorer.core.quantity import counted
from explorer.core.trials.tail import simulated_tail
from explorer.figures.cloud import overlay_layers
from explorer.figures.framing import home_box
from explorer.figures.tails import tail_figure
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails, compare_tails, simulation_request
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.board import board
from explorer.ui.chart import chart
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.data.notices import show_notices
from explorer.ui.explore import sentences
from explorer.ui.explore.point_table import point_table


def view() -> None:
    with st.sidebar:
        cloud_controls()
        overlays.overlay_controls("tails")
    _pictures()
    show_notices()
    point_table()


@page.live
def _pictures() -> None:
    scene, summary = state.scene(), overlays.summary()
    shown, key = scene["overlays"], scene["tail_of"]
    tails = compare_tails(summary, key) if key in shown else None
    sentence = sentences.reading if scene["tails"] else sentences.true_risk
    text.lead(sentence(tails) if tails else f"A cloud of {counted(summary.count, 'point')}.")
    left, right = st.columns([11, 9], gap="medium") if scene["tails"] else (st.container(), None)
    with left:
        controls.setting("overlays", label_visibility="collapsed")
        box = home_box(scene)
        layers = overlay_layers(summary, shown, box)
        board(
            "explore", layers, height=500 if state.in_lesson() else 420, home=box, showlegend=False
        )
    if not state.in_lesson():
        overlays.overlay_table(summary, shown)
    if right is None:
        return
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.setting("tail_of", label_visibility="collapsed", format_func=_risk_of)
            controls.setting("tail_scale", label_visibility="collapsed")
        if tails is None:
            st.caption("Switch this overlay on to see the tail of its risk.")
        else:
            _tail_panel(summary, tails)


def _risk_of(key: str) -> str:
    return f"Risk of: {OVERLAYS[key]}"


def _tail_panel(summary: Summary, tails: Tails) -> None:
    key = tails.overlay.key
    picture, words = st.container(), st.container(key="verdict")
    if request := simulation_request(summary, key):
        simulated = work.with_progress("Simulating samples", simulated_tail, *request)
        tails = compare_tails(summary, key, simulated)
    with picture:
        chart("tails", tail_figure(tails, summary.scene["tail_scale"] == "log"), height=375)
    words.markdown(sentences.verdict(tails))
