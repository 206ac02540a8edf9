"""Results as CSV. Coordinates are scores, but for logarithmic axes, which keep their units."""

import codecs
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.fullcp import Region
from explorer.core.fullcp.whitened import WhitenedRegion
from explorer.core.influence import influence
from explorer.core.trials.curves import resolved_tail
from explorer.core.types import Floats
from explorer.io.names import column_names
from explorer.scene.cloud import Cloud
from explorer.scene.holdout import HoldOut
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails

# A p-value costs a pass over the whole cloud.
MOST_P_VALUES = 10_000
_CURVE_LEVELS = 401
_FORMULA_STARTS = tuple("=+-@＝＋－＠")

Columns = list[tuple[str, ArrayLike]]


def csv_bytes(columns: Mapping[str, ArrayLike] | Columns) -> bytes:
    """A table whose numbers keep every digit, and whose text cannot run as formulas."""
    # The Save menu is on every page, and Arrow is slow and large to load.
    import pyarrow as pa
    import pyarrow.csv

    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    names = column_names([name for name, _ in pairs], len(pairs))
    header = list(map(_inert, names))
    out = pa.BufferOutputStream()
    # NaN and None leave a cell empty.
    arrays = [pa.array(_cells(values), from_pandas=True) for _, values in pairs]
    pyarrow.csv.write_csv(pa.table(arrays, header), out)
    content: bytes = out.getvalue().to_pybytes()
    # Without the mark, Excel takes UTF-8 for a Windows code page.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def _inert(cell: Any) -> Any:
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
    )


def _cells(values: ArrayLike) -> ArrayLike:
    array = np.asarray(values)
    return list(map(_inert, array.tolist())) if array.dtype.kind in "OU" else array


def points_csv(summary: Summary) -> bytes:
    """Each point's part in each boundary. FullCP judges it as it would a new point there."""
    scene, rows = summary.scene, np.arange(summary.count)
    columns = _located(scene, scene.cloud)
    for key in OVERLAYS:
        fit = summary.overlay(key).fit
        if fit.rule.covers_sample:
            lost = influence(fit)
            columns += [
                (f"{key}_corner", np.isin(rows, fit.indices)),
                (f"{key}_area_lost_without", np.bincount(lost.rows, lost.shares, summary.count)),
            ]
        else:
            columns.append((f"in_{key}", fit.contains(scene.points)))
    if summary.count <= MOST_P_VALUES:
        region = cast(Region | WhitenedRegion, summary.overlay("fullcp").fit)
        columns.append(("fullcp_p_value", region.p_value(scene.points)))
    return csv_bytes(columns)


def new_row_columns(test: HoldOut) -> Columns:
    """Which regions accept each new row."""
    answers: Columns = [(f"in_{key}", result.accepted) for key, result in test.results.items()]
    return _located(test.fitted.scene, test.new) + answers


def boundaries_csv(summary: Summary) -> bytes:
    """Vertices in drawing order. The true FullCP edge lies between its inner and outer rings."""
    chains = {
        key + ending: chain
        for key in OVERLAYS
        for ending, chain in summary.overlay(key).fit.chains.items()
    }
    vertices = np.vstack(list(chains.values()))
    sizes = [len(chain) for chain in chains.values()]
    return csv_bytes(
        [
            ("boundary", np.repeat(list(chains), sizes)),
            ("vertex", np.concatenate([np.arange(1, size + 1) for size in sizes])),
            *_coordinates(summary.scene, vertices, summary.scene.raw(vertices)),
        ]
    )


def curves_csv(tails: Tails) -> bytes:
    """P(V > risk_level) for each curve of the tail chart. A column's name gives its basis."""
    reference = tails.reference
    basis = tails.law.basis if tails.law else ""
    laws = {f"reference_{reference.key}" if reference else basis: tails.law}
    laws["reference_beta"] = tails.case.beta
    ends = [float(law.isf(law.least_tail or 1e-12)) for law in laws.values() if law is not None]
    levels = np.linspace(0, max(ends, default=1.0), _CURVE_LEVELS if ends else 0)
    columns: Columns = []
    if tails.simulated and (found := tails.simulated.law) and (curve := tails.simulated.curve):
        name = f"{found.basis}_if_unedited" if tails.case.assumptions.edited else str(found.basis)
        levels = curve.x
        columns = [(name, curve.y), ("band_95_low", curve.low), ("band_95_high", curve.high)]
    columns += [(name, resolved_tail(law, levels)) for name, law in laws.items() if law is not None]
    return csv_bytes([("risk_level", levels), *columns])


def _located(scene: Scene, cloud: Cloud) -> Columns:
    """Each point's number and coordinates, and whatever else says who it is."""
    rows = cloud.rows
    # On a logarithmic axis a sign can only be one that was folded away.
    coordinates = _coordinates(scene, scene.scores(cloud.points), np.abs(cloud.points))
    columns: Columns = [("point", rows.numbers), *coordinates]
    if rows.lines.any():
        columns.append((rows.unit, np.where(rows.lines > 0, rows.lines.astype(object), np.nan)))
    columns += [(name, rows.columns[name]) for name in rows.columns if name not in cloud.columns]
    if rows.added.any() or rows.moved.any():
        columns.append(("by_hand", np.select([rows.added, rows.moved], ["added", "moved"], "")))
    return columns


def _coordinates(scene: Scene, scores: Floats, raw: Floats) -> Columns:
    return [
        (scene.folded_columns[axis], raw[:, axis])
        if log
        else (scene.axis_titles[axis], scores[:, axis])
        for axis, log in enumerate(scene.log)
    ]
