"""Two rules that show why a boundary size alone certifies nothing."""

import streamlit as st

from explorer.core.quantity import Basis, Quantity, percent, rounded
from explorer.core.risk.laws import beta_name
from explorer.core.rules import RULES
from explorer.core.rules.trap import Trap, run_trap
from explorer.core.trials.curves import curves
from explorer.core.trials.experiment import BACKGROUND_BUDGET, Experiment
from explorer.figures.palette import COMPARATOR, RESULT, VIOLATION
from explorer.figures.risk_laws.curves import curves_figure
from explorer.figures.rules.no_go import gap_figure, trap_figure
from explorer.scene.cloud import Recipe
from explorer.scene.settings import narrowed
from explorer.ui import controls, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import Cell, tint

_GAP_TRIALS = 10_000


def gap_view() -> None:
    with st.sidebar:
        n = controls.setting("rules.gap_n")
        controls.seed_button("rules.seed", "Another sample")
    # Directions in a uniform disc are uniform on the circle.
    disc, seed = Recipe("disc").distribution(), state.scene()["rules.seed"]
    experiment = Experiment(RULES["gap"], disc, n, 2, seed)
    arguments = experiment, _GAP_TRIALS, BACKGROUND_BUDGET
    trials = work.with_progress("Drawing samples", Experiment.trials, *arguments)
    promised = Quantity(float(experiment.beta.sf(1 / n)), Basis.REFERENCE).figure(percent=True)
    text.lead(
        f"Two points mark the {tint('largest gap', VIOLATION)}, yet the "
        f"{tint('beta law', COMPARATOR)} of size 2 fails: it gives a risk above 1/{n} a chance of "
        f"{promised}, and the largest of {n} gaps is **always** above it."
    )
    left, right = st.columns([8, 12], gap="large")
    with left:
        sample = disc.sample(seed, n)
        boundary = experiment.rule.fit(sample)
        chart("gap", gap_figure(sample, boundary), height=500)
    with right:
        beta, gap = beta_name(n, 2), "Largest gap, with 95% band"
        drawn = curves("tail", {beta: experiment.beta}, {gap: trials.risks})
        styles = {beta: COMPARATOR, gap: VIOLATION}
        chart("gap-tail", curves_figure(drawn, styles, upright=(f"1/{n}", 1 / n)), height=500)
    risk = Quantity(boundary.risk(disc), Basis.EXACT).text(percent=True)
    text.small_print(
        f"Calafiore's proposition 10.1. This sample's risk is {risk}; the tail is from "
        f"{trials.count:,} samples. Deleting an accepted point can open a larger gap, which breaks "
        "projectivity."
    )


def trap_view() -> None:
    with st.sidebar:
        n = controls.setting("rules.trap_n")
        k = controls.setting("rules.trap_k", narrowed("rules.trap_k", high=n))
        trap = Trap(n, k, controls.setting("rules.trap_level"))
        controls.seed_button("rules.seed", "Another sample")
    run = work.cached(run_trap, trap, state.scene()["rules.seed"])
    risk = Quantity(trap.risk(run.sprung), Basis.EXACT)
    text.lead(
        f"This rule {tint('accepts', RESULT)} everything, unless all points fall left of an edge. "
        f"Then it reports K = {k} and {tint('rejects', VIOLATION)} {risk.text(percent=True)}: so "
        f"given K = {k}, the risk is above {percent(trap.level)} **every time**."
    )
    chart("trap", trap_figure(run), height=340)
    rare = Cell(rounded(trap.chance), "exact")
    text.table(
        ["Samples with", "Risk", "Chance", f"Seen in {run.draws:,} draws"],
        [
            ["K = 0", Cell("0", "exact"), "all the rest", f"{run.draws - run.hits:,}"],
            [f"K = {k}", text.number(risk, percent=True), rare, f"{run.hits:,}"],
        ],
    )
    text.small_print(
        "Calafiore's theorem 10.2. The slivers' places encode the K smallest points, so the "
        "rule is a true compression. No promise given K alone can cover it; one over all samples "
        "can, as the case is rare. The lower sample is drawn from the law given K."
    )
