"""Play: points arrive one at a time, or a setting sweeps."""

import streamlit as st

from explorer.core.rules import RULES, Rule
from explorer.core.types import Progress
from explorer.figures.palette import FULLCP, OVERLAY_STYLES, VIOLATION
from explorer.figures.playback import Film, arrival_film, sweep_film
from explorer.scene.fitting import own_settings
from explorer.scene.model import Scene
from explorer.scene.playback import arrivals, sweep
from explorer.ui import components, controls, state, text, work
from explorer.ui.cloud_controls import cloud_controls

_SWEEP_WORDS = {
    "epsilon": "As the miss rate ε grows, the {} shrinks towards its centre, one vote at a time.",
    "power": "The power reshapes the {}, while its promise on the mean risk stays the same.",
}


def show() -> None:
    with st.sidebar:
        changing, key = controls.setting("play.view"), "fullcp"
        if changing == "points":
            key = state.scene()["play.region"]
            controls.setting("play.length")
        cloud_controls(sized=changing != "points")
        for name in _settings(RULES[key]):
            if name != changing:
                controls.setting(name)
    if changing == "points":
        region, miss = text.tint(RULES[key].noun, OVERLAY_STYLES[key]), text.tint("miss", VIOLATION)
        text.lead(f"Each new point tests the {region}: the risk is the chance of a {miss}.")
    else:
        text.lead(_SWEEP_WORDS[changing].format(text.tint(RULES[key].noun, FULLCP)))
    film, assumption = work.with_progress("Computing the frames", _film, state.scene())
    pictures = [components.painting(figure, 250) for figure in film.figures]
    pictures[0]["height"] = 500
    data = {"pictures": pictures, "frames": film.frames}
    components.mount("player", "chart-player", data)
    promise = "limit" if RULES[key].has_boundary else "bound on the mean"
    st.caption(f"The {promise} holds {assumption}, at each position taken alone.")


def _settings(rule: Rule) -> list[str]:
    """Those that move the rule's region or its promise."""
    matters = {
        "confidence": rule.has_boundary,
        "epsilon": rule.takes_epsilon,
        "power": "power" in rule.options,
    }
    return [name for name in matters if matters[name]] + own_settings(rule.name)


def _film(scene: Scene, progress: Progress) -> tuple[Film, str]:
    changing = scene["play.view"]
    if changing == "points":
        moments = arrivals(scene, scene["play.region"], scene["play.length"], progress)
        film = arrival_film(moments)
    else:
        moments = sweep(scene, changing, progress)
        film = sweep_film(moments, "ε" if changing == "epsilon" else "Power")
    return film, moments[-1].guarantee.assumption
