"""Tune an algorithm on sample instances, and see how far the sample can be trusted."""

import streamlit as st

from explorer.core.quantity import Basis, Quantity, counted, typable
from explorer.core.trials.estimates import mean_of_runs
from explorer.figures.labs import algorithm_design as figures
from explorer.figures.palette import BOUND, SIMULATED
from explorer.labs.algorithm_design.dimension import Shattered
from explorer.labs.algorithm_design.milestones import milestones
from explorer.labs.algorithm_design.tuning import (
    FAMILIES,
    FRESH,
    REPEATS,
    SEARCHED,
    Source,
    Tuning,
    generalisation_gaps,
    search,
    tune,
)
from explorer.labs.milestone import exact
from explorer.scene.labs import instance_source, parameter
from explorer.scene.settings import narrowed
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.labs import common


def view() -> None:
    with st.sidebar:
        _controls()
    chosen = page.tabbed("Data-driven algorithm design", "design.view")
    source = instance_source(state.scene())
    {"tune": _tuning, "gap": _gap, "shatter": _dimension}[chosen](source)
    common.relation(
        "Each instance cuts the parameter into a few pieces, so a sample of instances certifies "
        "every parameter at once, the tuned one included."
    )
    common.proof_panel(
        "design",
        "Balcan and others, *How Much Data Is Sufficient to Learn High-Performing Algorithms?* "
        "A pattern says which instances are above their targets; a training instance's target is "
        "its mean utility",
        lambda: milestones(_tune(source), _search(source)),
    )


def _controls() -> None:
    shown = state.scene()["design.view"]
    name = controls.setting("design.family")
    if shown == "tune":
        controls.setting("design.count")
        if not controls.setting("design.tuned"):
            rho = narrowed("design.rho", high=FAMILIES[name].rho_max)
            value = controls.setting("design.rho", rho)
            if not controls.are_hidden():
                typed = narrowed("design.rho", high=FAMILIES[name].rho_max, step=None)
                controls.widget("design.typed", typed, value, _set_rho, label="Or type ρ")
    else:
        _size_control(name)
    if shown != "shatter":
        controls.setting("design.shifted")
    controls.seed_button("design.seed", "New instances")
    with controls.folded("Instances and seed"):
        if shown == "tune":
            _size_control(name)
            instance = narrowed("design.instance", high=state.scene()["design.count"])
            controls.setting("design.instance", instance)
        controls.setting("design.seed")


def _set_rho(rho: float) -> None:
    state.change({"design.rho": rho})


def _size_control(name: str) -> None:
    controls.setting("design.size", label="Items" if name == "knapsack" else "Bidders")


def _tune(source: Source) -> Tuning:
    return work.with_progress("Finding exact duals", tune, source, state.scene()["design.count"])


def _search(source: Source) -> Shattered:
    return work.with_progress("Searching for a shattered set", search, source)


def _tuning(source: Source) -> None:
    scene, words = state.scene(), st.container()
    tuning = _tune(source)
    family, count, rho = source.family, len(tuning.duals), parameter(scene, tuning)
    on_training, on_fresh = _utilities(tuning, rho)
    tuned = _typable_rho(tuning)
    row = min(scene["design.instance"], count) - 1
    training = text.tint(counted(count, "training instance"), figures.TRAINING)
    fresh = text.tint("shifted ones" if source.shifted else "fresh ones", SIMULATED)
    with words:
        text.lead(
            f"{family.summary}: with {'the tuned' if scene['design.tuned'] else 'your'} "
            f"ρ = **{tuned if scene['design.tuned'] else rho}**, the mean {family.utility} is "
            f"**{on_training}** on "
            f"the {training} and **{on_fresh}** on {FRESH:,} {fresh} "
            "(exact, for these instances)."
        )
    left, right = st.columns([9, 11], gap="medium")
    with left:
        chart("instance", figures.instance_figure(tuning, row, rho), 295)
        chart("dual", figures.dual_figure(tuning, row, rho), 175)
    with right:
        chart("tuning", figures.tuning_figure(tuning, rho), 480)
    gap = Quantity(tuning.training.distance(tuning.fresh), Basis.OBSERVED)
    text.table(
        [
            "Tuned ρ",
            "Its training utility",
            text.Cell("Its expected utility", help=f"Estimated on {FRESH:,} fresh instances."),
            "Best ρ on the fresh ones",
            text.Cell("Largest gap", help="Between the two curves, over every ρ."),
        ],
        [
            [
                text.Cell(str(tuned), Basis.EXACT),
                exact(float(tuning.training(tuning.rho))),
                tuning.fresh_utility,
                Quantity(tuning.fresh.best(), Basis.OBSERVED),
                gap,
            ]
        ],
    )


def _utilities(tuning: Tuning, rho: float) -> tuple[str, str]:
    return f"{tuning.training(rho):z.3f}", f"{tuning.fresh(rho):z.3f}"


def _typable_rho(tuning: Tuning) -> float:
    """The best reserve price equals a bid, and loses that sale if it is rounded up."""
    promised = _utilities(tuning, tuning.rho)
    return typable(tuning.rho, lambda rho: _utilities(tuning, rho) == promised)


def _gap(source: Source) -> None:
    words = st.container()
    gaps = work.with_progress("Tuning on many training sets", generalisation_gaps, source)
    first, last = (mean_of_runs(gaps.largest[:, at]).figure(digits=2) for at in (0, -1))
    largest = text.tint("simulated largest gap", SIMULATED)
    with words:
        text.lead(
            f"With fresh instances from another distribution, no bound holds: the {largest} is "
            f"still **{last}** after {gaps.counts[-1]} training instances."
            if gaps.bounds is None
            else f"The {largest} between training and fresh utility falls from **{first}** "
            f"with one instance to **{last}** with {gaps.counts[-1]}, far under the "
            f"{text.tint('bound', BOUND)} that holds for any distribution of instances."
        )
    chart("gap", figures.gap_figure(gaps), 480)
    bound = None if gaps.bounds is None else Quantity(float(gaps.bounds[-1]), Basis.UPPER_BOUND)
    text.table(
        [
            f"Largest gap at N = {gaps.counts[-1]}",
            "Gap at the tuned ρ",
            text.Cell(
                "Bound on the mean largest gap",
                help="√(2 ln(2Φ)/N), where Φ is Sauer's count for the pseudo-dimension's bound.",
            ),
            "Training sets",
        ],
        [
            [
                mean_of_runs(gaps.largest[:, -1]),
                mean_of_runs(gaps.at_tuned[:, -1]),
                bound,
                text.Cell(str(REPEATS), "bands are ± 2 standard errors"),
            ]
        ],
    )


def _dimension(source: Source) -> None:
    words = st.container()
    found, family = _search(source), source.family
    these = "this instance" if found.size == 1 else f"these {found.size} instances"
    with words:
        text.lead(
            f"Moving ρ puts {these} above and below {text.tint('a target', BOUND)} in all "
            f"{2**found.size} possible patterns, so the pseudo-dimension is at least "
            f"**{found.size}**; counting shows that it is at most **{source.counting_bound}**."
        )
    chart("shattered", figures.shattered_figure(found, family), 480)
    text.table(
        [
            text.Cell(
                "Boundaries k", help="The most values of ρ where one instance's dual breaks."
            ),
            text.Cell("Shattered by search", help=f"Among {SEARCHED:,} sampled instances."),
            text.Cell("By counting cells", help="The largest N with 2ᴺ ≤ kN + 1."),
            text.Cell("By the general theorem", help="Theorem 3.3, with its proof's constants."),
        ],
        [
            [
                exact(family.boundaries(source.size)),
                Quantity(found.size, Basis.LOWER_BOUND),
                Quantity(source.counting_bound, Basis.UPPER_BOUND),
                Quantity(source.theorem_bound, Basis.UPPER_BOUND),
            ]
        ],
    )
