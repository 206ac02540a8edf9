"""The list of pages, and what surrounds each of them."""

import streamlit as st

from explorer.paths import APP_ROOT, ASSETS
from explorer.ui import keeper, state, text

HOME = "explore"
# Group, then file name (which is also the address) and title.
PAGES = {
    "": {HOME: "Explore"},
    "Learn": {
        "lessons": "Lessons: start here",
        "play": "Play",
        "glossary": "Glossary",
    },
    "Risk": {
        "risk_laws": "Risk laws",
        "rules": "Boundary rules",
        "certificates": "Certificates",
    },
    "FullCP": {
        "inspector": "Nonconvexity inspector",
        "study": "The study",
    },
    "Labs": {
        "calibration": "Calibrated forecaster",
        "dantzig": "Dantzig selector",
        "algorithm_design": "Algorithm design",
        "vc_entropy": "VC entropy",
    },
    "Data": {
        "data": "Your data",
        "what_if": "What if",
        "export": "Save and share",
    },
}


def page(name: str) -> st.Page:
    """A page, for `st.page_link` and `st.switch_page`."""
    title = next(group[name] for group in PAGES.values() if name in group)
    path = APP_ROOT / "pages" / f"{name}.py"
    # No icon: Streamlit would fetch a Material one from Google to use as the tab's icon.
    return st.Page(path, title=title, default=name == HOME)


def run() -> None:
    groups = {
        title: [page(name) for name in group if (APP_ROOT / "pages" / f"{name}.py").exists()]
        for title, group in PAGES.items()
    }
    current = st.navigation(
        {title: pages for title, pages in groups.items() if pages}, position="top"
    )
    st.set_page_config(f"{current.title} · Boundary Explorer", ASSETS / "icon.svg", layout="wide")
    st.logo(ASSETS / "icon.svg")
    keeper.start()
    visit = state.visit()
    visit.navigating = True
    st.html(ASSETS / "style.css")
    keeper.keep(current.url_path)
    with st.container(key="problem"):
        if visit.scene["present"]:
            st.html(ASSETS / "presenter.css")
        if visit.problem:
            text.problem(visit.problem)
    if visit.awaiting_tab:
        st.caption("Fetching your cloud from this tab…")
    else:
        current.run()
