"""The inspector: one view at a time of the shared cloud's FullCP region."""

import streamlit as st

from explorer.core.checks import InputError
from explorer.core.fullcp import Region
from explorer.scene.model import Scene
from explorer.scene.settings import narrowed
from explorer.ui import controls, page, state, text, work
from explorer.ui.board import board
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.fullcp import certificate, examples, gallery, gap, gap_map, ray, study, votes
from explorer.ui.fullcp.stage import (
    InspectorStage,
    frame,
    inspected_power,
    inspected_region,
    region_alone,
)

_STAGES = {
    "gap": gap.stage,
    "votes": votes.stage,
    "ray": ray.stage,
    "certificate": certificate.stage,
    "map": gap_map.stage,
    "without_star": votes.without_star,
}
_WITHOUT_BOARD = {"gallery": gallery.show, "examples": examples.show, "study": study.show}
_FOLDED = ("certificate", "examples", "study")
_HANDLES = {"votes": votes.handle, "ray": ray.handle}
_LOWEST_POWER = 0.25
# Past this, only the region follows a moving hand.
_MOST_LIVE = 2_000


def view() -> None:
    chosen = page.tabbed("Is the FullCP region convex?", "inspector.view", _FOLDED)
    if chosen in _WITHOUT_BOARD:
        _WITHOUT_BOARD[chosen]()
        return
    with st.sidebar:
        cloud_controls()
        controls.setting("epsilon")
        _power_control()
    _pictures(chosen)
    if chosen == "votes":
        with st.sidebar:
            votes.probe_controls()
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


def _power_note(power: float) -> None:
    if power < 2:
        score = "strictly proper"
    elif power == 2:
        score = "proper, not strictly"
    else:
        score = "not proper"
    shape = "is star-shaped" if power >= 1 else "need not be star-shaped"
    text.caption(f"At this power the score is **{score}**, and the region {shape}.")


def _stage(chosen: str, scene: Scene, region: Region) -> InspectorStage:
    try:
        if len(region.points) > _MOST_LIVE:
            work.wait_for_rest()
        return _STAGES[chosen](scene, region)
    except work.TooSlow:
        return region_alone(region)
    except InputError as error:
        # The board must stay, or the cloud could not be mended.
        return InspectorStage(str(error))


@page.live
def _pictures(chosen: str) -> None:
    scene = state.scene()
    region = inspected_region(scene)
    chosen = chosen if region.power >= 1 or chosen == "votes" else "without_star"
    handle = _HANDLES[chosen](scene, region) if chosen in _HANDLES else None
    if not controls.are_hidden() or "power" in controls.kept():
        with page.sidebar():
            _power_note(region.power)
    sentence = page.place()
    left, right = page.columns([1, 1], gap="medium")
    with right:
        stage = _stage(chosen, scene, region)
    with sentence:
        text.lead(stage.sentence)
    with left:
        home = frame(scene, region)
        board(
            "inspector",
            stage.layers,
            height=540,
            handles=[handle] if handle else [],
            home=home,
            focus=stage.focus,
            showlegend=False,
        )
    with right:
        stage.panel()
