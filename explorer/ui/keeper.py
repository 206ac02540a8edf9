"""Keeping the scene in the address bar and the browser tab, for reloads and restarts."""

from dataclasses import replace
from itertools import pairwise

import streamlit as st

from explorer.core.checks import InputError, quoted
from explorer.io import links
from explorer.io.packing import pack_floats
from explorer.paths import ASSETS
from explorer.scene.cloud import digest_of
from explorer.scene.history import Step
from explorer.scene.model import Scene
from explorer.ui import components, inbox, memory, state, work

_SCRIPTS = sorted(path.name for path in (ASSETS / "js").glob("*.js"))
_MOST_NAMED = 3
_KEPT_REPLACEMENTS = 3
_OPENED_OVER = "This link replaced the points that were in this tab."
_DAMAGED = "The browser tab's copy of the scene is damaged."

# The launcher puts its FILE here, for visitors who arrive without a link.
opening_scene: Scene | None = None


def start() -> None:
    """Give a new visitor the scene of their link, or raise NoRoomError."""
    visit = state.visit()
    if visit.started:
        return
    query = st.query_params.to_dict()
    entries = links.own_entries(query)
    if ignored := links.ignored_keys(query):
        names = ", ".join(map(quoted, ignored[:_MOST_NAMED]))
        more = " and more" if len(ignored) > _MOST_NAMED else ""
        visit.remark = f"The link also has {names}{more}, which is no setting and was ignored."
    with state.reporting():
        if "held" in entries:
            visit.awaiting_tab = True
        elif entries:
            visit.own.scene = links.decode(entries)
        elif opening_scene is not None:
            visit.own.scene = opening_scene
    try:
        memory.BUDGET.admit_cloud(len(visit.own.scene.points))
    except memory.NoRoomError:
        visit.own = state.Workspace()
        raise
    visit.started = True


def take_edits() -> None:
    """Read in every run, as a callback is lost when its run is overtaken."""
    if message := st.session_state.get("queue", {}).get("edits"):
        with state.reporting():
            inbox.receive(message)


def keep(page: str) -> None:
    visit = state.visit()
    visit.shown = visit.outline
    link = work.cached(links.encode, visit.own.scene)
    points = work.cached(pack_floats, visit.scene.points)
    digest = digest_of(visit.scene.points)
    name = visit.workspace.name
    answer = {"acknowledged": visit.acknowledged, "workspace": name, "digest": digest}
    # An empty query would reopen the launcher's file in place of the default scene.
    query = link.query or (links.DEFAULT_QUERY if opening_scene else "")
    small = {"query": query, "page": page, "restored": visit.restored, "asked": visit.awaiting_tab}
    small["lineage"] = visit.scene.cloud.lineage
    small["scripts"] = _SCRIPTS
    small["announced"] = visit.own.history.announced(visit.own.scene) is not None
    large = {"held": link.held, "points": points, "digest": digest}
    with st.container(key="keeper"):
        # Apart from the settings, the bulk rarely changes, and Streamlit then does not resend it.
        components.mount("stash", "stash", {"visit": visit.id, **large})
        components.mount("earlier", "earlier", {"visit": visit.id, "scenes": _earlier(visit.own)})
        components.mount("queue", "queue", {"visit": visit.id, **answer})
        components.mount("keeper", "address", {"visit": visit.id, **small}, restore=_restore)


def _earlier(own: state.Workspace) -> list[dict[str, str]]:
    steps = own.history.replacements[-_KEPT_REPLACEMENTS:]
    return [work.cached(_replaced_scene, step) for step in steps]


def _replaced_scene(step: Step) -> dict[str, str]:
    link = links.encode(step.before)
    return {"query": link.query, "held": link.held, "said": step.said}


def _restore(message: object) -> None:
    """Take the tab's scene, the work that it had replaced, or both."""
    visit = state.visit()
    if visit.restored:
        return
    visit.restored, visit.awaiting_tab = True, False
    if not isinstance(message, dict):
        raise InputError(_DAMAGED)
    if former := state.VISITS.get(str(message.get("former"))):
        # Files are too large for the tab, so they come from the visit before the reload.
        visit.shelves = {key: replace(shelf) for key, shelf in former.shelves.items()}
    own = visit.own
    with state.reporting():
        if "query" in message:
            own.scene, visit.problem = _decoded(message), ""
    earlier = message.get("earlier", [])
    if not isinstance(earlier, list):
        raise InputError(_DAMAGED)
    earlier = earlier[-_KEPT_REPLACEMENTS:]
    for copy, pair in zip(earlier, pairwise([*map(_decoded, earlier), own.scene]), strict=True):
        own.history.record(*pair, said=str(copy.get("said", _OPENED_OVER)))
    if not message.get("announced"):
        own.history.seen = own.history.announced(own.scene)


def _decoded(copy: object) -> Scene:
    match copy:
        case {"query": str(query), "held": str(held)}:
            return links.decode(query, held)
    raise InputError(_DAMAGED)
