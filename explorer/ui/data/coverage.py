"""A calibrated region's coverage of held-out rows, overall and by another column."""

from dataclasses import replace

import numpy as np

from explorer.core.binomial import Tally
from explorer.core.calibrated.coverage import groups
from explorer.figures.deploy import coverage_figure
from explorer.io.residuals import with_column
from explorer.scene.cloud import Cloud
from explorer.scene.deploy import covered, target_of
from explorer.scene.fields import Choice
from explorer.scene.model import Scene
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.data.pickers import distinguished
from explorer.ui.data.sources import TABLE


def coverage(scene: Scene) -> None:
    inside = work.with_progress("Holding out each fifth of the rows", covered, scene)
    if inside is None:
        text.advice("There are too few rows to hold a fifth out and still keep the promise.")
        return
    column, confidence = _chosen(scene.cloud), scene["confidence"]
    parts = work.cached(_groups, scene.cloud, column)
    overall = Tally.of(inside, confidence)
    found = {name: Tally.of(inside[rows], confidence) for name, rows in parts.items()}
    text.paragraph(_reading(overall, found, column))
    if not state.dragging():
        _picker(scene.cloud, column)
    figure = coverage_figure(overall, found, 1 - target_of(scene).risk)
    chart("coverage", figure, 130 + 28 * len(found))


def _reading(overall: Tally, found: dict[str, Tally], column: str) -> str:
    def where(group: str) -> str:
        share = found[group].share.figure(percent=True)
        return f"**{share}** where {text.literal(column)} is {text.literal(group)}"

    words = (
        f"Holding out each fifth of the rows in turn, **{overall.share.figure(percent=True)}** "
        "were inside (observed). The promise is an average over rows"
    )
    if len(found) < 2:
        return f"{words}, so some kinds of row may be missed more often."
    least, *_, most = sorted(found, key=lambda group: found[group].share.value)
    return f"{words}: it was {where(most)}, and {where(least)}."


def _groups(cloud: Cloud, column: str) -> dict[str, np.ndarray]:
    return groups(cloud.rows.columns[column]) if column else {}


def _chosen(cloud: Cloud) -> str:
    """The last further column. It is no setting, since links must not hold private names."""
    return next(
        (name for name in reversed(list(cloud.rows.columns)) if name != cloud.rows.label), ""
    )


def _picker(cloud: Cloud, column: str) -> None:
    draft = TABLE.shelf.read.get(cloud.lineage)
    if draft is None or (found := draft.found) is None:
        return

    def choose(name: str) -> None:
        if name and (table := draft.found):
            state.commit(
                replace(state.scene(), cloud=with_column(state.scene().cloud, table, name))
            )
            draft.carried = name

    names = distinguished([c.name for c in found.table.columns if c.name != cloud.rows.label])
    options = names if column else {"": "Choose a column", **names}
    about = "Text sorts the rows into kinds, and numbers into fifths."
    field = Choice("Coverage by", about, next(iter(options)), options)
    controls.widget("coverage-by", field, field.nearest(column), choose, segmented=False)
