"""The glossary, from assets/glossary.toml."""

import tomllib

import streamlit as st

from explorer.paths import ASSETS
from explorer.ui import page, text


def view() -> None:
    page.heading("Glossary")
    text.lead("A sample draws a region, and the risk is the chance that a new point falls outside.")
    groups = tomllib.loads((ASSETS / "glossary.toml").read_text(encoding="utf-8"))
    for column, (title, terms) in zip(
        st.columns(len(groups), gap="large"), groups.items(), strict=True
    ):
        entries = (f"**{term}**  \n{meaning}" for term, meaning in terms.items())
        column.markdown("\n\n".join([f"##### {title}", *entries]), anchors=False)
