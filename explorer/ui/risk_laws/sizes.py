"""The beta formula against the truth at every boundary size."""

from collections.abc import Sequence

from explorer.core.quantity import Basis, Quantity, percent
from explorer.core.trials.by_size import SizeRow, by_size
from explorer.core.trials.experiment import Experiment
from explorer.figures.palette import COMPARATOR
from explorer.figures.risk_laws.series import sizes_figure
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import Cell, tint
from explorer.ui.verdicts import verdict_words


def sizes_view(experiment: Experiment) -> None:
    confidence, words = state.scene()["confidence"], page.place()
    measure = controls.setting("risk_laws.measure", label_visibility="collapsed", segmented=True)
    rows = work.with_progress("Working through the sizes", by_size, experiment, confidence)
    with words:
        text.lead(_reading(rows, confidence))
    counted, votes = experiment.case.counted, not experiment.rule.has_boundary
    if rows and measure == "table":
        _table(rows, confidence, counted)
    elif rows:
        chart("sizes", sizes_figure(rows, measure, confidence, counted, votes), height=500)


def _reading(rows: Sequence[SizeRow], confidence: float) -> str:
    beta = tint("beta formula", COMPARATOR)
    verdicts: dict[str, list[int]] = {}
    for row in rows:
        if row.assessment.delivered is not None:
            verdicts.setdefault(verdict_words(row.assessment), []).append(row.assessment.k)
    findings = [f"{words} for k = {_span(sizes, rows)}" for words, sizes in verdicts.items()]
    if not findings:
        level = percent(confidence)
        return f"No law or trial reaches far enough to judge the {beta} at {level} confidence."
    return f"At {percent(confidence)} confidence, the {beta} is {', and '.join(findings)}."


def _span(sizes: list[int], rows: Sequence[SizeRow]) -> str:
    between = [row for row in rows if sizes[0] <= row.assessment.k <= sizes[-1]]
    if len(between) == len(sizes) > 2:
        return f"{sizes[0]} to {sizes[-1]}"
    return ", ".join(map(str, sizes))


def _table(rows: Sequence[SizeRow], confidence: float, counted: int) -> None:
    basis = " or ".join(sorted({row.assessment.mean.basis for row in rows if row.assessment.mean}))
    quantile = f"{percent(confidence)} quantile"
    header = [
        Cell("k"),
        Cell("Profile ratio", "exact", help="P(K = k) with N + 1 points, over that with N."),
        Cell("Mean risk", basis),
        Cell("Beta mean", f"k / {counted + 1:,}"),
        Cell(quantile, basis),
        Cell("Beta quantile", "reference"),
        Cell("Its true confidence", basis),
    ]
    text.table(header, map(_cells, rows))


def _cells(row: SizeRow) -> list[str | None]:
    found = row.assessment
    figures = found.mean, found.beta_mean, found.limit, found.beta_limit, found.delivered
    return [str(found.k), *map(_decimals, (row.ratio, *figures))]


def _decimals(quantity: Quantity | None) -> str | None:
    if quantity is None:
        return None
    if not quantity.error:
        return f"{quantity.value:.5f}"
    return quantity.figure(digits=3 if quantity.basis is Basis.SIMULATED else 5)
