"""The controls and the table that several questions share."""

from collections.abc import Sequence

import streamlit as st

from explorer.core.quantity import counted
from explorer.core.risk.statement import Certificate
from explorer.scene.certificates import PAPERS_CASE, Setup
from explorer.ui import controls, state, text
from explorer.ui.text import Cell


def case_controls(given: Setup, *names: str) -> None:
    """The choice of case and rule, then those of these settings that matter for them."""
    controls.setting("certificates.about", segmented=True)
    setup_controls(given, "rule")
    if given.is_own and given.case.rule.discard_step:
        controls.setting("rules.discards", step=given.case.rule.discard_step)
    setup_controls(given, *names)


def setup_controls(given: Setup, *names: str) -> None:
    for name in names:
        key = f"certificates.{name}"
        if key in given.fields:
            options = {"step": given.case.rule.discard_step} if name == "discards" else {}
            controls.setting(key, given.fields[key], **options)
        if not given.is_own and controls.is_shown(key) and (note := _note(given, name)):
            st.caption(note)


def papers_case_button() -> None:
    about = "A staircase with 3 corners among 20 points, with independent x and y"
    controls.button("The paper's case", PAPERS_CASE, "certificates.cloud", help=about)


def _note(given: Setup, name: str) -> str:
    rule = given.case.rule
    if name == "k" and rule.fixed_size and rule.has_boundary:
        return f"This rule fixes K = {rule.fixed_size:,}."
    if name == "discards" and rule.discard_step > 1:
        uneven = state.scene()["certificates.discards"] % rule.discard_step
        return f"This rule discards in pairs, so r = {rule.discards:,}." if uneven else ""
    return ""


def subject(given: Setup) -> str:
    """A sentence that names the rule, N and K."""
    case, whose = given.case, "Your" if given.is_own else "A"
    size = f"{case.rule.symbol} = {case.k:,} {case.rule.size_words}"
    if case.rule.has_boundary:
        size = counted(case.k, case.rule.size_unit)
    return f"{whose} sample of {counted(case.n, 'point')} gives the {case.rule.noun} {size}."


def promise_cell(certificate: Certificate) -> Cell:
    if certificate.quantity is None or certificate.vacuous:
        return Cell(certificate.figure, muted=not certificate.applies)
    return Cell(certificate.figure, "bounds" if certificate.low else certificate.quantity.basis)


def certificate_table(certificates: Sequence[Certificate]) -> None:
    """Those that hold, with the others folded away under their reasons."""
    conditional = Cell(
        "Holds given K?",
        help="Yes: the confidence also holds among the samples that show this very K. "
        "No: it holds over all samples, and may be lower among these.",
    )
    if rows := [_row(each) for each in certificates if each.applies]:
        text.table(["Certificate", "Risk", conditional], rows)
    if others := [[each.name, each.reason] for each in certificates if not each.applies]:
        with st.expander(f"Certificates that do not apply here ({len(others)})"):
            text.table(["Certificate", "Why not"], others)


def _row(certificate: Certificate) -> list[str | Cell]:
    name = Cell(certificate.name, f"{certificate.premise}. {certificate.caveat}".strip())
    return [name, promise_cell(certificate), "Yes" if certificate.conditional else "No"]
