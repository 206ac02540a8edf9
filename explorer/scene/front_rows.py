"""The rows on a scene's front, for the page and the reports."""

from dataclasses import dataclass

import numpy as np

from explorer.core.plane import as_complex
from explorer.core.quantity import counted
from explorer.core.types import Ints
from explorer.scene.summary import Summary


@dataclass(frozen=True, eq=False)
class Listing:
    """`header` and `cells` hold the user's own text."""

    rows: Ints
    header: list[str]
    cells: list[list[str]]
    caption: str


def front_rows(summary: Summary) -> Ints:
    """From left to right. Points that share a corner are all there."""
    points = summary.scene.points
    keys = as_complex(points)
    rows = np.flatnonzero(np.isin(keys, keys[summary.front.indices]))
    return rows[np.argsort(points[rows, 0], kind="stable")]


def front_listing(summary: Summary, most: int) -> Listing:
    cloud, rows = summary.scene.cloud, front_rows(summary)
    values = {row: cloud.values(row) for row in rows[:most].tolist()}
    header = ["Point", *(name for name, _ in next(iter(values.values()), []))]
    cells = [[cloud.rows.name(row), *(text for _, text in pairs)] for row, pairs in values.items()]
    cut = f" These are the first {most}." if len(rows) > most else ""
    caption = f"The front: {counted(len(rows), 'point')} that no other beats on both axes.{cut}"
    return Listing(rows[:most], header, cells, caption)
