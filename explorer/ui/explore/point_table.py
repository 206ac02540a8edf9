"""The cloud as an editable table, for the keyboard."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from explorer.core.checks import MAX_COORDINATE, InputError
from explorer.scene.cloud import Cloud
from explorer.scene.fields import Number
from explorer.ui import callbacks, controls, input_kinds, state, text

_AXES = ("x", "y")


def point_table() -> None:
    if controls.are_hidden():
        return
    panel = st.expander("Edit the points in a table", key="point-table", on_change="rerun")
    if not panel.open:
        return
    import pandas as pd

    cloud = state.scene().cloud
    # The table keeps its own list of edits, which stands until the cloud changes by another route.
    base, result, revision = st.session_state.get("table-base", (None, None, 0))
    if cloud is not result or f"table-{revision}" not in st.session_state:
        base, revision = cloud, revision + 1
        st.session_state["table-base"] = base, cloud, revision
    with panel:
        names = " and ".join(map(text.literal, cloud.columns))
        st.caption(f"Columns: {names}, before any axis option. A row counts once it is complete.")
        # As text, because a number column drops the keys that it does not know, as in 1e-3.
        cells = {axis: list(map(repr, base.points[:, i].tolist())) for i, axis in enumerate(_AXES)}
        columns = {axis: st.column_config.TextColumn(alignment="right") for axis in _AXES}
        if base.source:
            cells["Row"] = [base.rows.name(row) for row in range(len(base.points))]
        st.data_editor(
            pd.DataFrame(cells, dtype="string"),
            key=f"table-{revision}",
            num_rows="dynamic",
            height=300,
            disabled=["Row"],
            column_config=columns,
            on_change=callbacks.callback(f"table-{revision}", partial(_apply, revision)),
        )


def _apply(revision: int, changes: Mapping[str, Any]) -> None:
    base, _, _ = st.session_state["table-base"]
    cloud = edited(base, changes)
    if not np.array_equal(cloud.points, state.scene().cloud.points):
        state.commit(state.scene().with_cloud(cloud))
    st.session_state["table-base"] = base, state.scene().cloud, revision


def edited(base: Cloud, changes: Mapping[str, Any]) -> Cloud:
    """The cloud after the table's list of changes."""
    points, deleted = base.points.copy(), changes["deleted_rows"]
    for row, cells in changes["edited_rows"].items():
        if int(row) in deleted:
            continue
        for axis, typed in cells.items():
            if not typed:
                raise InputError("A point needs both x and y. To remove one, delete its row.")
            points[int(row), _AXES.index(axis)] = _number(axis, typed)
    added = [
        [_number(axis, row[axis]) for axis in _AXES if row.get(axis)]
        for row in changes["added_rows"]
    ]
    complete = np.reshape([row for row in added if len(row) == 2], (-1, 2))
    return base.with_points(points).without(np.array(deleted, int)).with_added(complete)


def _number(axis: str, typed: str) -> float:
    return input_kinds.entered(Number(axis, "", 0.0, -MAX_COORDINATE, MAX_COORDINATE), typed)
