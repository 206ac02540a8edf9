"""What correlation does to the exact law, and to the distribution-free bound."""

from explorer.core.quantity import Quantity, rounded
from explorer.core.trials.dependence import (
    Failures,
    bound_failures,
    dependence_trials,
    exact_failures,
    law_failures,
)
from explorer.core.trials.experiment import Experiment
from explorer.core.types import Floats
from explorer.figures.palette import BOUND, RESULT
from explorer.figures.risk_laws.series import dependence_figure
from explorer.figures.rules.layers import sample_figure
from explorer.scene.risk_laws import rule_name
from explorer.ui import page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import tint


def dependence_view(experiment: Experiment) -> None:
    scene, rule = state.scene(), experiment.rule
    arguments, confidence = (rule, experiment.distribution, experiment.n), scene["confidence"]
    if exact := work.cached(exact_failures, *arguments, confidence):
        law, bound = exact
        sample: Floats | None = experiment.distribution.sample(experiment.seed, experiment.n)
        note = "From the exact law at each K, weighed by its exact chance."
    else:
        seed = experiment.seed
        trials = work.with_progress("Drawing samples", dependence_trials, *arguments, seed)
        law = work.cached(law_failures, rule, trials, confidence)
        bound, sample = bound_failures(trials, confidence), trials.latest
        note = f"From {trials.count:,} samples; whiskers are two standard errors."
    if rule.name != rule_name(scene):
        note += " The chosen rule has neither promise, so this is the staircase."
    text.lead(_reading(experiment, law, bound))
    left, right = page.columns([13, 8], gap="large")
    with left:
        chart("dependence", dependence_figure(law, bound, confidence), height=520)
    with right:
        if sample is not None:
            box = experiment.distribution.view
            chart("latest", sample_figure(sample, rule.fit(sample), box), 330)
        text.paragraph(_given_k(bound, 1 - confidence))
        text.small_print(note)


def _reading(experiment: Experiment, law: Failures | None, bound: Failures) -> str:
    scene = state.scene()
    failures = f"the {tint('distribution-free bound', BOUND)} in {_share(bound.overall)}"
    if law is None:
        failures = f"the {tint('distribution-free bound', BOUND)} fails in {_share(bound.overall)}"
        failures += " of samples"
    else:
        name = "beta law" if experiment.rule.fixed_size else "law for independent coordinates"
        failures = (
            f"the {tint(name, RESULT)} fails in {_share(law.overall)} of samples and {failures}"
        )
    allowed = rounded(100 * (1 - scene["confidence"]), 2)
    correlation = f"{scene['risk_laws.dependence']:g}".replace("-", "−")
    basis = bound.overall.basis
    return f"At correlation {correlation}, {failures} ({basis}); {allowed}% is allowed."


def _given_k(bound: Failures, allowed: float) -> str:
    promise = f"The {tint('bound', BOUND)} is a promise over all samples, not given K"
    if (k := bound.worst_size) is None or not bound.by_size[k].value:
        return f"{promise}."
    worst = bound.by_size[k]
    if worst.value - 2 * (worst.error or 0) > allowed:
        return f"{promise}: among those with K = {k}, it **fails in {_share(worst)}**."
    return f"{promise}. Here its worst size is K = {k}, where it fails in {_share(worst)}."


def _share(quantity: Quantity) -> str:
    return quantity.figure(percent=True)
