"""One region in focus: on the board, in a sentence, and by the tail of its risk."""

import streamlit as st

from explorer.core.rules import RULES
from explorer.figures.cloud import box_with_fit, overlay_layers
from explorer.figures.demonstration import throw_layers, with_samples
from explorer.figures.framing import has_equal_axes, home_box
from explorer.figures.layout import banner
from explorer.figures.palette import OVERLAY_STYLES
from explorer.figures.tails import ratio_figure, tail_figure
from explorer.scene.demonstration import throws
from explorer.scene.settings import FIELDS
from explorer.scene.summary import Overlay, Summary
from explorer.scene.tails import compare_tails
from explorer.ui import controls, lesson_state, navigation, overlays, page, state, text, tightening
from explorer.ui.board import board
from explorer.ui.chart import chart
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.data.notices import show_notices
from explorer.ui.explore import demonstration, play, sentences
from explorer.ui.explore.point_table import point_table

_WELCOME = (
    "**What can a small sample promise about the next point?** "
    "Draw a region around it, as conformal prediction does, and see how often it misses."
)


def view() -> None:
    playing = state.scene()["explore.view"] == "play"
    if not controls.are_hidden():
        _welcome()
    _heading(playing)
    if playing:
        play.show()
        return
    with st.sidebar:
        cloud_controls()
        overlays.overlay_controls("overlays", "tails")
    _pictures()
    show_notices()
    point_table()


def _welcome() -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        text.paragraph(_WELCOME)
        if st.button("Start the first lesson", type="primary"):
            lesson_state.go("")
            st.switch_page(navigation.page("lessons"))


def _heading(playing: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        if not playing or state.scene()["play.view"] == "points":
            _focus_control()
        if controls.is_shown(name := "explore.view", FIELDS[name].label):
            chosen = state.scene()[name]
            controls.widget(name, FIELDS[name], chosen, _switch, label_visibility="collapsed")


def _focus_setting() -> str:
    return "play.region" if state.scene()["explore.view"] == "play" else "tail_of"


def _focus_control() -> None:
    name = _focus_setting()
    if not controls.is_shown(name, FIELDS[name].label):
        return
    controls.widget(
        name,
        FIELDS[name],
        state.scene()[name],
        # A quick hand may have switched between Board and Play since this was drawn.
        lambda key: state.change({name: key, _focus_setting(): key}),
        segmented=True,
        label_visibility="collapsed",
        format_func=_short_name,
        colours={key: style.colour for key, style in OVERLAY_STYLES.items()},
    )


def _short_name(key: str) -> str:
    noun = RULES[key].noun
    return noun[0].upper() + noun[1:]


def _switch(view: str) -> None:
    """The region in focus stays the same."""
    into, out_of = ("play.region", "tail_of") if view == "play" else ("tail_of", "play.region")
    state.change({"explore.view": view, into: state.scene()[out_of]})


@page.live
def _pictures() -> None:
    scene, summary = state.scene(), overlays.summary()
    focus = summary.overlay(scene["tail_of"])
    read = sentences.reading if scene["tails"] else sentences.true_risk
    words = page.place()
    left, *right = page.columns([11, 9] if scene["tails"] else [1], gap="medium")
    with left:
        _board(summary, focus)
    # The sentence may wait for an exact law, and the board must not wait with it.
    with words:
        text.lead(read(compare_tails(focus)))
    if right:
        with right[0]:
            _tail(focus)
    if controls.setting("explore.table") and not state.in_lesson():
        overlays.overlay_table(summary, dict.fromkeys([*scene["overlays"], focus.key]))


def _board(summary: Summary, focus: Overlay) -> None:
    scene, thrown = summary.scene, throws(focus)
    shown, box = [focus, *map(summary.overlay, scene["overlays"])], home_box(scene)
    # Where the axes differ much in scale, a round region would flatten the cloud.
    alike = has_equal_axes(scene["axes"], box)
    for each in shown:
        box = box_with_fit(each.fit, box, dwarfing=alike)
    layers = overlay_layers(summary, scene["overlays"], box, focus.key)
    layers += throw_layers(thrown) if thrown else []
    odd = next((each for each in shown if each.fit.note), None) if summary.count else None
    notes = [banner(odd.fit.note.replace("The region", f"The {odd.rule.noun}"))] if odd else []
    front = summary.front_among(each.key for each in shown)
    subject = f"{focus.key} {scene['calibrated.shape']}"
    board(
        "explore",
        layers,
        height=470,
        home=box,
        front=front,
        subject=subject,
        showlegend=False,
        annotations=notes,
    )
    demonstration.throwing(focus, thrown)
    if odd and (epsilon := _level_with_a_region(odd)):
        controls.button(f"Show the {odd.rule.noun} with ε = {epsilon:g}", {"epsilon": epsilon})


def _level_with_a_region(overlay: Overlay) -> float | None:
    """The least ε on the slider that rejects something, where the present one rejects nothing."""
    case = overlay.case
    if case.k or case.counted < 2:
        return None
    for epsilon in (step / 100 for step in range(1, 100)):
        if case.rule.at_level(case.n, epsilon, case.confidence).fixed_size:
            return epsilon
    return None


def _tail(focus: Overlay) -> None:
    scale = focus.scene["tail_scale"]
    with page.place(horizontal=True, vertical_alignment="center", key="tail-heading"):
        text.paragraph(sentences.question(focus.case), name="tail-title")
        controls.setting("tail_scale", label_visibility="collapsed")
    tails, risks = tightening.tails_so_far(focus), demonstration.sampled_risks(focus)
    figure = ratio_figure(tails) if scale == "ratio" else tail_figure(tails, scale == "log")
    if risks is not None and scale != "ratio":
        figure = with_samples(figure, risks)
    chart("tails", figure, height=375)
    text.paragraph(sentences.verdict(tails), name="verdict")
    if focus.scene.cloud.source and focus.case.reference:
        controls.setting("explore.if_independent")
    demonstration.sampling(focus, risks)
    tightening.keep_tightening(focus)
