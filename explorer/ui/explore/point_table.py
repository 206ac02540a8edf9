"""The cloud as an editable table, for the keyboard."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.core.checks import InputError
from explorer.ui import controls, state, text

_AXES = ("x", "y")


def point_table() -> None:
    if controls.are_hidden():
        return
    panel = st.expander("Edit the points in a table", key="point-table", on_change="rerun")
    if not panel.open:
        return
    cloud = state.scene().cloud
    # The table keeps its own list of edits, which stands until the cloud changes by another route.
    base, result, revision = st.session_state.get("table-base", (None, None, 0))
    if cloud is not result or f"table-{revision}" not in st.session_state:
        base, revision = cloud, revision + 1
        st.session_state["table-base"] = base, cloud, revision
    with panel:
        names = " and ".join(map(text.literal, cloud.columns))
        st.caption(f"Columns: {names}, before any axis option. A row counts once it is complete.")
        st.data_editor(
            dict(zip(_AXES, base.points.T, strict=True)),
            key=f"table-{revision}",
            num_rows="dynamic",
            height=300,
            column_config={axis: st.column_config.NumberColumn(required=True) for axis in _AXES},
            on_change=partial(_apply, revision),
        )


def _apply(revision: int) -> None:
    base, _, _ = st.session_state["table-base"]
    changes = st.session_state[f"table-{revision}"]
    points = base.points.copy()
    for row, cells in changes["edited_rows"].items():
        for axis, value in cells.items():
            points[int(row), _AXES.index(axis)] = np.nan if value is None else value
    added = [[row.get(axis) for axis in _AXES] for row in changes["added_rows"]]
    complete = np.reshape([row for row in added if None not in row], (-1, 2))
    points = np.vstack([np.delete(points, changes["deleted_rows"], axis=0), complete])
    with state.reporting():
        if np.isnan(points).any():
            raise InputError("A point needs both x and y. To remove one, delete its row.")
        if not np.array_equal(points, state.scene().cloud.points):
            state.commit(state.scene().with_cloud(base.with_points(points)))
        st.session_state["table-base"] = base, state.scene().cloud, revision
