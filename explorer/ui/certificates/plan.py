"""How many samples a target risk takes."""

import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.sample_size import Plan, plans
from explorer.figures.certificates.promises import plan_figure, style_of
from explorer.scene.certificates import Setup, setup
from explorer.ui import controls, state, text, work
from explorer.ui.certificates.parts import setup_controls
from explorer.ui.chart import chart
from explorer.ui.text import Cell


def show() -> None:
    given = setup(state.scene(), "plan")
    with st.sidebar:
        setup_controls(given, "rule")
        target = controls.setting("certificates.target", format_func=percent)
        controls.setting("confidence")
        setup_controls(given, "discards", "k", "independent")
    arguments = given.rule, given.k, target, given.confidence, given.assumptions
    found = work.with_progress("Searching over N", plans, *arguments)
    if not found:
        text.lead(
            "No number of samples is enough: this rule's boundary is not proper and projective, "
            "so it gives no promise about one sample's risk."
        )
        return
    text.lead(_reading(found[0], target, given))
    chart("plan", plan_figure(found, target), height=430)
    text.table(
        ["Certificate", "Points needed", "How it treats the boundary size K", "Assumption"],
        (
            [
                Cell(plan.name, style=style_of(plan.key)),
                _needed(plan),
                _treatment(plan, given.rule.fixed_size),
                Cell(f"{plan.assumption}.", given.rule.assumption),
            ]
            for plan in found
        ),
    )


def _needed(plan: Plan) -> str:
    return f"more than {plan.limit:,}" if plan.needed is None else f"{plan.needed:,}"


def _treatment(plan: Plan, fixed_size: int | None) -> str:
    if fixed_size:
        return f"The rule fixes K = {fixed_size:,}."
    if plan.assumed_k is None:
        return "Leaves K random: the confidence is over all samples."
    return f"Needs the sample to show K ≤ {plan.assumed_k:,}; K tends to grow with N."


def _reading(plan: Plan, target: float, given: Setup) -> str:
    ending = ""
    if plan.assumed_k is not None:
        ending = f", provided that at most {plan.assumed_k:,} of them end up on the boundary"
    elif given.assumptions.source.independent:
        ending = " with independent x and y"
    elif given.rule.assumption:
        ending = "; that is approximate unless the assumption in the table is sure to hold"
    points = text.tint(f"{_needed(plan)} point{'s' * (plan.needed != 1)}", style_of(plan.key))
    return (
        f"To promise a risk of at most {percent(target)} with {percent(given.confidence)} "
        f"confidence, collect {points}{ending}."
    )
