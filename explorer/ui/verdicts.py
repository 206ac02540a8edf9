"""The verdict on the beta formula, in the words that every page uses."""

from explorer.core.quantity import Basis
from explorer.core.trials.assessment import Assessment


def verdict_words(found: Assessment) -> str:
    """What follows "the beta formula is"."""
    if found.verdict != "close":
        return f"**{found.verdict}**"
    simulated = found.delivered is not None and found.delivered.basis is Basis.SIMULATED
    return f"within {'simulation' if simulated else 'numerical'} error of the truth"
