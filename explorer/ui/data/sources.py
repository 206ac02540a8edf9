"""Where the cloud of Your data comes from: a file, the clipboard or an example."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.io.examples import EXAMPLES, Example
from explorer.paths import ASSETS
from explorer.scene.cloud import Cloud
from explorer.scene.fields import Choice
from explorer.ui import controls, state
from explorer.ui.data.intake import Intake

_FILES = ASSETS / "examples"
_BETTER = {"min": "Smaller is better", "max": "Larger is better"}


def _use(cloud: Cloud) -> None:
    state.commit(state.scene().with_cloud(cloud))


TABLE = Intake("table", _use, opens_scenes=True)


def sources(examples: Callable[[], None], residuals: bool = False) -> None:
    """The uploader and the pickers, above a view's own examples. `residuals` adds predictions."""
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        TABLE.uploader("CSV, text, Excel, Parquet, JSON or NumPy, up to 200,000 points")
    with paste:
        TABLE.paste_box()
    TABLE.choices(state.scene().cloud, None if residuals else _axis_options, residuals)
    examples()


def forecast_example() -> None:
    if not state.scene().cloud.private:
        st.caption(
            "Bring each output's true values and predictions, such as load_true and "
            "load_pred, or its residuals."
        )
    about = "500 simulated forecasts of load and price, with their true values."
    controls.button("Example: forecasts", TABLE.loader(_FILES / "forecasts.csv"), help=about)


def search_example() -> None:
    load = TABLE.loader(_FILES / "search.csv")

    def use() -> None:
        load()
        state.change({"sense_x": "min", "sense_y": "max"})

    if not state.scene().cloud.private:
        st.caption("Bring one row for each trial, in the order of the search, with two objectives.")
    about = "100 random forests for handwritten digits, from Optuna's random sampler."
    controls.button("Example: accuracy against latency", use, help=about)


def real_examples() -> None:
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


def _use_example(example: Example) -> None:
    _use(example.cloud())
