"""The list of pages, and what surrounds each of them."""

from functools import partial
from pathlib import Path

import streamlit as st

from explorer.core.checks import check_choice
from explorer.io.migration import MOVED_PAGES
from explorer.paths import APP_ROOT, ASSETS
from explorer.ui import (
    internals,
    keeper,
    lesson_state,
    notes,
    presenter,
    share,
    state,
    text,
    work,
)
from explorer.ui.memory import NoRoomError

HOME = "explore"
# Group, then file name (which is also the address) and title.
PAGES = {
    "": {HOME: "Explore"},
    "Learn": {"lessons": "Lessons", "glossary": "Glossary"},
    "Decide": {"data": "Your data", "what_if": "What if", "certificates": "Certificates"},
    "Investigate": {
        "risk_laws": "Risk laws",
        "rules": "Boundary rules",
        "inspector": "Nonconvexity inspector",
    },
    "Labs": {
        "calibration": "Calibrated forecaster",
        "dantzig": "Dantzig selector",
        "algorithm_design": "Algorithm design",
        "vc_entropy": "VC entropy",
    },
}


def script(name: str) -> Path:
    return APP_ROOT / "pages" / f"{name}.py"


def title(name: str) -> str:
    titles = {name: title for group in PAGES.values() for name, title in group.items()}
    return titles[check_choice(name, "page", titles)]


def page(name: str) -> st.Page:
    """A page, for `st.page_link` and `st.switch_page`."""
    address = "home" if name == HOME else name
    # No icon: Streamlit would fetch a Material one from Google to use as the tab's icon.
    return st.Page(script(name), title=title(name), url_path=address, default=name == HOME)


def run() -> None:
    internals.resend_expiring_messages()
    groups = {label: [page(name) for name in group] for label, group in PAGES.items()}
    # The home page lives at the root, and people also type its name.
    groups[""].append(st.Page(script(HOME), title=title(HOME), visibility="hidden"))
    groups[""] += [
        st.Page(partial(_follow, old), title=old, url_path=old, visibility="hidden")
        for old in MOVED_PAGES
    ]
    current = st.navigation(groups, position="top")
    st.set_page_config(f"{current.title} · Boundary Explorer", ASSETS / "icon.svg", layout="wide")
    st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg")
    with state.visit().running:
        _show(current)


def _follow(old: str) -> None:
    """Open the view that took the place of a former page."""
    name, settings = MOVED_PAGES[old]
    state.change_own(settings)
    if old == "export":
        share.unfold()
    st.switch_page(page(name))


def _show(current: st.Page) -> None:
    try:
        keeper.start()
    except NoRoomError as error:
        # The address keeps the link, so that a reload can open it later.
        st.warning(f"{error} This link is kept: reload the page to try it again.")
        return
    visit = state.visit()
    visit.offered, visit.preview = {}, None
    state.admit(visit)
    keeper.take_edits()
    if current.url_path != visit.page:
        visit.page = current.url_path
        visit.own.history.turn_page()
    if current.url_path == "lessons" and not visit.awaiting_tab:
        with state.reporting():
            lesson_state.enter()
    else:
        visit.lesson = None
    st.html(ASSETS / "style.css")
    st.html(ASSETS / "controls.css")
    keeper.keep(current.url_path)
    with st.container(key="problem"):
        if state.presenting():
            st.html(ASSETS / "presenter.css")
        if visit.problem:
            text.problem(visit.problem)
    corner = st.container(key="present", horizontal=True, vertical_alignment="center")
    notes.announce()
    if visit.awaiting_tab:
        st.caption("Fetching your cloud from this tab…")
        return
    current.run()
    visit.drawn = True
    with corner:
        notes.address_warning()
        share.menu(current.url_path)
        presenter.switch()
    work.forget_unused()
