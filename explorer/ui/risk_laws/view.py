"""The Risk laws page: its controls, and one question at a time."""

import streamlit as st

from explorer.core.trials.experiment import Experiment
from explorer.scene.risk_laws import (
    PRESETS,
    choosing_rule,
    dependence_experiment,
    experiment_of,
    has_correlation,
)
from explorer.scene.settings import FIELDS, narrowed
from explorer.scene.settings.risk_laws import MAX_SIZE
from explorer.ui import controls, page, state, text
from explorer.ui.risk_laws import dependence, law, profile, sizes

_VIEWS = {
    "law": law.law_view,
    "trials": law.trials_view,
    "sizes": sizes.sizes_view,
    "profile": profile.profile_view,
    "moments": profile.moments_view,
    "dependence": dependence.dependence_view,
}


def view() -> None:
    question = page.tabbed(
        "Risk laws: when is the beta law right?", "risk_laws.view", ("profile", "moments")
    )
    experiment = _experiment(question)
    with st.sidebar:
        _controls(question, experiment)
    _answer(question)
    if question == "moments" and not controls.are_hidden():
        profile.state_the_theorem()
    text.small_print(
        f"{experiment.rule.label}: {experiment.rule.summary} {experiment.rule.assumption} "
        "The risk V is the chance that a new point is rejected, and K counts the sample points "
        "that decide the rule."
    )


def _experiment(question: str) -> Experiment:
    return (dependence_experiment if question == "dependence" else experiment_of)(state.scene())


@page.live
def _answer(question: str) -> None:
    _VIEWS[question](_experiment(question))


def _controls(question: str, experiment: Experiment) -> None:
    if controls.is_shown(name := "risk_laws.rule", FIELDS[name].label):
        controls.widget(name, FIELDS[name], state.scene()[name], _choose_rule)
    if question == "dependence":
        controls.setting("risk_laws.dependence")
    elif has_correlation(controls.setting("risk_laws.generator")):
        controls.setting("risk_laws.correlation")
    controls.setting("risk_laws.n")
    if question != "sizes" and (question != "dependence" or experiment.adjustable):
        _size_control(experiment)
    controls.setting("confidence")
    if not controls.are_hidden():
        with st.expander("From the paper"):
            for label, settings in PRESETS.items():
                controls.button(label, settings, type="tertiary")
    with controls.folded("More"):
        controls.setting("risk_laws.seed")
        if hasattr(experiment.rule, "power"):
            controls.setting("power")


def _choose_rule(name: str) -> None:
    state.change(choosing_rule(state.scene(), name))


def _size_control(experiment: Experiment) -> None:
    """Offers only the sizes that the rule can have, and no more than are of interest at this N."""
    low, high = (experiment.at(k).k for k in (1, min(max(experiment.n // 10, 40), MAX_SIZE)))
    if low == high:
        text.small_print(f"This rule always has K = {low}.")
    elif controls.is_shown(name := "risk_laws.k", FIELDS[name].label):
        step = experiment.rule.discard_step or 1
        field = narrowed(name, low=low, high=max(high, experiment.k), step=step)
        controls.widget(name, field, experiment.k, lambda k: state.change({name: k}))
