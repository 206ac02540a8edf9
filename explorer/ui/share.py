"""The Save and share menu of every page: a link, a scene file, a report, tables and a script."""

from typing import Any

import streamlit as st

from explorer.core.checks import InputError
from explorer.io import exports, links, scenes
from explorer.io.snippet import SCENE_FILE, needs_scene_file, snippet
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.scene.tails import scene_tails
from explorer.ui import callbacks, components, controls, state, text, work

_MENU = "share-menu"
_REFUSAL = "scene-file-refusal"


def menu(path: str) -> None:
    """`path` is the address of the page, on which the link opens."""
    if state.presenting():
        return
    panel = st.popover("Save and share", type="tertiary", key=_MENU, on_change="rerun")
    if not panel.open:
        return
    with panel, st.container(key="sharing"):
        # During a lesson, the visitor's own scene is the one that names the step.
        _link(state.visit().own.scene, path)
        if not state.in_lesson():
            _scene_file(state.scene())
        _results(state.scene())


def unfold() -> None:
    st.session_state[_MENU] = True


def _uploads(scene: Scene) -> list[tuple[str, Cloud]]:
    """The uploaded clouds with their roles. A pinned one or a second file is easily forgotten."""
    pinned = scene.pinned.cloud if scene.pinned and scene.pinned.cloud is not scene.cloud else None
    roles = {"the cloud": scene.cloud, "pinned": pinned, "the second file": scene.fresh}
    return [(role, cloud) for role, cloud in roles.items() if cloud and cloud.private]


def _link(scene: Scene, path: str) -> None:
    """It includes any uploaded data, so it is shown only with consent."""
    st.markdown("**Link to this view**")
    link = work.cached(links.encode, scene, include_uploaded=True)
    if link.held:
        st.info("This cloud is too large for a link. Send the scene file instead.")
        return
    # Consent is for these data alone: it is no setting, and another upload asks again.
    consent = "-".join(cloud.lineage for _, cloud in _uploads(scene))
    if consent and not st.toggle("Put my uploaded data in the link", key=f"consent-{consent}"):
        st.caption("Anyone who sees such a link can read all the data in the scene file.")
        return
    named = any(cloud.rows.label or cloud.rows.group for _, cloud in _uploads(scene))
    if named and st.toggle("Put the rows' names in too", key=f"names-{consent}"):
        link = work.cached(links.encode, scene, include_uploaded=True, include_labels=True)
        if link.held:
            st.info("With its names, this cloud is too large for a link.")
            return
    components.mount("link", "link", {"path": path, "query": link.query or links.DEFAULT_QUERY})


def _scene_file(scene: Scene) -> None:
    def opened(file: Any) -> None:
        st.session_state[_REFUSAL] = ""
        if file is not None:
            try:
                said = f"{file.name} replaced your scene."
                state.commit(scenes.loads(file.getvalue()), said=said)
            except InputError as error:
                st.session_state[_REFUSAL] = f"{file.name}: {error}"

    st.markdown("**Scene file**")
    controls.download("Save the scene", lambda: scenes.dumps(scene), SCENE_FILE, type="primary")
    if held := [f"{cloud.source} ({role})" for role, cloud in _uploads(scene)]:
        text.plain_caption([f"It holds your data from {', '.join(held)}."])
    chosen = callbacks.uploader("Open a scene file", "scene-file", opened)
    if chosen and (refusal := st.session_state.get(_REFUSAL)):
        text.problem(refusal)


def _results(scene: Scene) -> None:
    # A download is made on another thread, so each works on a summary of its own.
    def report() -> str:
        from explorer.io.report_html import report_html

        summary = Summary(scene)
        return report_html(summary, scene_tails(summary))

    st.markdown("**Results for the cloud**")
    with st.container(horizontal=True, gap="xsmall"):
        controls.download(
            "Report", report, "report.html", help="One HTML file, which opens offline"
        )
        controls.download("Python script", lambda: snippet(Summary(scene)), "scene.py")
    with st.container(horizontal=True, gap="xsmall"):
        controls.download("Points", lambda: exports.points_csv(Summary(scene)), "points.csv")
        controls.download(
            "Boundaries", lambda: exports.boundaries_csv(Summary(scene)), "boundaries.csv"
        )
        controls.download(
            "Curves", lambda: exports.curves_csv(scene_tails(Summary(scene))), "curves.csv"
        )
    beside = " The script reads the scene file beside it." if needs_scene_file(scene) else ""
    st.caption(f"The three tables are CSV. Each figure has its own SVG and PNG buttons.{beside}")
