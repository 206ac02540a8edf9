"""Every certificate for one rule, side by side."""

import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.certificates import certificates
from explorer.core.risk.statement import Certificate
from explorer.figures.certificates.promises import comparison_figure, style_of
from explorer.scene.certificates import setup
from explorer.ui import controls, overlays, state, text
from explorer.ui.certificates import parts
from explorer.ui.chart import chart


def show() -> None:
    given = setup(overlays.summary())
    rule = given.case.rule
    with st.sidebar:
        parts.case_controls(given, "n", "discards", "k")
        if rule.takes_epsilon:
            controls.setting("epsilon")
        if rule.has_boundary:
            controls.setting("confidence")
        parts.setup_controls(given, "independent", "ties")
        parts.papers_case_button()
    leading, every = given.case.guarantee, certificates(given.case)
    text.lead(f"{parts.subject(given)} {_reading(leading)}")
    if given.note:
        text.caption(given.note)
    if drawn := sum(each.applies and not each.vacuous for each in every):
        chart("certificates", comparison_figure(every), height=min(90 + 65 * drawn, 300))
    parts.certificate_table(every)
    if drawn > 1 and not state.in_lesson():
        st.caption(
            "Choose one certificate before you see K. "
            "Taking the smallest afterwards costs confidence."
        )


def _reading(leading: Certificate) -> str:
    if not leading.applies or leading.vacuous:
        return leading.sentence
    bound = "roughly at most" if leading.approximate else "at most"
    limit = text.tint(f"{bound} {leading.limit}", style_of(leading.key))
    level = "on average over samples; one sample's share may be higher"
    if leading.confidence is not None:
        level = f"with {percent(leading.confidence)} confidence"
    return f"{leading.premise}, {limit} of new points will be rejected, {level}. {leading.caveat}"
