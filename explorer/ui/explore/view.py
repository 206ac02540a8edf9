"""The board on the left, the tail of the risk on the right, and the numbers under both."""

import streamlit as st

from explorer.core.quantity import counted
from explorer.figures.cloud import overlay_layers
from explorer.figures.framing import home_box
from explorer.figures.tails import tail_figure
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.tails import compare_tails
from explorer.ui import controls, overlays, page, state, text, tightening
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
    shown, key, box = scene["overlays"], scene["tail_of"], home_box(scene)
    tails = compare_tails(summary.overlay(key)) if key in shown else None
    read = sentences.reading if scene["tails"] else sentences.true_risk
    text.lead(read(tails) if tails else f"A cloud of {counted(summary.count, 'point')}.")
    left, *right = page.columns([11, 9] if scene["tails"] else [1], gap="medium")
    with left:
        controls.setting("overlays", label_visibility="collapsed")
        layers, height = (
            overlay_layers(summary, shown, box, key if tails else None),
            500 if state.in_lesson() else 418,
        )
        board("explore", layers, height=height, home=box, showlegend=False)
    if right:
        with right[0], page.place(horizontal=True, vertical_alignment="center"):
            controls.setting("tail_of", label_visibility="collapsed", format_func=_risk_of)
            controls.setting("tail_scale", label_visibility="collapsed")
    if not state.in_lesson():
        overlays.overlay_table(summary, shown)
    if not right:
        return
    # Under the table, so that the chart keeps its place in the page.
    tails = tails and tightening.tails_so_far(summary.overlay(key))
    with right[0]:
        if tails is None:
            text.caption("Switch this overlay on to see the tail of its risk.")
        else:
            chart("tails", tail_figure(tails, scene["tail_scale"] == "log"), height=375)
            text.paragraph(sentences.verdict(tails))
            tightening.keep_tightening(summary.overlay(key))


def _risk_of(key: str) -> str:
    return f"Risk of: {OVERLAYS[key]}"
