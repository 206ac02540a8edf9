"""The Risk laws page: its controls, and one question at a time."""

from dataclasses import replace

import streamlit as st

from explorer.core.trials.experiment import Experiment
from explorer.scene.risk_laws import (
    OWN_CLOUD,
    PAPER_CASE,
    PRESETS,
    choosing_rule,
    dependence_experiment,
    experiment_of,
    follows_cloud,
    has_correlation,
    map_experiment,
)
from explorer.scene.settings import FIELDS, narrowed
from explorer.scene.settings.risk_laws import FEWEST_POINTS, MAX_SIZE, OWN
from explorer.ui import controls, page, state, text
from explorer.ui.risk_laws import dependence, law, profile, safety_map, sizes

_VIEWS = {
    "law": law.law_view,
    "trials": law.trials_view,
    "sizes": sizes.sizes_view,
    "map": safety_map.map_view,
    "profile": profile.profile_view,
    "moments": profile.moments_view,
    "dependence": dependence.dependence_view,
}
_EXPERIMENTS = {"dependence": dependence_experiment, "map": map_experiment}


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
    rule = experiment.rule
    size = "K counts the sample points that decide the rule"
    if not rule.has_boundary:
        size = "k is the number of votes that a point needs, which is no boundary size"
    text.small_print(
        f"{rule.label}: {rule.summary} {rule.assumption} The risk V is the chance that a new "
        f"point is rejected, and {size}. {_source_note(question)}"
    )


def _source_note(question: str) -> str:
    scene = state.scene()
    if question in _EXPERIMENTS or scene["risk_laws.generator"] != OWN:
        return ""
    if scene.distribution is None:
        return "Your cloud has no known generator, so these samples come from the uniform square."
    return "These are fresh samples from your cloud's generator."


def _experiment(question: str) -> Experiment:
    return _EXPERIMENTS.get(question, experiment_of)(state.scene())


@page.live
def _answer(question: str) -> None:
    _VIEWS[question](_experiment(question))


def _controls(question: str, experiment: Experiment) -> None:
    if not controls.are_hidden():
        if follows_cloud(state.scene()):
            controls.button("Show the paper's case", PAPER_CASE, key="risk-laws-paper")
        else:
            controls.button("Use my region, N and K", OWN_CLOUD, key="risk-laws-own")
    if question != "map" and controls.is_shown(name := "risk_laws.rule", FIELDS[name].label):
        controls.widget(name, FIELDS[name], state.scene()[name], _choose_rule)
    if question == "dependence":
        controls.setting("risk_laws.dependence")
    elif question != "map" and has_correlation(controls.setting("risk_laws.generator")):
        controls.setting("risk_laws.correlation")
    if controls.is_shown(count := "risk_laws.n", FIELDS[count].label):
        field = narrowed(count, low=FEWEST_POINTS)
        controls.widget(count, field, experiment.n, lambda n: state.change({count: n}))
    if question not in ("sizes", "map") and (question != "dependence" or experiment.adjustable):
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
        text.small_print(f"This rule always has {experiment.rule.symbol} = {low}.")
    elif controls.is_shown(name := "risk_laws.k", FIELDS[name].label):
        step = experiment.rule.discard_step or 1
        field = narrowed(name, low=low, high=max(high, experiment.k), step=step)
        if not experiment.rule.has_boundary:
            field = replace(field, label="Votes needed k", help="A larger k rejects more points.")
        controls.widget(name, field, experiment.k, lambda k: state.change({name: k}))
