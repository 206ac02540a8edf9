"""Each region's miss rate on rows that it never saw."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.core.quantity import counted, percent
from explorer.figures.cloud import cloud_figure
from explorer.figures.palette import OVERLAY_STYLES, VIOLATION
from explorer.figures.what_if import miss_rate_figure, new_rows_figure
from explorer.io.exports import csv_bytes, new_row_columns
from explorer.io.report import RESIDUALS
from explorer.scene.cloud import Cloud
from explorer.scene.holdout import HoldOut, RegionResult, hold_out
from explorer.scene.settings.common import OVERLAYS
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.data.intake import Intake
from explorer.ui.data.notices import show_notices
from explorer.ui.text import Cell


def split_controls() -> None:
    source = controls.setting("what_if.rows")
    if source == "file" and controls.is_shown("what_if.rows"):
        intake = Intake("fresh", _use, like=state.scene().cloud)
        intake.uploader("A table with the same two columns")
        st.caption(RESIDUALS)
        intake.choices(state.scene().fresh)
    if (fresh := state.scene().fresh) is not None and controls.is_shown("what_if.rows"):
        text.plain_caption([f"Second file: {fresh.source}, {counted(len(fresh.points), 'row')}."])
        controls.button("Remove the second file", lambda: _use(None))
    if source != "file":
        controls.setting("what_if.share", format_func=percent)
    if source == "random":
        controls.setting("what_if.seed")


def new_rows() -> None:
    scene = state.scene()
    from_file = scene["what_if.rows"] == "file"
    if from_file and scene.fresh is None:
        text.lead("Load a second file in the sidebar, and these regions are tested on its rows.")
        chart("cloud", cloud_figure(overlays.summary()), height=560)
        return
    if from_file and scene.fresh is not None:
        _warn_of_mismatch(scene.cloud, scene.fresh)
    _pictures()
    _each_row()
    show_notices()


def _tested() -> HoldOut:
    return work.with_progress("Testing the new rows", hold_out, state.scene())


@page.live
def _pictures() -> None:
    scene, test = state.scene(), _tested()
    key = scene["what_if.region"]
    text.lead(_reading(test, test.results[key]))
    left, right = page.columns([11, 9], gap="medium")
    with left:
        controls.setting("what_if.region", label_visibility="collapsed", segmented=True)
        chart("new-rows", new_rows_figure(test, key), height=380)
    with right:
        chart("miss-rates", miss_rate_figure(test, OVERLAYS), height=425)
    interval = f"Exact {percent(scene['confidence'])} interval"
    header = ["Region", "Missed", "Miss rate", interval, "Guarantee"]
    text.table(header, [_row(result) for result in test.results.values()])


def _warn_of_mismatch(cloud: Cloud, fresh: Cloud) -> None:
    if list(map(str.casefold, fresh.columns)) != list(map(str.casefold, cloud.columns)):
        new, old = (" and ".join(map(text.literal, side.columns)) for side in (fresh, cloud))
        st.warning(f"The new rows' {new} stand in for the cloud's {old}.")


def _use(cloud: Cloud | None) -> None:
    state.commit(replace(state.scene(), fresh=cloud))


def _reading(test: HoldOut, result: RegionResult) -> str:
    overlay = result.overlay
    region = text.tint(overlay.label, OVERLAY_STYLES[overlay.key])
    missed = text.tint(f"misses {result.missed.hits:,} of {len(test.points):,} new rows", VIOLATION)
    level = percent(test.fitted.scene["confidence"])
    return (
        f"{region}, fitted to {counted(test.fitted.count, 'point')}, {missed}: "
        f"for i.i.d. rows, its risk is {result.missed.interval} at {level} confidence."
    )


def _row(result: RegionResult) -> list[Cell]:
    overlay, remark = result.overlay, "Clopper–Pearson"
    if result.above_guarantee:
        on_mean = overlay.guarantee.confidence is None
        remark = (
            "above the mean, as one sample may be"
            if on_mean
            else "above the guarantee: are the rows i.i.d.?"
        )
    return [
        Cell(overlay.label, style=OVERLAY_STYLES[overlay.key]),
        Cell(f"{result.missed.hits:,} of {result.missed.count:,}"),
        text.number(result.missed.share, percent=True),
        Cell(result.missed.interval, remark),
        overlays.certificate_cell(overlay.guarantee),
    ]


def _each_row() -> None:
    panel = st.expander("Which regions accept each new row", key="new-rows", on_change="rerun")
    if not panel.open:
        return
    test = _tested()
    columns = new_row_columns(test)
    titles = {f"in_{key}": label for key, label in OVERLAYS.items()}
    # The names sit outside the data, so two equal ones cannot collide.
    names = {str(place): titles.get(name, name) for place, (name, _) in enumerate(columns)}
    with panel:
        table = {key: values for key, (_, values) in zip(names, columns, strict=True)}
        st.dataframe(table, column_config=names, hide_index=True)
        controls.download("New rows as CSV", partial(csv_bytes, columns), "new-rows.csv")
