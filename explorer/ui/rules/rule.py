"""One rule on the board: what it accepts, which points decide that, and what follows."""

import streamlit as st

from explorer.core.quantity import counted
from explorer.core.rules import Boundary, Rule
from explorer.figures.framing import home_box
from explorer.figures.palette import RESULT
from explorer.figures.rules.layers import boundary_layers
from explorer.scene.rules import guarantee, rule_of
from explorer.ui import page, state, text
from explorer.ui.board import board
from explorer.ui.overlays import certificate_cell
from explorer.ui.rules import common
from explorer.ui.text import Cell, tint


def rule_view() -> None:
    with st.sidebar:
        common.rule_controls()
    _picture()


@page.live
def _picture() -> None:
    scene = state.scene()
    rule, box = rule_of(scene), home_box(scene)
    boundary = rule.fit(scene.points)
    text.lead(_reading(rule, boundary, len(scene.points)))
    left, right = page.columns([13, 8], gap="large")
    with left:
        layers = boundary_layers(boundary, scene.points, box)
        board("rule", layers, height=520, home=box, handles=common.handles(rule))
    with right:
        text.table(
            [rule.label, ""],
            [
                ["Boundary size", Cell(f"K = {boundary.size:,}", _size_note(rule))],
                [
                    Cell("True risk V", "the chance of rejecting a new point"),
                    common.risk_cell(rule, boundary),
                ],
                ["The two axioms", "hold, without ties" if rule.proper else "fail"],
                ["Law of V given K", _law(rule)],
                ["Guarantee on V", certificate_cell(guarantee(scene, rule, boundary))],
            ],
        )
        if rule.assumption:
            text.small_print(f"The law assumes this: {rule.assumption} Drag the pivot to move it.")


def _reading(rule: Rule, boundary: Boundary, count: int) -> str:
    if not count:
        return common.EMPTY
    if boundary.shortfall:
        return f"Nothing is accepted. {boundary.shortfall}"
    size = tint(f"{counted(boundary.size, 'point')} of {count:,}", RESULT)
    if rule.proper:
        return f"{rule.summary} The boundary is {size}: delete the others, and nothing changes."
    return f"{rule.summary} It reports {size} as its boundary, which is not a proper one."


def _size_note(rule: Rule) -> str:
    if hasattr(rule, "rank"):
        return "the votes that ε calls for, and at least 1"
    if rule.fixed_size:
        return "fixed in advance" + f", counting {rule.discards} discarded" * (rule.discards > 0)
    return f"random, at most {rule.largest_size}" if rule.largest_size else "random, with no limit"


def _law(rule: Rule) -> Cell:
    if not rule.proper:
        return Cell("none", "K says nothing without the axioms", muted=True)
    if rule.fixed_size:
        proviso = ", under the assumption below" * bool(rule.assumption)
        return Cell("Beta(K, N − K + 1)", f"for every continuous distribution{proviso}")
    if rule.law(4, rule.smallest_size, independent=True):
        return Cell("exact, and not beta", "for independent coordinates only")
    return Cell("no formula", "the Risk laws page simulates it")
