"""The row of questions, of which only the chosen one is worked out."""

from explorer.ui import controls, page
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
    page.heading("Certificates: what can I promise?")
    _QUESTIONS[controls.view("certificates.view")]()
