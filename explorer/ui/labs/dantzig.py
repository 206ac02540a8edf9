"""Recover a sparse vector from fewer measurements than unknowns."""

import numpy as np
import streamlit as st

from explorer.core.quantity import Basis, Quantity, counted
from explorer.core.trials.estimates import mean_of_runs, simulated_mean
from explorer.figures.labs import dantzig as figures
from explorer.figures.palette import BOUND
from explorer.labs.dantzig.experiment import Recovery, plane, recover
from explorer.labs.dantzig.isometry import Bracket
from explorer.labs.dantzig.milestones import milestones
from explorer.labs.milestone import exact
from explorer.scene.labs import recovery_request
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.labs import common

_ESTIMATE = text.tint("Dantzig estimate", figures.ESTIMATE)


def view() -> None:
    with st.sidebar:
        for name in "design", "sparsity", "noise", "level":
            controls.setting(f"dantzig.{name}")
        controls.seed_button("dantzig.seed", "New truth and noise")
        with controls.folded("Draws and seed"):
            controls.setting("dantzig.runs")
            controls.setting("dantzig.seed")
    chosen = page.tabbed("Dantzig selector", "dantzig.view")
    recovery = _one() if chosen == "one" else _many()
    _theorem_table(recovery)
    common.relation(
        "Sparsity plays the part of the boundary size K: when few coefficients matter, a few "
        "measurements certify all p of them, at the price of a factor ln p."
    )
    common.proof_panel(
        "dantzig",
        "Candès and Tao, *The Dantzig selector*. h is the estimate less the truth, for the first "
        "draw of the noise. Steps that need δ + θ < 1 appear only when it holds",
        lambda: milestones(_recover()),
    )


def _recover(runs: int | None = None) -> Recovery:
    request = recovery_request(state.scene(), runs)
    return work.with_progress("Solving linear programs", recover, *request)


def _one() -> Recovery:
    recovery = _recover(runs=1)
    rows, columns = recovery.design.shape
    true, chosen = recovery.truth != 0, recovery.estimates[0] != 0
    false = int(np.count_nonzero(chosen & ~true))
    error, refit = (
        exact(recovery.errors(fits)[0]).figure(digits=2)
        for fits in (recovery.estimates, recovery.refits)
    )
    text.lead(
        f"From {rows} noisy measurements of {columns} unknowns, the {_ESTIMATE} finds "
        f"**{np.count_nonzero(chosen & true)} of the {np.count_nonzero(true)}** that are not zero, "
        f"and {counted(false, 'false one') if false else 'no false ones'}; its squared error "
        f"is **{error}**, and **{refit}** after a {text.tint('refit', figures.REFIT)} "
        "(exact, for this draw)."
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart("stems", figures.stem_figure(recovery), 480)
    with right:
        chart("plane", figures.plane_figure(plane(recovery)), 425)
        st.caption(
            "The same problem with two unknowns. The diamond grows until it meets the "
            "coefficients that fit within λσ; meeting at a corner makes one of them zero."
        )
    return recovery


def _many() -> Recovery:
    words = st.container()
    recovery = _recover()
    errors, formula = recovery.errors(recovery.estimates), recovery.formula
    ratio = mean_of_runs(errors / recovery.oracle_error).figure(digits=2)
    opening = (
        f"Over {len(errors):,} simulated draws of the noise, the {_ESTIMATE} errs "
        f"**{ratio} times** as much as an "
        "oracle that is told which coefficients are not zero"
    )
    if formula is None:
        closing = f"; the theorem gives no bound, as {recovery.theorem.fault}."
    else:
        broken = int(np.count_nonzero(errors > formula))
        what = text.tint("bound", BOUND) if recovery.theorem.applies else "bound's formula"
        closing = f", and exceeds the {what} in **{broken or 'none'}** of them"
        closing += "." if recovery.theorem.applies else f"; here {recovery.theorem.fault}."
    with words:
        text.lead(opening + closing)
    chart("dantzig-errors", figures.error_figure(recovery), 400)
    means = [simulated_mean(errors), simulated_mean(recovery.errors(recovery.refits))]
    text.table(
        ["Mean squared error of the estimate", "Of its refit", "Of the oracle"],
        [[*means, exact(recovery.oracle_error)]],
    )
    return recovery


def _constant(bracket: Bracket | None) -> text.Cell:
    if bracket is None:
        return text.Cell("undefined", "3S is more than p", muted=True)
    if bracket.exact:
        return text.number(exact(round(bracket.low, 10)))
    low = Quantity(bracket.low, Basis.LOWER_BOUND).figure()
    high = Quantity(bracket.high, Basis.UPPER_BOUND).figure()
    return text.Cell(f"{low} to {high}", "certified; too many sets to try")


def _theorem_table(recovery: Recovery) -> None:
    theorem = recovery.theorem
    size, least = theorem.sparsity, Quantity(theorem.least_level, Basis.UPPER_BOUND).figure()
    header: list[str | text.Cell] = [
        text.Cell(
            "Isometry δ", help=f"How far any {2 * size} columns can stretch a squared length."
        ),
        text.Cell(
            "Orthogonality θ", help=f"How much any {size} columns can overlap {2 * size} others."
        ),
        "Design: δ + θ < 1",
        f"Threshold: λ ≥ {least}",
        text.Cell("The theorem's bound", help="16 λ²Sσ²/(1 − δ − θ)², on the squared error."),
        "With probability",
    ]
    design = {True: "✓ yes", False: "✗ no", None: "not known"}[theorem.design_passes]
    promise = [text.Cell("does not apply", muted=True), text.Cell("–", muted=True)]
    if theorem.probability is not None and recovery.formula is not None:
        promise = [
            text.number(Quantity(recovery.formula, Basis.UPPER_BOUND)),
            text.number(Quantity(theorem.probability, Basis.LOWER_BOUND), percent=True),
        ]
    total = _constant(theorem.total)
    row = [
        _constant(theorem.delta),
        _constant(theorem.theta),
        text.Cell(design, f"the sum is {total.text}"),
        text.Cell("✓ yes" if theorem.level_passes else "✗ no", "the least λ is √(2 ln p)"),
        *promise,
    ]
    text.table(header, [row])
    if state.scene()["dantzig.design"].startswith("gaussian"):
        st.caption(
            "Gaussian designs this small fail the condition even at S = 1. The selector often "
            "works all the same: the condition is sufficient, not necessary."
        )
