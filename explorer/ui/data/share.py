"""The Save and share page: a link, a scene file, figures, tables, a report and a script."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.core.quantity import counted
from explorer.figures.cloud import cloud_figure
from explorer.figures.tails import tail_figure
from explorer.io import exports, links, scenes
from explorer.io.snippet import SCENE_FILE, needs_scene_file, snippet
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails, scene_tails
from explorer.ui import components, navigation, overlays, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.data.notices import plain_caption

_PAGES = {name: title for group in navigation.PAGES.values() for name, title in group.items()}


def view() -> None:
    scene, summary = state.scene(), overlays.summary()
    page.heading("Save and share")
    whole = work.cached(links.encode, scene, include_uploaded=True)
    text.lead(
        f"A {'' if whole.held else 'link or a '}scene file reopens this cloud of "
        f"{counted(summary.count, 'point')} and every setting, with the same numbers."
    )
    left, right = st.columns(2, gap="large")
    with left:
        chart("cloud", cloud_figure(summary), height=380)
    with right:
        tails = work.with_progress("Simulating samples", scene_tails, summary)
        chart("tails", tail_figure(tails, scene["tail_scale"] == "log"), height=380)
    link, file, results = st.columns(3, gap="medium", border=True)
    with link:
        _link(scene, whole)
    with file:
        _scene_file(scene)
    with results:
        _results(scene, tails)
    panel = st.expander("Python that reproduces this scene", key="snippet", on_change="rerun")
    if panel.open:
        with panel:
            _snippet(summary)


def _uploads(scene: Scene) -> list[tuple[str, Cloud]]:
    """The uploaded clouds with their roles. A pinned one or a second file is easily forgotten."""
    pinned = scene.pinned.cloud if scene.pinned and scene.pinned.cloud is not scene.cloud else None
    roles = {"the cloud": scene.cloud, "pinned": pinned, "the second file": scene.fresh}
    return [(role, cloud) for role, cloud in roles.items() if cloud and cloud.private]


def _link(scene: Scene, link: links.Link) -> None:
    """`link` includes any uploaded data, so it is shown only with consent."""
    st.markdown("**Link**")
    if link.held:
        st.info("This cloud is too large for a link. Send the scene file instead.")
        return
    target = st.selectbox("Opens on", list(_PAGES), format_func=_PAGES.__getitem__)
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
    path = "" if target == navigation.HOME else target
    components.mount("link", "link", {"path": path, "query": link.query or links.DEFAULT_QUERY})
    st.caption("It opens with that page's zoom, wherever the app runs at this address.")


def _scene_file(scene: Scene) -> None:
    def opened() -> None:
        with state.reporting():
            if (file := st.session_state["scene-file"]) is not None:
                state.commit(
                    scenes.loads(file.getvalue()), said=f"{file.name} replaced your scene."
                )

    st.markdown("**Scene file**")
    _download("Save the scene", lambda: scenes.dumps(scene), SCENE_FILE, type="primary")
    if held := [f"{cloud.source} ({role})" for role, cloud in _uploads(scene)]:
        plain_caption([f"It holds your data from {', '.join(held)}."])
    st.file_uploader("Open a scene file", key="scene-file", on_change=opened)


def _results(scene: Scene, tails: Tails) -> None:
    # A download is made on another thread, so each works on a summary of its own.
    def report() -> str:
        from explorer.io.report_html import report_html

        return report_html(Summary(scene), tails)

    st.markdown("**Results**")
    _download("Report (HTML, opens offline)", report, "report.html")
    with st.container(horizontal=True, gap="xsmall"):
        _download("Points", lambda: exports.points_csv(Summary(scene)), "points.csv")
        _download("Boundaries", lambda: exports.boundaries_csv(Summary(scene)), "boundaries.csv")
        _download("Curves", lambda: exports.curves_csv(tails), "curves.csv")
    st.caption("The three tables are CSV. For SVG or PNG, point at a figure and use its buttons.")


def _snippet(summary: Summary) -> None:
    code = snippet(summary)
    if needs_scene_file(summary.scene):
        st.caption("The cloud is too large to list, so the script reads the scene file.")
    st.code(code, height=360)
    _download("Save the script", lambda: code, "scene.py")


def _download(label: str, make: Callable[[], str | bytes], name: str, **options: Any) -> None:
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **options)
