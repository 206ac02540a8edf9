"""The paper's worked examples, each with computed beside published values."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.core.fullcp import Region
from explorer.core.fullcp.examples import EXAMPLES, Check
from explorer.core.quantity import Basis
from explorer.figures.fullcp.examples import example_figure
from explorer.scene.cloud import Cloud
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import Cell

SOURCE = (
    "Feng, *Common-Center Geometry and Certified Radial Reconstruction for Energy-Form Full "
    "Conformal Regions*"
)
_CLAIMS = {
    "two_discs": "With two points and one vote needed, the region is the union of two discs: it "
    "holds A and B, but not M between them.",
    "three_points": "With three points and two votes needed, A and B get their two, and their "
    "midpoint M gets only one.",
    "segment": "At power 1, three points in a row that must all vote leave only a segment, so the "
    "radius jumps from 1 to 0 as the ray turns.",
    "half_power": "At power ½ the region holds its centre 0 and the point 1, but not 0.5: below "
    "power 1 it need not be star-shaped.",
    "disconnected": "A score that is convex in the candidate is not enough: the mean of |z − w²| "
    "over the sample 2, 2 gives a region in two pieces.",
    "crps": "On a line at power 1 the score is the CRPS, and the region is always one interval "
    "around the median set.",
}


def show() -> None:
    name = controls.setting("inspector.example", segmented=True, label_visibility="collapsed")
    st.sidebar.caption(f"The examples and their published values are from {SOURCE}.")
    worked = work.cached(EXAMPLES[name])
    text.lead(_CLAIMS[name])
    left, right = st.columns([1, 1], gap="medium")
    with left:
        chart("example", example_figure(worked), height=520)
    with right:
        text.table(["", "Computed", "Published"], map(_row, worked.checks))
        if worked.region is not None:
            controls.button(
                "Put it on the board", partial(_load, worked.region), "inspector.example"
            )


def _row(check: Check) -> list[Cell]:
    digits = 7 if check.computed.basis is Basis.CERTIFIED else 10
    computed = check.computed
    figure = computed.figure(digits=digits) if computed.error else f"{computed.value:.10g}"
    published = (
        Cell("not given", muted=True)
        if check.published is None
        else Cell(f"{check.published:.10g}")
    )
    return [Cell(check.what), Cell(figure, computed.basis), published]


def _load(region: Region) -> None:
    """Undoable. An example on a line is laid along the x axis."""
    points = np.pad(region.points, ((0, 0), (0, 2 - region.points.shape[1])))
    settings = {
        "epsilon": region.epsilon,
        "power": max(region.power, 1),
        "inspector.low_power": min(region.power, 1),
        "inspector.view": "gap",
    }
    state.commit(state.scene().with_cloud(Cloud(points)).with_settings(settings))
