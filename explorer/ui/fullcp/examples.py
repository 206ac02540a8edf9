"""The paper's worked examples, each with computed beside published values."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.core.fullcp.examples import EXAMPLES, Check, Worked
from explorer.core.quantity import Basis
from explorer.figures.fullcp.examples import example_figure
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp.stage import with_region
from explorer.ui.fullcp.votes import placing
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
    with st.sidebar:
        text.small_print(f"The examples and their published values are from {SOURCE}.")
    worked = work.cached(EXAMPLES[name])
    text.lead(_CLAIMS[name])
    left, right = st.columns([1, 1], gap="medium")
    with left:
        chart("example", example_figure(worked), height=520)
    with right:
        text.table(["", "Computed", "Published"], map(_row, worked.checks))
        if worked.region is not None:
            controls.button("Put it on the board", partial(_load, worked), "inspector.example")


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


def _load(worked: Worked) -> None:
    """The probe starts on the candidate that the example rejects."""
    assert worked.region is not None
    scene = with_region(state.scene(), worked.region)
    for place in worked.marked.values():
        if not worked.region.contains(place).all():
            scene = scene.with_settings(placing(*np.pad(place, (0, 2 - len(place))).tolist()))
    state.commit(scene)
