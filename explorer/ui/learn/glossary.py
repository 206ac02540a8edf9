"""The glossary, from assets/glossary.toml."""

import tomllib

import streamlit as st

from explorer.paths import ASSETS
from explorer.ui import page, text


def groups() -> dict[str, dict[str, str]]:
    """Under each title, the meaning of each term."""
    return tomllib.loads((ASSETS / "glossary.toml").read_text(encoding="utf-8"))


def view() -> None:
    st.html(ASSETS / "lessons.css")
    page.heading("Glossary")
    text.lead("A sample draws a region, and the risk is the chance that a new point falls outside.")
    with st.container(key="glossary"):
        for title, terms in groups().items():
            entries = (f"**{term}**  \n{meaning}" for term, meaning in terms.items())
            st.markdown("\n\n".join([f"##### {title}", *entries]), anchors=False)
