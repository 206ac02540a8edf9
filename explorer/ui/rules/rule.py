"""One rule on the board: what it accepts, which points decide that, and what follows."""

import streamlit as st

from explorer.core.quantity import counted
from explorer.core.risk.certificates import Case
from explorer.core.risk.laws import BetaLaw, beta_name
from explorer.figures.framing import home_box
from explorer.figures.palette import RESULT
from explorer.figures.rules.layers import boundary_layers
from explorer.scene.summary import Overlay
from explorer.ui import overlays, page, state, text
from explorer.ui.board import board
from explorer.ui.rules import common
from explorer.ui.text import Cell, tint


def rule_view() -> None:
    with st.sidebar:
        common.rule_controls()
    _picture()


@page.live
def _picture() -> None:
    scene = state.scene()
    overlay, box = overlays.summary().overlay(scene["rules.rule"]), home_box(scene)
    rule = overlay.rule
    text.lead(_reading(overlay))
    left, right = page.columns([13, 8], gap="large")
    with left:
        layers = boundary_layers(overlay.fit, box)
        board("rule", layers, height=520, home=box, handles=common.handles(rule))
    with right:
        text.table(
            [rule.label, ""],
            [
                ["Boundary size" if rule.has_boundary else "Votes needed", _size(overlay)],
                [
                    Cell("True risk V", "the chance of rejecting a new point"),
                    overlays.risk_cell(overlay.risk),
                ],
                ["The two axioms", "hold, without ties" if rule.proper else "fail"],
                ["Law of V on this cloud", _law(overlay.case)],
                ["Guarantee on V", overlays.certificate_cell(overlay.guarantee)],
            ],
        )
        if rule.assumption:
            text.small_print(f"The law assumes this: {rule.assumption} Drag the pivot to move it.")


def _reading(overlay: Overlay) -> str:
    rule, fit = overlay.rule, overlay.fit
    if not len(fit.points):
        return common.EMPTY
    if fit.note:
        return f"{rule.summary} {fit.note}"
    if not rule.has_boundary:
        votes = tint(counted(fit.size, "vote"), RESULT)
        return (
            f"{rule.summary} Here that takes {votes}. Every point has a say, so none is a boundary."
        )
    size = tint(f"{counted(fit.size, 'point')} of {fit.count:,}", RESULT)
    if rule.ranks_scores:
        return (
            f"{rule.summary} The boundary is {size}. It is a proper one among the "
            f"{overlay.case.counted:,} that calibrate, given the shaping points (diamonds)."
        )
    if rule.proper:
        return f"{rule.summary} The boundary is {size}: delete the others, and nothing changes."
    return f"{rule.summary} It reports {size} as its boundary, which is not a proper one."


def _size(overlay: Overlay) -> Cell:
    rule = overlay.rule
    if not rule.has_boundary:
        note = "as many as ε calls for"
    elif rule.fixed_size and rule.discards:
        note = f"fixed in advance, counting {rule.discards} discarded"
    elif rule.fixed_size:
        note = "fixed in advance"
    elif rule.largest_size:
        note = f"random, at most {rule.largest_size}"
    else:
        note = "random, with no limit"
    return Cell(overlays.size_cell(overlay).text, note)


def _law(case: Case) -> Cell:
    if case.law is None:
        return Cell("none exact", case.why_no_law, muted=True)
    name = (
        beta_name(case.counted, case.k) if isinstance(case.law, BetaLaw) else "exact, and not beta"
    )
    return Cell(name, case.guarantee.assumption)
