"""Keeping the scene in the address bar and the browser tab, for reloads and restarts."""

import streamlit as st

from explorer.core.checks import InputError
from explorer.io import links, scenes
from explorer.scene.model import Scene
from explorer.ui import components, state, work

# The launcher puts its FILE here, for visitors who arrive without a link.
opening_scene: Scene | None = None


def start() -> None:
    """Give a new visitor the scene of their link."""
    visit = state.visit()
    if visit.started:
        return
    entries = st.query_params.to_dict()
    with state.reporting():
        if "held" in entries:
            visit.awaiting_tab = True
        elif entries:
            visit.own.scene = links.decode(entries)
        elif opening_scene is not None:
            visit.own.scene = opening_scene
    visit.started = True


def keep(page: str) -> None:
    visit = state.visit()
    visit.shown = visit.outline
    link = work.cached(links.encode, visit.own.scene)
    points = work.cached(scenes.pack_points, visit.scene.points)
    # An empty query would reopen the launcher's file in place of the default scene.
    query = link.query or ("v=1" if opening_scene else "")
    small = {"query": query, "page": page, "restored": visit.restored, "asked": visit.awaiting_tab}
    large = {"held": link.held, "points": points, "acknowledged": visit.acknowledged}
    with st.container(key="keeper"):
        # Apart from the settings, the bulk rarely changes, and Streamlit then does not resend it.
        components.mount("stash", "stash", {"visit": visit.id, **large})
        components.mount("keeper", "address", {"visit": visit.id, **small}, restore=_restore)


def _restore(message: object) -> None:
    visit = state.visit()
    if visit.restored:
        return
    visit.restored, visit.awaiting_tab = True, False
    match message:
        case {"query": str(query), "held": str(held)}:
            visit.own.scene, visit.problem = links.decode(query, held), ""
        case _:
            raise InputError("The browser tab's copy of the scene is damaged.")
