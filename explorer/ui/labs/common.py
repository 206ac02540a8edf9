"""What every lab's page has: its link to the explorer, and its proof checked."""

from collections.abc import Callable, Sequence

import streamlit as st

from explorer.labs.milestone import Milestone
from explorer.ui import text


def relation(sentence: str) -> None:
    text.small_print(f"**What can a sample certify?** {sentence}")


def proof_panel(key: str, source: str, steps: Callable[[], Sequence[Milestone]]) -> None:
    """Folded, and measured only once it is opened."""
    panel = st.expander("Check the proof on this run", key=f"proof-{key}", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if measured := steps():
            text.table(["Step", "Left side", "Right side", "Verdict"], map(_row, measured))
        else:
            st.markdown("This run gives nothing to check.")
        st.caption(f"The steps are numbered as in {source}.")


def _row(step: Milestone) -> list[text.Cell]:
    left, right = step.figures
    return [
        text.Cell(step.statement, step.name),
        text.Cell(left, step.left.basis),
        text.Cell(right, step.right.basis),
        _verdict(step),
    ]


def _verdict(step: Milestone) -> text.Cell:
    """A step whose hypothesis is missing claims nothing, so it cannot fail."""
    if not step.unmet:
        return text.Cell("✓ holds" if step.holds else "✗ fails")
    if step.holds:
        return text.Cell("✓ holds", f"not promised: {step.unmet}")
    return text.Cell("does not apply", step.unmet, muted=True)
