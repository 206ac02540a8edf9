"""How many samples a target risk takes."""

import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.plan import Plan
from explorer.core.risk.sample_size import plans
from explorer.figures.certificates.promises import plan_figure, style_of
from explorer.scene.certificates import setup
from explorer.ui import controls, overlays, text, work
from explorer.ui.certificates import parts
from explorer.ui.chart import chart
from explorer.ui.text import Cell


def show() -> None:
    given = setup(overlays.summary(), "plan")
    with st.sidebar:
        parts.case_controls(given)
        target = controls.setting("certificates.target", format_func=percent)
        controls.setting("confidence")
        parts.setup_controls(given, "discards", "k", "independent")
        parts.papers_case_button()
    case = given.case
    arguments = case.rule, case.k, target, case.confidence, case.assumptions
    found = work.with_progress("Searching over N", plans, *arguments)
    leading, drawn = found[0], [plan for plan in found if plan.promise.applies]
    text.lead(
        str(leading).replace(leading.figure, text.tint(leading.figure, style_of(leading.key)))
    )
    if not drawn:
        return
    if not leading.promise.applies:
        text.caption(
            "The plans below hold K still, so expect to need more. A generated cloud gets a plan "
            "that allows for growth, and so does a rule that limits K, such as the bounding box."
        )
    chart("plan", plan_figure(drawn, target), height=430)
    text.table(
        ["Certificate", "Sample needed", "How it treats the boundary size K"],
        (_row(plan, case.rule.fixed_size is not None) for plan in drawn),
    )


def _row(plan: Plan, is_fixed: bool) -> list[str | Cell]:
    promise, treatment = plan.promise, plan.proviso or "It holds over all samples, whatever K is."
    if plan.needed is None:
        needed = Cell(plan.figure, f"the search stops at {plan.sizes[-1]:,}", muted=True)
    else:
        needed = Cell(plan.figure, "approximate" if promise.approximate else "")
    return [
        Cell(plan.name, f"{promise.premise}. {promise.caveat}".strip(), style_of(plan.key)),
        needed,
        "The rule fixes K in advance." if is_fixed else treatment,
    ]
