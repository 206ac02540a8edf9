"""Boundary Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.launch import serving
from explorer.ui import navigation
from explorer.ui.routes import routes


def main() -> None:
    navigation.run()


app = st.App(main, routes=routes(), lifespan=serving)
