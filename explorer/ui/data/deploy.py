"""The view of Your data that gives a small region with a promise, to take away."""

import math
from dataclasses import replace

import streamlit as st

from explorer.core.calibrated import file
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.calibrated.shapes import SCORES
from explorer.core.calibrated.target import Target
from explorer.core.fit import Fit
from explorer.core.quantity import Quantity, percent, rounded
from explorer.figures.deploy import region_figure
from explorer.figures.palette import BOUND, CALIBRATED, FULLCP
from explorer.io.region_code import REGION_FILE, region_code
from explorer.scene.deploy import compared, deployed, promise_of, target_of
from explorer.scene.model import Scene
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.data.coverage import coverage
from explorer.ui.data.notices import show_notices
from explorer.ui.data.sources import forecast_example, sources
from explorer.ui.text import Cell

_NOUNS = {"box": "box", "ellipse": "ellipse", "neighbours": "region"}


def deploy() -> None:
    with st.sidebar:
        share = "The share of new rows that may fall outside the region."
        controls.setting("epsilon", label="Miss at most", help=share, format_func=percent)
        controls.setting("calibrated.promise")
        controls.setting("confidence")
        controls.setting("calibrated.shape")
        with controls.folded("More"):
            controls.setting("split_seed")
    _answer()


@page.live
def _answer() -> None:
    scene = state.scene()
    region = deployed(scene, quick=True) if state.dragging() else work.cached(deployed, scene)
    text.lead(_reading(region, scene))
    left, right = page.columns([1, 2], gap="medium")
    if not state.dragging():
        with left:
            sources(forecast_example, residuals=True)
            show_notices(only="order")
    with right:
        chart("deployed", region_figure(region, scene.cloud.columns), height=400)
        if region.level is None:
            return
        text.paragraph(_intervals(region))
        text.caption(
            f"{promise_of(region, scene)} The model must not have been trained on these rows."
        )
        if not state.dragging():
            _take_away(region)
        fits = work.with_progress("Comparing the shapes", compared, scene)
        _comparison(region, fits, target_of(scene))
        coverage(scene)


def _reading(region: CalibratedRegion, scene: Scene) -> str:
    target = target_of(scene)
    if region.level is None:
        if not scene["epsilon"]:
            return "No region can promise to miss nothing. Allow a miss rate above 0."
        return (
            f"To miss {target} takes **{target.rows_needed:,} rows**, and there "
            f"{'is' if region.rows == 1 else 'are'} {region.rows:,}. Bring more, or promise less."
        )
    return (
        f"This {text.tint(_NOUNS[region.shape], CALIBRATED)} misses "
        f"{text.tint(f'at most {percent(target.risk)}', BOUND)} of new rows {target.manner}, "
        f"{scene.assumptions.premise}. Its area is {region.level.area.text()}."
    )


def _intervals(region: CalibratedRegion) -> str:
    limits = (
        f"{text.literal(name)} runs from " + f"**{low}** to **{high}**".replace("-", "−")
        for name, low, high in region.limits
    )
    return f"Inside it, {', and '.join(limits)}."


def _take_away(region: CalibratedRegion) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.download(
            "Save the region", lambda: file.dumps(region), REGION_FILE, type="primary"
        )
        st.caption(file.privacy_note(region))
    with st.expander("Use it from Python or the command line"):
        st.code(region_code(region))
        st.code(f"boundary-explorer check {REGION_FILE} new.csv", "bash")


def _comparison(region: CalibratedRegion, fits: dict[str, Fit], target: Target) -> None:
    assert region.level is not None
    used = replace(CALIBRATED, dash="solid")

    def row(name: Cell, area: Quantity) -> list[Cell]:
        if area.value == math.inf:
            return [name, Cell("the whole plane", "too few rows", muted=True), Cell("–")]
        ratio = f"{rounded(area.value / region.area)} ×" if region.area else "–"
        return [name, text.number(area), Cell(ratio)]

    rows = [
        row(
            Cell(score.label, "in use", used) if name == region.shape else Cell(score.label),
            fits[name].area_in(region.frame),
        )
        for name, score in SCORES.items()
    ]
    how = f"promises a mean alone, so it must keep that under {percent(target.mean_risk)}"
    votes = Cell("FullCP, whitened", how if target.confidence else "", FULLCP)
    rows.append(row(votes, fits["fullcp"].area_in(region.frame)))
    if not region.level.score.closed_form:
        hull = Cell("Convex hull of Neighbours", "what making it convex would cost")
        rows.append(row(hull, region.level.hull_area))
    text.table([f"Each misses {target}", "Area", "Against the one in use"], rows, "shapes")
    convex = "The one in use is convex already. " if region.level.score.closed_form else ""
    text.small_print(
        f"{convex}Switching to whichever is smallest here would weaken the promise, as these areas "
        "have seen the calibrating rows. Auto chooses without them."
    )
