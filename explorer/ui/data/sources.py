"""Where the cloud of Your data comes from: a file, the clipboard or an example."""

from functools import partial

import streamlit as st

from explorer.io.draft import Draft
from explorer.io.examples import EXAMPLES, Example
from explorer.paths import ASSETS
from explorer.scene.cloud import Cloud
from explorer.scene.fields import Choice
from explorer.ui import controls, state
from explorer.ui.data.intake import Intake

_BETTER = {"min": "Smaller is better", "max": "Larger is better"}


def _use(cloud: Cloud) -> None:
    state.commit(state.scene().with_cloud(cloud))


TABLE = Intake("table", _use, opens_scenes=True)


def sources(residuals: bool = False) -> None:
    """The uploader, the pickers and the examples. With `residuals`, those for predictions."""
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        TABLE.uploader("CSV, text, Excel, Parquet, JSON or NumPy, up to 200,000 points")
    with paste:
        TABLE.paste_box()
    TABLE.choices(state.scene().cloud, None if residuals else _axis_options, residuals)
    if residuals:
        if not state.scene().cloud.private:
            st.caption(
                "Bring each output's true values and predictions, such as load_true and "
                "load_pred, or its residuals."
            )
        about = "500 simulated forecasts of load and price, with their true values."
        controls.button("Example: forecasts", _use_forecasts, help=about)
        return
    st.markdown("**Real examples**")
    with st.container(horizontal=True, gap="xsmall"):
        for example in EXAMPLES.values():
            controls.button(example.label, partial(_use_example, example), help=example.about)


def _axis_options(axis: int) -> None:
    name = f"sense_{'xy'[axis]}"
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        controls.widget(
            f"better-{name}",
            Choice(f"Better {'xy'[axis]}", "", "max", _BETTER),
            state.scene()[name],
            lambda sense: state.change({name: sense}),
            segmented=True,
            label_visibility="collapsed",
        )
        controls.setting(f"log_{'xy'[axis]}", label="Log")


def _use_forecasts() -> None:
    path = ASSETS / "examples" / "forecasts.csv"
    TABLE.load(Draft(path.name, path.read_bytes()))


def _use_example(example: Example) -> None:
    _use(example.cloud())
