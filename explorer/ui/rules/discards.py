"""Discarding points: the cascade keeps the beta law, and a free choice breaks it."""

from collections.abc import Sequence

import streamlit as st

from explorer.core.quantity import Basis, Quantity, percent
from explorer.core.risk.laws import beta_name
from explorer.core.rules import RULES
from explorer.core.rules.cascade import SUPPORT_SIZE, Stage, cascade
from explorer.core.trials.curves import curves
from explorer.core.trials.discarding import cascade_trials, generic_trials
from explorer.core.trials.estimates import share_above, simulated_mean
from explorer.core.trials.experiment import Experiment
from explorer.figures.framing import home_box
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED, VIOLATION, Style
from explorer.figures.risk_laws.curves import curves_figure
from explorer.figures.rules.layers import cascade_layers, pivot_layer
from explorer.scene.fitting import center_of, rule_of
from explorer.scene.rules import cascade_experiment
from explorer.ui import controls, overlays, page, state, text, work
from explorer.ui.board import board
from explorer.ui.chart import chart
from explorer.ui.rules import common
from explorer.ui.text import Cell, tint


def cascade_view() -> None:
    with st.sidebar:
        program = RULES[controls.setting("rules.program")]
        controls.setting("rules.stage")
        common.sample_controls(program)
    _cascade_picture()


@page.live
def _cascade_picture() -> None:
    scene = state.scene()
    program, box = scene["rules.program"], home_box(scene)
    stages = cascade(rule_of(scene, program), scene.points, scene["rules.stage"])
    text.lead(_cascade_reading(stages) if len(scene.points) else common.EMPTY)
    left, right = page.columns([11, 9], gap="large")
    with left:
        layers = cascade_layers(stages, scene.points, box)
        if RULES[program].assumption:
            layers.append(pivot_layer(center_of(scene)[0], box))
        board("cascade", layers, height=520, home=box, handles=common.handles(RULES[program]))
    # Another size or pivot needs a new simulation, which waits for the release.
    experiment = cascade_experiment(scene)
    if experiment and experiment == cascade_experiment(state.settled_scene()):
        with right:
            _cascade_law(experiment, stages[-1])


def _cascade_reading(stages: Sequence[Stage]) -> str:
    last, number = stages[-1], len(stages) - 1
    if last.certified.note:
        return f"The cascade stops at stage {number}. {last.certified.note}"
    support = tint(f"d = {SUPPORT_SIZE} support points", RESULT)
    if not number:
        return f"At stage 0 the program rests on {support}. Raise the stage to remove them."
    removed = tint(f"r = {len(last.removed)} removed points", VIOLATION)
    certified = tint("certified set", BOUND)
    case = last.certified.case(state.scene()["confidence"], state.scene().assumptions)
    if case.law is None:
        return (
            f"The {removed} and the last {support} mark the {certified}, which every stage "
            f"accepts. On this cloud its risk need not follow the beta law. {case.why_no_law}"
        )
    return (
        f"The {removed} and the last {support} form a proper boundary of the {certified}, which "
        f"every stage accepts. So its risk follows the beta law of size r + d, "
        f"{case.guarantee.assumption}. The {tint('final decision', RESULT)} is never riskier."
    )


def _cascade_law(experiment: Experiment, last: Stage) -> None:
    certified, final = work.with_progress("Drawing samples", cascade_trials, experiment)
    beta, known = beta_name(experiment.n, experiment.k), state.scene().distribution
    risks = {"Certified set": certified.risks, "Final decision": final.risks}
    styles = {"Certified set": Style(BOUND.colour), "Final decision": RESULT, beta: COMPARATOR}
    chart("cascade", curves_figure(curves("tail", {beta: experiment.beta}, risks), styles), 330)
    holds = experiment.case.assured
    law_mean = Quantity(experiment.beta.mean(), Basis.EXACT if holds else Basis.REFERENCE)
    rows: list[list[Cell | None]] = [
        [
            Cell(name, style=styles[name]),
            overlays.risk_cell(decision.true_risk(known) if known else None),
            _share(simulated_mean(values)),
        ]
        for (name, values), decision in zip(
            risks.items(), (last.certified, last.final), strict=True
        )
    ]
    rows.append([Cell(beta, style=COMPARATOR), None, _share(law_mean)])
    text.table(["Risk of", "This cloud", "Mean over samples"], rows)
    source = "this generator" if known else "a Gaussian, as this cloud has no generator"
    note = f"{certified.count:,} samples of {experiment.n:,} points from {source}, with 95% bands."
    if not holds:
        chance = Quantity(experiment.case.assumption_failure, Basis.EXACT).text(percent=True)
        note += f" A side runs out in {chance} of samples, which count as risk 100%."
    text.caption(note)


def generic_view() -> None:
    with st.sidebar:
        n = controls.setting("rules.generic_n")
        discards = controls.setting("rules.generic_discards")
        confidence = controls.setting("confidence")
    found = work.with_progress("Drawing samples", generic_trials, n, discards - discards % 2)
    limit, bound = found.limits(confidence)
    broken = share_above(found.shortest, limit.value).text(percent=True)
    free, peeled = "Discards chosen freely", "Discards peeled in pairs"
    text.lead(
        f"{tint('Choosing', VIOLATION)} which {found.discards} of {n} points to discard, to get "
        f"the shortest interval, breaks the {percent(confidence)} limit of the "
        f"{tint('r + d beta law', COMPARATOR)} in {broken} of samples. Only the wider "
        f"{tint('generic bound', BOUND)} covers any choice."
        if found.discards
        else "With no discards there is nothing to choose: both rules follow the beta law."
    )
    beta, generic = beta_name(n, found.discards + 2), "Generic discarding bound"
    risks = {peeled: found.slab, free: found.shortest}
    styles = {peeled: SIMULATED, free: VIOLATION, beta: COMPARATOR, generic: BOUND}
    drawn = curves("tail", {beta: found.law}, risks, 2e-4, confidence)
    drawn.laws[generic] = found.generic_tail(drawn.levels)
    left, right = st.columns([13, 8], gap="large")
    with left:
        chart("generic", curves_figure(drawn, styles), height=520)
    with right:
        header: list[str | Cell] = [
            "Samples with risk above",
            Cell(limit.figure(percent=True), "the beta limit"),
            Cell(bound.figure(percent=True), "the generic bound"),
        ]
        rows = [
            [
                Cell(name, style=styles[name]),
                *(_share(share_above(values, q.value)) for q in (limit, bound)),
            ]
            for name, values in risks.items()
        ]
        text.table(header, rows)
        text.small_print(
            f"From {len(found.slab):,} samples of uniform points, with 95% bands. Both rules solve "
            "the slab program, which has d = 2 variables, and both end up rejecting r points."
        )


def _share(quantity: Quantity | None) -> Cell | None:
    return None if quantity is None else text.number(quantity, percent=True)
