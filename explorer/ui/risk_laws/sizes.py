"""The beta formula against the truth at every boundary size."""

from collections.abc import Sequence

from explorer.core.quantity import Quantity, percent
from explorer.core.trials.by_size import SizeRow, by_size
from explorer.core.trials.experiment import Experiment
from explorer.figures.palette import COMPARATOR
from explorer.figures.risk_laws.series import sizes_figure
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import Cell, tint

_VERDICTS = {
    "right": "**right**",
    "overconfident": "**overconfident**",
    "close": "within simulation error",
    "conservative": "**conservative**",
}


def sizes_view(experiment: Experiment) -> None:
    confidence, words = state.scene()["confidence"], page.place()
    measure = controls.setting("risk_laws.measure", label_visibility="collapsed", segmented=True)
    rows = work.with_progress("Working through the sizes", by_size, experiment, confidence)
    with words:
        text.lead(_reading(rows, confidence))
    if rows and measure == "table":
        _table(rows, confidence)
    elif rows:
        chart("sizes", sizes_figure(rows, measure, confidence), height=500)


def _reading(rows: Sequence[SizeRow], confidence: float) -> str:
    beta = tint("beta formula", COMPARATOR)
    findings = [
        f"{words} for k = {_span(sizes, rows)}"
        for verdict, words in _VERDICTS.items()
        if (sizes := [row.assessment.k for row in rows if row.assessment.verdict == verdict])
    ]
    if not findings:
        return f"The budget gives too few trials to judge the {beta} at {percent(confidence)}."
    return f"At {percent(confidence)} confidence, the {beta} is {', and '.join(findings)}."


def _span(sizes: list[int], rows: Sequence[SizeRow]) -> str:
    between = [row for row in rows if sizes[0] <= row.assessment.k <= sizes[-1]]
    if len(between) == len(sizes) > 2:
        return f"{sizes[0]} to {sizes[-1]}"
    return ", ".join(map(str, sizes))


def _table(rows: Sequence[SizeRow], confidence: float) -> None:
    basis = " or ".join(sorted({row.assessment.mean.basis for row in rows if row.assessment.mean}))
    quantile = f"{percent(confidence)} quantile"
    header = [
        Cell("k"),
        Cell("Profile ratio", "exact", help="P(K = k) with N + 1 points, over that with N."),
        Cell("Mean risk", basis),
        Cell("Beta mean", "k / (N + 1)"),
        Cell(quantile, basis),
        Cell("Beta quantile", "reference"),
        Cell("Its true confidence", basis),
    ]
    text.table(header, map(_cells, rows))


def _cells(row: SizeRow) -> list[str | None]:
    found = row.assessment
    figures = found.mean, found.beta_mean, found.limit, found.beta_limit, found.delivered
    return [str(found.k), f"{row.ratio:.5f}" if row.ratio else None, *map(_decimals, figures)]


def _decimals(quantity: Quantity | None) -> str | None:
    if quantity is None:
        return None
    return quantity.figure() if quantity.error else f"{quantity.value:.5f}"
