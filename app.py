"""Boundary Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.launch import opening_browser
from explorer.ui import navigation, preview


def main() -> None:
    navigation.run()


app = st.App(main, routes=[preview.route()], lifespan=opening_browser)
