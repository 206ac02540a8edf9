"""The deepest pockets that long searches have found. A click puts one on the board."""

from functools import partial

import streamlit as st

from explorer.core.fullcp.gallery import POWERS, TYPICAL_CLOUDS, Find, finds, trends
from explorer.core.quantity import Basis, Quantity, counted
from explorer.figures.fullcp.gallery import thumbnail, trend_figure
from explorer.figures.palette import VIOLATION
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.fullcp.stage import with_region

_SHOWN = {
    "Two discs": (1.5, 2, 1, "radial"),
    "A trefoil": (1.0, 3, 2, "radial"),
    "Four points": (1.0, 4, 3, "radial"),
    "The widest": (1.0, 10, 9, "hausdorff"),
    "Ten points": (1.0, 10, 5, "radial"),
    "Fifty points": (1.0, 50, 25, "radial"),
}


def show() -> None:
    shown = {title: finds()[key] for title, key in _SHOWN.items()}
    deepest = _at_least(max(find.verdict.gap[0] for find in shown.values()))
    text.lead(
        f"Searches have found {text.tint('pockets', VIOLATION)} as deep as **{deepest}** of the "
        "radius, while those of ordinary clouds fade as points are added."
    )
    cards = st.container(key="gallery").columns(len(shown))
    for column, (title, find) in zip(cards, shown.items(), strict=True):
        with column:
            _card(title, find)
    columns = st.columns(len(POWERS), gap="medium")
    text.caption(
        "**Solid:** the deepest gap found, which is certified, but not proved to be the deepest. "
        f"**Dotted:** the mean gap of {TYPICAL_CLOUDS} Gaussian clouds, simulated, with its "
        "standard error. It is left out where it is too small to detect."
    )
    with st.sidebar:
        text.small_print(
            "A gap is how far the region falls short of its convex hull, as a share of r, the "
            "radius of a disc with the region's area. The radial gap is measured along a ray from "
            "the centre, which flatters a long, thin region. The Hausdorff gap is the plain "
            "distance."
        )
    for column, power in zip(columns, POWERS, strict=True):
        with column:
            found = work.with_progress("Certifying ordinary clouds", trends, power)
            chart(f"trend-{power:g}", trend_figure(found, power), height=300)


def _card(title: str, find: Find) -> None:
    chart(f"find-{title}", thumbnail(find), height=150)
    help = "Put it on the board."
    controls.button(title, partial(_load, find), help=help)
    radial, hausdorff = (
        _at_least(gap[0]) for gap in (find.verdict.gap, find.verdict.hausdorff_gap)
    )
    text.paragraph(f"Gap ≥ **{radial}**")
    setting = f"{len(find.points)} points, {counted(find.k, 'vote')}, power {find.power:g}"
    text.small_print(f"{setting}. Hausdorff gap ≥ {hausdorff}.")


def _at_least(gap: float) -> str:
    return Quantity(gap, Basis.LOWER_BOUND).figure(percent=True)


def _load(find: Find) -> None:
    state.commit(with_region(state.scene(), find.region))
