"""Where the cloud of Your data comes from: a file, the clipboard or an example."""

from functools import partial

import streamlit as st

from explorer.io.examples import EXAMPLES, Example
from explorer.io.report import RESIDUALS
from explorer.scene.cloud import Cloud
from explorer.ui import controls, state
from explorer.ui.data.intake import Intake


def _use(cloud: Cloud) -> None:
    state.commit(state.scene().with_cloud(cloud))


TABLE = Intake("table", _use, opens_scenes=True)


def sources() -> None:
    """The uploader, the pickers and the examples. Every view shows them."""
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        TABLE.uploader("CSV, TSV, text, Excel or Parquet, up to 200,000 points")
    with paste:
        TABLE.paste_box()
    st.caption(RESIDUALS)
    TABLE.choices(state.scene().cloud)
    st.markdown("**Real examples**")
    with st.container(horizontal=True, gap="xsmall"):
        for example in EXAMPLES.values():
            controls.button(example.label, partial(_use_example, example), help=example.about)


def _use_example(example: Example) -> None:
    _use(example.cloud())
    st.session_state.pop("table-draft", None)
