"""The law of the risk given K beside the beta formula: as curves, and under a growing histogram."""

from dataclasses import replace
from functools import partial

from explorer.core.quantity import Basis, Quantity, counted, percent
from explorer.core.risk.laws import BetaLaw, Law, beta_law, beta_name
from explorer.core.risk.theorems import too_small_a_tail
from explorer.core.trials.assessment import Assessment
from explorer.core.trials.curves import curves
from explorer.core.trials.experiment import BACKGROUND_BUDGET, BACKGROUND_TRIALS, Experiment
from explorer.core.trials.law import Simulation
from explorer.core.trials.run import Trials
from explorer.core.trials.tail import simulated_tail
from explorer.figures import layout
from explorer.figures.palette import COMPARATOR, RESULT, SIMULATED
from explorer.figures.risk_laws.curves import LOG_FLOOR, curves_figure
from explorer.figures.rules.layers import sample_figure
from explorer.scene.risk_laws import published
from explorer.scene.settings.risk_laws import MAX_TRIALS
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.text import Cell, tint
from explorer.ui.verdicts import verdict_words

_SIMULATED = "Simulated, with 95% band"


def law_view(experiment: Experiment) -> None:
    trials, confidence = None, state.scene()["confidence"]
    words = page.place()
    with page.place(horizontal=True):
        kind = controls.setting("risk_laws.curve", label_visibility="collapsed")
        log = controls.setting("risk_laws.scale", label_visibility="collapsed") == "log"
    if experiment.law is None:
        arguments = experiment, BACKGROUND_TRIALS, BACKGROUND_BUDGET
        trials = work.with_progress("Drawing samples", Experiment.trials, *arguments)
    found = experiment.assess(confidence, None if trials is None else trials.risks)
    with words:
        text.lead(_verdict(experiment, found, trials))
    left, right = page.columns([7, 3], gap="large")
    with left:
        chart("law", _figure(experiment, kind, trials, log), height=500)
    with right:
        _table(experiment, trials)
        if trials is not None:
            text.small_print(f"{experiment.why_no_law} {_tally(experiment, trials)}")
            _offer_common_size(experiment, trials)


def trials_view(experiment: Experiment) -> None:
    wanted, words = state.scene()["risk_laws.trials"], page.place()
    with page.place(horizontal=True):
        for label, more in ("One more", 1), ("100 more", 100), ("10,000 more", 10_000):
            controls.button(
                label,
                partial(_add_trials, more),
                "risk_laws.trials",
                repeats=True,
                disabled=wanted == MAX_TRIALS,
            )
        controls.button("Start again", {"risk_laws.trials": 1}, "risk_laws.trials")
        kind = controls.setting("risk_laws.trials_curve", label_visibility="collapsed")
    trials = work.with_progress("Drawing samples", Experiment.trials, experiment, wanted)
    with words:
        text.lead(_progress_report(experiment, trials))
    left, right = page.columns([13, 8], gap="large")
    with left:
        chart("trials", _figure(experiment, kind, trials, latest=True), height=500)
    with right:
        if trials.latest is not None:
            boundary = experiment.rule.fit(trials.latest)
            chart(
                "latest", sample_figure(trials.latest, boundary, experiment.distribution.view), 280
            )
        _table(experiment, trials)
        _offer_common_size(experiment, trials)


def _add_trials(more: int) -> None:
    state.change({"risk_laws.trials": min(state.scene()["risk_laws.trials"] + more, MAX_TRIALS)})


def _offer_common_size(experiment: Experiment, trials: Trials) -> None:
    if trials.shortfall and (k := experiment.at_common_size().k) != experiment.k:
        controls.button(f"Use the commonest size, k = {k}", {"risk_laws.k": k}, "risk_laws.k")


def _figure(
    experiment: Experiment,
    kind: str,
    trials: Trials | None,
    log: bool = False,
    latest: bool = False,
) -> layout.Figure:
    exact = f"{experiment.law.basis.capitalize()} law" if experiment.law else ""
    laws: dict[str, Law] = {} if experiment.law is None else {exact: experiment.law}
    styles = {exact: RESULT, _SIMULATED: SIMULATED}
    sizes = experiment.rule.sizes_possible(experiment.n)
    # Where one law serves every K, the beta formula of each K is a rival to it.
    shared = experiment.law is not None and experiment.rule.largest_size and trials is None
    for k in sizes if shared else [experiment.k]:
        name = beta_name(experiment.case.counted, k)
        laws[name] = beta_law(experiment.case.counted, k)
        styles[name] = COMPARATOR if k == experiment.k else replace(COMPARATOR, dash="dot")
    risks = {} if trials is None else {_SIMULATED: trials.risks}
    drawn = curves(kind, laws, risks, LOG_FLOOR if log else 1e-3, state.scene()["confidence"])
    upright = ("Latest sample", trials.risks[-1]) if latest and trials and trials.count else None
    given = experiment.k if experiment.rule.has_boundary else None
    beta = beta_name(experiment.case.counted, experiment.k)
    gap = (exact, beta) if experiment.law and trials is None else None
    return curves_figure(drawn, styles, given, log, upright, gap)


def _table(experiment: Experiment, trials: Trials | None) -> None:
    confidence = state.scene()["confidence"]
    exact = experiment.assess(confidence)
    rows = [(Cell("The law", style=RESULT), exact.mean, exact.limit)] if experiment.law else []
    if trials is not None:
        found = experiment.assess(confidence, trials.risks)
        rows.append((Cell("Simulated", style=SIMULATED), found.mean, found.limit))
    if paper := published(state.scene()):
        rows.append((Cell("The paper"), *paper))
    rows.append((Cell("Beta", style=COMPARATOR), exact.beta_mean, exact.beta_limit))
    text.table(
        ["", "Mean risk", f"{percent(confidence)} quantile"],
        [[name, *map(_risk_cell, figures)] for name, *figures in rows],
    )


def _risk_cell(risk: Quantity | None) -> Cell:
    if risk is None:
        return Cell("–", "out of reach", muted=True)
    return text.number(risk, percent=True, digits=6 if risk.basis is Basis.PUBLISHED else 4)


def _verdict(experiment: Experiment, found: Assessment, trials: Trials | None) -> str:
    beta = tint("beta formula", COMPARATOR)
    given = f"For samples of {experiment.n:,} points with K = {experiment.k:,} on the boundary"
    if not experiment.rule.has_boundary:
        given = f"For samples of {experiment.n:,} points and {counted(experiment.k, 'vote')} needed"
    if caption := _approximation(experiment):
        return f"{given}, the {beta} is **nearly right**. {caption}"
    if found.delivered is None and experiment.law:
        reason = too_small_a_tail(experiment.law)
        return f"The {beta} cannot be judged at {percent(found.confidence)} confidence. {reason}"
    if found.delivered is None:
        return (
            f"There is no exact law here, and too few trials to judge the {beta} at "
            f"{percent(found.confidence)} confidence. {trials.shortfall if trials else ''}"
        )
    if isinstance(experiment.law, BetaLaw):
        given = " among the points that calibrate it" if experiment.rule.ranks_scores else ""
        scope = "whatever the continuous distribution"
        if experiment.rule.assumption:
            scope = "as its assumption all but never fails here"
        return (
            f"The {beta} is **right**: this rule fixes K = {experiment.k:,} in "
            f"advance and is proper{given}, so the exact law is the beta law, {scope}."
        )
    word = verdict_words(found)
    delivered = tint(_share(found.delivered), RESULT if trials is None else SIMULATED)
    return (
        f"{given}, the {beta} is {word}: its risk limit of {found.beta_limit.figure(percent=True)} "
        f"promises {percent(found.confidence)} confidence and delivers {delivered} "
        f"({found.delivered.basis})."
    )


def _approximation(experiment: Experiment) -> str:
    """A simulation that has a law before its first draw has an approximate one."""
    if experiment.law or experiment.n < experiment.rule.fewest_points:
        return ""
    simulation = Simulation(experiment.rule, experiment.distribution, experiment.n)
    tail = simulated_tail(simulation, experiment.k)
    return tail.caption if tail.law else ""


def _share(chance: Quantity) -> str:
    """With enough digits to tell a chance near 1 from 1."""
    digits = next((n for n in range(3, 14) if 1 - chance.value >= 10 ** (1 - n)), 3)
    return chance.figure(percent=True, digits=digits)


def _tally(experiment: Experiment, trials: Trials) -> str:
    if trials.shortfall:
        return trials.shortfall
    if not experiment.rule.has_boundary:
        return f"{counted(trials.draws, 'sample')} drawn."
    if trials.count == trials.draws:
        return f"All {trials.draws:,} samples drawn had K = {trials.k:,}."
    return f"{trials.count:,} of {trials.draws:,} samples drawn had K = {trials.k:,}."


def _progress_report(experiment: Experiment, trials: Trials) -> str:
    if not trials.count:
        return trials.shortfall
    latest = Quantity(float(trials.risks[-1]), experiment.rule.risk_basis).text(percent=True)
    if trials.count == 1:
        which = "This is the first sample,"
        if experiment.rule.has_boundary:
            which = f"Draw {trials.draws:,} was the first with K = {trials.k:,}: the sample shown,"
        return (
            f"{which} "
            f"whose true risk is {latest}. {trials.shortfall or 'Add more to build a histogram.'}"
        )
    target = f"under the {tint('exact law', RESULT)}"
    if experiment.law is None:
        target = f"beside the {tint('beta formula', COMPARATOR)}, which is no law here"
    return (
        f"{_tally(experiment, trials)} Their {tint('true risks', SIMULATED)} pile up {target}; "
        f"the latest, shown here, has risk {latest}."
    )
