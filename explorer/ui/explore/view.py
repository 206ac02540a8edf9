"""The board on the left, the tail of the risk on the right, and the numbers under both."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core.quantity import counted
from explorer.core.trials.tail import simulated_tail
from explorer.figures.cloud import overlay_layers
from explorer.figures.framing import home_box
from explorer.figures.layout import Figure
from explorer.figures.tails import tail_figure
from explorer.scene.settings.common import OVERLAYS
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
    sentence = st.container()
    # The switches stay outside the live part, which is rebuilt at every step of a drag.
    left, right = _halves()
    with left:
        controls.setting("overlays", label_visibility="collapsed")
    if right is not None:
        with right, st.container(horizontal=True, vertical_alignment="center"):
            controls.setting("tail_of", label_visibility="collapsed", format_func=_risk_of)
            controls.setting("tail_scale", label_visibility="collapsed")
    _pictures(sentence)
    show_notices()
    point_table()


def _halves() -> tuple[DeltaGenerator, DeltaGenerator | None]:
    if not state.scene()["tails"]:
        return st.container(), None
    left, right = st.columns([11, 9], gap="medium")
    return left, right


@page.live
def _pictures(sentence: DeltaGenerator) -> None:
    # Computing all before showing any lets the browser take a drag's answer in one update.
    scene, summary = state.scene(), overlays.summary()
    shown, key, box = scene["overlays"], scene["tail_of"], home_box(scene)
    layers, rows = overlay_layers(summary, shown, box), overlays.overlay_rows(summary, shown)
    tails = compare_tails(summary, key) if key in shown else None
    request = tails and simulation_request(summary, key)
    panel = _tail_panel(tails) if tails and scene["tails"] and not request else None
    read = sentences.reading if scene["tails"] else sentences.true_risk

    with sentence:
        text.lead(read(tails) if tails else f"A cloud of {counted(summary.count, 'point')}.")
    left, right = _halves()
    with left:
        board(
            "explore", layers, height=500 if state.in_lesson() else 418, home=box, showlegend=False
        )
    if rows and not state.in_lesson():
        text.table(overlays.HEADER, rows)
    if right is None:
        return
    if request:
        # Under the table, so that the chart keeps its place in the page.
        simulated = work.with_progress("Simulating samples", simulated_tail, *request)
        panel = _tail_panel(compare_tails(summary, key, simulated))
    with right:
        if panel is None:
            st.caption("Switch this overlay on to see the tail of its risk.")
        else:
            chart("tails", panel[0], height=375)
            st.markdown(panel[1])


def _risk_of(key: str) -> str:
    return f"Risk of: {OVERLAYS[key]}"


def _tail_panel(tails: Tails) -> tuple[Figure, str]:
    return tail_figure(tails, state.scene()["tail_scale"] == "log"), sentences.verdict(tails)
