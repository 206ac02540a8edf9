"""The row of questions, of which only the chosen one is worked out."""

from explorer.ui import page
from explorer.ui.certificates import compare, multirisk, plan, robust

_QUESTIONS = {
    "compare": compare.show,
    "plan": plan.show,
    "robust": robust.show,
    "reserves": multirisk.show_reserves,
    "moments": multirisk.show_moments,
    "joint": multirisk.show_joint,
}


def view() -> None:
    folded = "reserves", "moments", "joint"
    chosen = page.tabbed("Certificates: what can I promise?", "certificates.view", folded)
    _QUESTIONS[chosen]()
