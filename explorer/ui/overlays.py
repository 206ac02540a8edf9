"""The four overlays on any page: their summary, their controls and their table."""

from collections.abc import Iterable

from explorer.core.quantity import percent, rounded
from explorer.core.risk.statement import Certificate
from explorer.figures.palette import OVERLAY_STYLES
from explorer.scene.summary import DRAG_TOLERANCE, Overlay, Summary
from explorer.ui import controls, state, text, work
from explorer.ui.text import Cell

_HEADER: list[str | Cell] = [
    "Region",
    Cell("Size", help="K: points on the boundary. k: votes that FullCP needs to accept."),
    "Area",
    Cell("True risk V", help="The chance that a new point falls outside the region."),
    Cell("Guarantee on V", help="What holds without knowing the true risk."),
]


def summary() -> Summary:
    """The current scene's summary, a little coarser while a hand is on the board."""
    settled = work.cached(Summary, state.settled_scene())
    return Summary(state.scene(), DRAG_TOLERANCE, settled) if state.dragging() else settled


def overlay_controls(*more: str) -> None:
    """`more` names further settings for the folded panel."""
    controls.setting("epsilon")
    controls.setting("power")
    controls.setting("confidence")
    with controls.folded("Directions and display"):
        for name in "sense_x", "sense_y", "axes", *more:
            controls.setting(name)


def overlay_table(summary: Summary, keys: Iterable[str]) -> None:
    if rows := [_row(summary, summary.overlay(key)) for key in keys]:
        text.table(_HEADER, rows)


def _row(summary: Summary, overlay: Overlay) -> list[Cell]:
    area = text.number(overlay.area)
    if overlay.key == "pareto" and summary.count:
        corner = ", ".join(rounded(value) for value in summary.reference_corner)
        area = Cell(area.text, f"{area.note}, from corner ({corner})")
    conformal = overlay.symbol == "k"
    if conformal and summary.region.note:
        area = Cell(area.text, summary.region.note if overlay.key == "fullcp" else area.note)
    size_note = "votes needed" if conformal else "corners"
    unknown = Cell("unknown", "needs a generator", muted=True)
    return [
        Cell(overlay.label, style=OVERLAY_STYLES[overlay.key]),
        Cell(f"{overlay.symbol} = {overlay.size:,}", size_note),
        area,
        unknown if overlay.risk is None else text.number(overlay.risk, percent=True),
        certificate_cell(overlay.guarantee),
    ]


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
