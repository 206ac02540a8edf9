"""The VC lab's view of the shared cloud: how many subsets each family cuts from it."""

import math

import numpy as np
import streamlit as st

from explorer.core.quantity import Basis, Quantity
from explorer.figures.labs import vc as figures
from explorer.labs.vc.census import Index, census, growth_of
from explorer.labs.vc.families import FAMILIES
from explorer.labs.vc.milestones import cloud_milestones
from explorer.scene.cloud import Cloud
from explorer.ui import controls, page, state, text, work
from explorer.ui.board import board
from explorer.ui.chart import chart
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.labs import common

PAPER = (
    "Vapnik and Chervonenkis, *On the Uniform Convergence of Relative Frequencies of Events to "
    "Their Probabilities*"
)
# Larger clouds are counted when the hand lets go.
_LIVE_POINTS = 120
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def view() -> None:
    with st.sidebar:
        cloud_controls()
        controls.button("Load a 4 × 4 grid", _load_grid, "vc.grid", help="Ties lower the index.")
    _pictures()
    common.relation(
        "The fewer subsets a family can cut out, the less it can flatter a sample. One cloud has "
        "an index, but entropy and deviation need a distribution: see *Many samples*."
    )
    points, family = state.scene().points, state.scene()["vc.family"]
    common.proof_panel("vc", PAPER, lambda: work.cached(cloud_milestones, points, family))


def _load_grid() -> None:
    state.commit(state.scene().with_cloud(Cloud(np.indices((4, 4), dtype=float).reshape(2, -1).T)))


@page.live
def _pictures() -> None:
    scene = state.scene()
    family, words = scene["vc.family"], page.place()
    points = (scene if len(scene.points) <= _LIVE_POINTS else state.settled_scene()).points
    left, right = page.columns([11, 9], gap="medium")
    with left:
        layers = [figures.example_layer(scene.points, family)] if len(scene.points) else []
        board("vc", layers, height=400, showlegend=False)
    indices = work.with_progress("Counting subsets", census, points)
    with words:
        text.lead(_reading(indices[family], family))
    with right:
        growth = (*work.cached(growth_of, points, family), indices[family])
        chart("growth", figures.growth_figure(growth, family), 440)
    _table(indices, family)


def _count(value: int, upward: bool = False) -> str:
    """In full while it is short. It may have 60,000 digits."""
    if value < 10**12:
        return f"{value:,}"
    if value.bit_count() == 1:
        return f"2{str(value.bit_length() - 1).translate(_RAISED)}"
    power = int(math.log10(value))
    digits = Quantity(value / 10**power, Basis.UPPER_BOUND if upward else Basis.EXACT).figure()
    return f"{digits} × 10{str(power).translate(_RAISED)}"


def _reading(index: Index, family: str) -> str:
    sets = FAMILIES[family]
    if not index.points:
        return "Click on the board to add points, and see how many subsets can be cut from them."
    subsets = text.tint(f"{_count(index.value, not index.exact)} subsets", figures.INDEX)
    if not index.exact:
        return (
            f"{sets.label} cut at most {subsets} from these {index.points:,} points; the exact "
            f"count takes up to {sets.most_points:,} distinct points."
        )
    these = "this point" if index.points == 1 else f"these {index.points:,} points"
    whole = 2**index.points
    share = "every one there is" if index.value == whole else f"out of {_count(whole)} in all"
    return (
        f"{sets.label}, like the one shaded, cut {subsets} from {these}, {share}: "
        "that number is their index."
    )


def _table(indices: dict[str, Index], chosen: str) -> None:
    header = [
        text.Cell(sets.label, style=figures.INDEX if name == chosen else None)
        for name, sets in FAMILIES.items()
    ]
    counted, most = [text.Cell("Index")], [text.Cell("Most for any points")]
    for name, sets in FAMILIES.items():
        index = indices[name]
        basis = Basis.EXACT if index.exact else Basis.UPPER_BOUND
        counted.append(
            text.Cell(_count(index.value, not index.exact), basis, muted=not index.exact)
        )
        origin = "growth function" if sets.growth else "Sauer's bound"
        most.append(text.Cell(_count(sets.ceiling(index.points), upward=True), origin))
    text.table(["", *header], [counted, most])
