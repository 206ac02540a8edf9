"""A table's truths, predictions and noise scales as a cloud of residuals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.core.calibrated.outputs import Output, residuals
from explorer.core.checks import InputError, quoted
from explorer.core.types import Floats
from explorer.io.tables.choice import numeric_column
from explorer.io.tables.points import PointTable
from explorer.scene.cloud import Cloud


def outputs_of(
    found: PointTable, predictions: Sequence[str], scales: Sequence[str]
) -> tuple[Output, ...]:
    """The table's two columns with these others, which may be empty, or given by position."""

    def name(key: str) -> str:
        return numeric_column(found.table, key).name if key else ""

    outputs = tuple(map(Output, found.columns, map(name, predictions), map(name, scales)))
    for output in outputs:
        if len(set(output.columns)) < len(output.columns):
            raise InputError(
                f"The truth, prediction and noise scale of {quoted(output.truth)} must be "
                "different columns."
            )
    return outputs


def predictions_and_scales(found: PointTable, outputs: Sequence[Output]) -> tuple[Floats, Floats]:
    """For each of the table's points: 0 and 1 without such a column, and NaN for an empty cell."""

    def column(name: str, default: float) -> Floats:
        return found.numbers(name) if name else np.full(len(found.points), default)

    scales = np.column_stack([column(output.scale, 1.0) for output in outputs])
    if (scales <= 0).any():
        row, axis = np.argwhere(scales <= 0)[0]
        raise InputError(
            f"A noise scale must be above 0, but {quoted(outputs[axis].scale)} is "
            f"{scales[row, axis]:g} on {found.table.unit} {found.lines[row]:,}."
        )
    return np.column_stack([column(output.prediction, 0.0) for output in outputs]), scales


def residual_cloud(cloud: Cloud, found: PointTable, outputs: tuple[Output, ...]) -> Cloud:
    """`cloud` holds the truths of `found`. Rows that lack one of the other values are dropped."""
    if not any(output.prediction or output.scale for output in outputs):
        return cloud
    predictions, scales = predictions_and_scales(found, outputs)
    whole = ~np.isnan((predictions + scales).sum(axis=1))
    if not whole.any():
        raise InputError("No row has a truth, a prediction and any noise scale for both outputs.")
    notes = cloud.notes.splitlines()
    if lacking := found.lines[~whole].tolist():
        where = found.table.places(lacking)
        notes.append(f"Dropped for a missing prediction or noise scale: {where}.")
    return replace(
        cloud,
        points=residuals(cloud.points[whole], predictions[whole], scales[whole]),
        columns=(outputs[0].formula, outputs[1].formula),
        rows=replace(cloud.rows.take(whole), numbers=np.arange(1, whole.sum() + 1)),
        dropped=cloud.dropped + len(lacking),
        notes="\n".join(notes),
        outputs=outputs,
        lineage="",
    )


def with_column(cloud: Cloud, found: PointTable, name: str) -> Cloud:
    """With one of its table's columns as the last that its rows carry."""
    rows = cloud.rows
    if name in found.table.numeric_names and name not in (rows.label, rows.group):
        values = np.append(found.numbers(name), np.nan)
    else:
        values = np.array([*found.texts(name), ""], dtype=object)
    # A point that was added by hand has no line, and gets the blank at the end.
    places = np.where(rows.lines > 0, np.searchsorted(found.lines, rows.lines), -1)
    kept = {key: rows.columns[key] for key in (rows.label, rows.group) if key not in ("", name)}
    return replace(cloud, rows=replace(rows, columns=kept | {name: values[places]}))
