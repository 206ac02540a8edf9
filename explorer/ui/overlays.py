"""The overlays on any page: their summary, their controls and their table."""

from collections.abc import Iterable, Sequence

from explorer.core.quantity import Quantity, percent
from explorer.core.risk.statement import Certificate
from explorer.figures.palette import OVERLAY_STYLES
from explorer.scene.fitting import own_settings
from explorer.scene.summary import Overlay, Summary
from explorer.ui import controls, state, text, work
from explorer.ui.text import Cell

_HEADER: list[str | Cell] = [
    "Region",
    Cell("Size", help="K: points on the boundary. k: votes that FullCP needs to accept."),
    "Area",
    Cell("True risk", help="The chance that a new point falls outside the region."),
    Cell("Guarantee", help="What holds without knowing the true risk."),
]


def summary() -> Summary:
    """The current scene's summary, a little coarser while a hand is on the board."""
    settled = work.cached(Summary, state.settled_scene())
    return Summary(state.scene(), settled) if state.dragging() else settled


def overlay_controls(*more: str) -> None:
    """`more` names further settings for the folded panel."""
    controls.setting("epsilon")
    controls.setting("power")
    controls.setting("confidence")
    for key in dict.fromkeys([*state.scene()["overlays"], state.scene()["tail_of"]]):
        for name in own_settings(key):
            controls.setting(name)
    with controls.folded("Directions and display"):
        for name in "sense_x", "sense_y", "axes", "whiten", "split_seed", *more:
            controls.setting(name)


def overlay_table(summary: Summary, keys: Iterable[str]) -> None:
    if rows := [_row(summary.overlay(key)) for key in keys]:
        risk_table(_HEADER, rows, summary.scene.distribution is not None)


def risk_table(
    header: Sequence[str | Cell], rows: Sequence[Sequence[Cell | None]], known: bool
) -> None:
    """The last column but one is the true risk, which is left out where it cannot be known."""
    if known:
        text.table(header, rows)
    else:
        text.table([*header[:-2], header[-1]], [[*row[:-2], row[-1]] for row in rows])


def _row(overlay: Overlay) -> list[Cell]:
    area = text.number(overlay.area)
    where = ", inside the cloud's box" if overlay.fit.is_cut_off else ""
    where += ", in powers of ten" if any(overlay.scene.log) else ""
    return [
        Cell(overlay.label, style=OVERLAY_STYLES[overlay.key]),
        size_cell(overlay),
        Cell(area.text, overlay.fit.note or f"{area.note}{where}"),
        risk_cell(overlay.risk),
        certificate_cell(overlay.guarantee),
    ]


def size_cell(overlay: Overlay) -> Cell:
    return Cell(f"{overlay.rule.symbol} = {overlay.size:,}", overlay.rule.size_words)


def risk_cell(risk: Quantity | None) -> Cell:
    if risk is None:
        return Cell("unknown", "needs a generator", muted=True)
    return text.number(risk, percent=True)


def certificate_cell(guarantee: Certificate) -> Cell:
    if guarantee.quantity is None:
        return Cell("none", guarantee.reason, muted=True)
    if guarantee.confidence is None:
        note = f"{guarantee.quantity.basis}, {guarantee.assumption}; one sample may exceed it"
        return Cell(f"mean {guarantee.figure}", note)
    samples = "given K" if guarantee.conditional else "over all K"
    level = percent(guarantee.confidence)
    note = f"{guarantee.name.lower()} at {level} {samples}, {guarantee.assumption}"
    return Cell(guarantee.figure, note)
