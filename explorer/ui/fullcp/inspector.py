"""The inspector: one view at a time of the shared cloud's FullCP region."""

import streamlit as st

from explorer.core.checks import InputError
from explorer.scene.settings import narrowed
from explorer.ui import controls, page, state, text
from explorer.ui.board import board
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.fullcp import certificate, examples, gap, gap_map, ray, votes
from explorer.ui.fullcp.stage import InspectorStage, frame, inspected_power, inspected_region

_STAGES = {
    "gap": gap.stage,
    "votes": votes.stage,
    "ray": ray.stage,
    "certificate": certificate.stage,
    "map": gap_map.stage,
}
_LOWEST_POWER = 0.25


def view() -> None:
    chosen = page.tabbed("Is the FullCP region convex?", "inspector.view")
    if chosen == "examples":
        examples.show()
        return
    with st.sidebar:
        cloud_controls()
        controls.setting("epsilon")
        _power_control()
        if chosen == "votes":
            votes.probe_controls()
    _pictures(chosen)
    if state.scene()["whiten"]:
        text.caption(
            "This page studies FullCP on the cloud's own axes, with every point voting. The other "
            "pages whiten it first."
        )


def _power_control() -> None:
    """The shared power, on a slider that goes on below 1 for this page alone."""
    power = inspected_power(state.scene())
    if not controls.is_shown("power"):
        return

    def change(new: float) -> None:
        state.change({"inspector.low_power": min(new, 1)} | ({"power": new} if new >= 1 else {}))

    controls.widget(
        "inspector.power", narrowed("power", low=min(_LOWEST_POWER, power)), power, change
    )
    score = (
        "strictly proper" if power < 2 else "proper, not strictly" if power == 2 else "not proper"
    )
    shape = "is star-shaped" if power >= 1 else "need not be star-shaped"
    text.caption(f"At this power the score is **{score}**, and the region {shape}.")


@page.live
def _pictures(chosen: str) -> None:
    scene = state.scene()
    region = inspected_region(scene)
    sentence = page.place()
    left, right = page.columns([1, 1], gap="medium")
    with right:
        try:
            stage = (_STAGES[chosen] if region.power >= 1 else votes.stage)(scene, region)
        except InputError as error:
            # The board must stay, or the cloud could not be mended.
            stage = InspectorStage(str(error))
    with sentence:
        text.lead(stage.sentence)
    with left:
        home = frame(scene, region)
        board(
            "inspector",
            stage.layers,
            height=540,
            handles=stage.handles,
            home=home,
            focus=stage.focus,
            showlegend=False,
        )
    with right:
        stage.panel()
