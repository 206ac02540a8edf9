"""The What if page: three questions about the current scene."""

import streamlit as st

from explorer.ui import overlays, page
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.data.compare import compare
from explorer.ui.data.influence import points_that_matter
from explorer.ui.data.new_rows import new_rows, split_controls

_VIEWS = {"compare": compare, "test": new_rows, "matter": points_that_matter}


def view() -> None:
    chosen = page.tabbed("What if", "what_if.view")
    with st.sidebar:
        if chosen == "test":
            split_controls()
        else:
            cloud_controls()
        overlays.overlay_controls()
    _VIEWS[chosen]()
