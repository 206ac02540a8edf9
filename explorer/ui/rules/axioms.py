"""The axiom checker: hold points out by hand, or search for a split that breaks an axiom."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from explorer.core.quantity import counted
from explorer.core.rules import Rule
from explorer.core.rules.axioms import (
    EXHAUSTIVE_LIMIT,
    AxiomSearch,
    Split,
    check_split,
    search_splits,
)
from explorer.core.types import Ints
from explorer.figures.framing import home_box
from explorer.figures.palette import RESULT, VIOLATION
from explorer.figures.rules.layers import split_layers
from explorer.scene.fitting import rule_of
from explorer.scene.rules import first_points, held_out
from explorer.ui import controls, page, state, text, work
from explorer.ui.board import Picker, board
from explorer.ui.rules import common
from explorer.ui.text import Cell, tint

# As many row numbers as the setting has room for.
_MOST_BY_HAND = 120


def axioms_view() -> None:
    with st.sidebar:
        common.rule_controls()
        with controls.folded("Hold out by keyboard"):
            controls.setting("rules.held_out")
    _picture()


@page.live
def _picture() -> None:
    scene = state.scene()
    rule, box, words, search = (
        rule_of(scene, scene["rules.rule"]),
        home_box(scene),
        page.place(),
        None,
    )
    left, right = page.columns([12, 9], gap="large")
    with right:
        searching = controls.setting("rules.search")
        waiting = page.place()
    if searching and not state.dragging():
        with waiting:
            search = work.with_progress("Trying splits", search_splits, rule, scene.points)
    found = search and (search.projectivity or search.equivalence)
    paused, by_hand = searching and state.dragging(), held_out(scene)
    split = found or check_split(rule, scene.points, by_hand[:0] if paused else by_hand)
    with words:
        reading = _search_reading(rule, search) if search else _reading(rule, split)
        reading = "Let go to search again." if paused else reading
        text.lead(reading if len(scene.points) else common.EMPTY)
    with left:
        layers = split_layers(split, scene.points, box)
        picker = Picker("Hold out", partial(_toggled, split.held_out))
        board("axioms", layers, height=520, home=box, picker=picker, handles=common.handles(rule))
    if paused:
        return
    with right:
        _both_sides(split)
        with page.place(horizontal=True):
            controls.button("Put all back", _holding(split.held_out[:0]), "rules.held_out")
            if searching and len(scene.points) > EXHAUSTIVE_LIMIT:
                label, tip = f"Keep {EXHAUSTIVE_LIMIT} points", "Then every split can be tried."
                controls.button(label, _keep_few, "rules.search", help=tip)


def _both_sides(split: Split) -> None:
    held, kept = len(split.held_out), not len(split.lost)
    accepted = _answer(not len(split.rejected), f"{len(split.rejected):,} of {held:,} rejected")
    retained = _answer(kept, f"{len(split.lost):,} of its {split.whole.size:,} held out")
    changed = len(np.setxor1d(split.part_indices, split.whole.indices))
    same = _answer(split.same_boundary, f"{counted(changed, 'point')} in one and not the other")
    text.table(
        [Cell("Boundary equivalence", "the two answers must agree"), _outcome(split.equivalent)],
        [["Are all held-out points accepted?", accepted], ["Is the full boundary kept?", retained]],
    )
    outcome = _outcome(split.projective) if kept else Cell("not tested", muted=True)
    text.table(
        [Cell("Projectivity", "a yes must lead to a yes"), outcome],
        [["Is the full boundary kept?", retained], ["Do the kept points give it again?", same]],
    )


def _answer(yes: bool, why_not: str) -> Cell:
    return Cell("Yes") if yes else Cell("No", why_not)


def _outcome(holds: bool) -> Cell:
    return Cell("holds", style=RESULT) if holds else Cell("fails", style=VIOLATION)


def _reading(rule: Rule, split: Split) -> str:
    if not len(split.held_out):
        return "Choose the **Hold out** tool and click on points: the rule runs again without them."
    held = counted(len(split.held_out), "point")
    if not (split.equivalent and split.projective):
        return f"Holding out {held} {_breach(rule, split)}"
    if len(split.lost):
        return (
            f"Holding out {held} takes away part of the boundary, and the rest then "
            f"{tint('reject', VIOLATION)} a held-out point, just as the axioms demand."
        )
    if not (rule.proper or split.same_decision):
        return (
            f"Holding out {held} keeps the marked points, yet {tint('the decision', RESULT)} "
            "moves: they are not all that it depends on, so they are no proper boundary."
        )
    return (
        f"Holding out {held} keeps the whole boundary, so {tint('the decision', RESULT)} stays and "
        "accepts what was held out, just as the axioms demand."
    )


def _search_reading(rule: Rule, search: AxiomSearch) -> str:
    if split := search.projectivity or search.equivalence:
        held = counted(len(split.held_out), "point")
        return f"A counterexample: holding out {held} {_breach(rule, split)}"
    if search.exhaustive:
        return (
            f"Every possible split was tried, {search.tried:,} in all, and both axioms "
            f"{tint('hold on this cloud', RESULT)}. That says nothing of other clouds."
        )
    return (
        f"No counterexample among {search.tried:,} sampled splits, which is **no proof**. "
        f"With {EXHAUSTIVE_LIMIT} points or fewer, the search tries every split."
    )


def _breach(rule: Rule, split: Split) -> str:
    axioms = {"boundary equivalence": split.equivalent, "projectivity": split.projective}
    broken = " and ".join(name for name, holds in axioms.items() if not holds)
    sentence = f"{tint(f'breaks {broken}', VIOLATION)}."
    if rule.proper:
        return f"{sentence} The cause is a tie, which a continuous distribution never produces."
    if rule.ranks_scores:
        return (
            f"{sentence} That changes which points shape the score. With those fixed, both axioms "
            "hold among the others, and give the beta law."
        )
    return f"{sentence} So this rule's {rule.symbol} is no ground for a beta law."


def _toggled(shown: Ints, row: int) -> dict[str, Any]:
    """Quick clicks arrive together, so each starts from the scene that the last one left."""
    rows = shown if state.scene()["rules.search"] else held_out(state.scene())
    return _holding(np.setxor1d(rows[:_MOST_BY_HAND], [row]))


def _holding(rows: Ints) -> dict[str, Any]:
    numbers = state.scene().cloud.rows.numbers[rows]
    return {"rules.held_out": " ".join(map(str, numbers)), "rules.search": False}


def _keep_few() -> None:
    state.commit(
        first_points(state.scene(), EXHAUSTIVE_LIMIT),
        said=f"Kept only the first {EXHAUSTIVE_LIMIT} points.",
    )
