"""Boundary Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.launch import opening_browser
from explorer.ui import navigation
from explorer.ui.routes import routes


def main() -> None:
    navigation.run()


app = st.App(main, routes=routes(), lifespan=opening_browser)
