"""The controls and the table that several questions share."""

from collections.abc import Iterable

import streamlit as st

from explorer.core.risk.statement import Certificate
from explorer.scene.certificates import Setup
from explorer.ui import controls, state, text
from explorer.ui.text import Cell


def setup_controls(given: Setup, *names: str) -> None:
    """The widgets of those settings that matter for the rule."""
    for name in names:
        key = f"certificates.{name}"
        if key in given.fields:
            options = {"step": given.rule.discard_step} if name == "discards" else {}
            controls.setting(key, given.fields[key], **options)
        if controls.is_shown(key) and (note := _note(given, name)):
            st.caption(note)


def _note(given: Setup, name: str) -> str:
    rule = given.rule
    if name == "k" and rule.fixed_size and not given.is_fullcp:
        return f"This rule fixes K = {rule.fixed_size:,}."
    if name == "discards" and rule.discard_step > 1:
        uneven = state.scene()["certificates.discards"] % rule.discard_step
        return f"This rule discards in pairs, so r = {rule.discards:,}." if uneven else ""
    return ""


def promise_cell(certificate: Certificate) -> Cell:
    if certificate.quantity is None or certificate.vacuous:
        return Cell(certificate.figure, muted=not certificate.applies)
    return Cell(certificate.figure, "bounds" if certificate.low else certificate.quantity.basis)


def certificate_table(certificates: Iterable[Certificate]) -> None:
    conditional = Cell(
        "Holds given K?",
        help="Yes: the confidence also holds among the samples that show this very K. "
        "No: it holds over all samples, and may be lower among these.",
    )
    text.table(["Certificate", "Risk", conditional, "Assumption"], map(_row, certificates))


def _row(certificate: Certificate) -> list[str | Cell | None]:
    if not certificate.applies:
        name, reason = (Cell(words, muted=True) for words in (certificate.name, certificate.reason))
        return [name, promise_cell(certificate), None, reason]
    assumption = Cell(f"{certificate.premise}.", certificate.caveat)
    conditional = "Yes" if certificate.conditional else "No"
    return [certificate.name, promise_cell(certificate), conditional, assumption]
