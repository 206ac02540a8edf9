"""Every certificate for one rule, side by side."""

import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.certificates import certificates
from explorer.core.risk.statement import Certificate
from explorer.figures.certificates.promises import comparison_figure, style_of
from explorer.scene.certificates import Setup, settings_of_cloud, setup
from explorer.ui import controls, state, text
from explorer.ui.certificates.parts import certificate_table, setup_controls
from explorer.ui.chart import chart


def show() -> None:
    scene = state.scene()
    given = setup(scene)
    with st.sidebar:
        setup_controls(given, "rule", "n", "discards", "k")
        controls.setting("epsilon" if given.is_fullcp else "confidence")
        setup_controls(given, "independent", "ties")
        controls.button(
            "Use my cloud",
            lambda: state.change(settings_of_cloud(state.scene())),
            "certificates.cloud",
            help="Take N, K and the assumptions from the cloud on the Explore page",
        )
    leading, every = given.case.guarantee, certificates(given.case)
    text.lead(_reading(given, leading))
    if drawn := sum(each.applies and not each.vacuous for each in every):
        chart("certificates", comparison_figure(every), height=min(90 + 65 * drawn, 300))
    certificate_table(sorted(every, key=lambda each: not each.applies))
    if drawn > 1 and not state.in_lesson():
        st.caption(
            "Choose one certificate before you see K. "
            "Taking the smallest afterwards costs confidence."
        )


def _reading(given: Setup, leading: Certificate) -> str:
    if not leading.applies:
        return f"Nothing can be promised. {leading.reason}"
    if leading.vacuous:
        return leading.sentence
    limit = text.tint(f"at most {leading.limit}", style_of(leading.key))
    if leading.confidence is None:
        return (
            f"With {given.n:,} points, FullCP rejects {limit} of new points on average over "
            f"samples; it promises nothing about your one sample. {leading.caveat}"
        )
    if leading.approximate:
        return (
            f"With {given.k:,} of {given.n:,} points on the boundary, {limit} of new points will "
            f"be rejected, with roughly {percent(given.confidence)} confidence. It is approximate "
            f"unless this is sure: {leading.caveat}"
        )
    needs_independence = leading.key == "exact" and given.assumptions.source.independent
    proviso = " and independent x and y" if needs_independence else ""
    return (
        f"With {given.k:,} of {given.n:,} points on the boundary{proviso}, "
        f"{limit} of new points will be rejected, with {percent(given.confidence)} confidence."
    )
