"""The VC lab, and its view of many samples from one distribution."""

from functools import partial

import streamlit as st

from explorer.core.hull import hull
from explorer.core.quantity import Quantity, percent, probability
from explorer.core.risk.certificates import Case
from explorer.core.rules import RULES
from explorer.core.trials.estimates import mean_of_runs
from explorer.core.types import Floats
from explorer.figures.labs import vc as figures
from explorer.figures.palette import SIMULATED, VIOLATION
from explorer.labs.milestone import exact
from explorer.labs.vc.entropy import Entropy
from explorer.labs.vc.families import FAMILIES
from explorer.labs.vc.milestones import milestones
from explorer.scene.cloud import Cloud
from explorer.scene.labs import Population
from explorer.ui import controls, page, state, text, work
from explorer.ui.chart import chart
from explorer.ui.labs import common, vc_cloud


def view() -> None:
    with st.sidebar:
        controls.setting("vc.family")
    chosen = page.tabbed("VC entropy", "vc.view")
    if chosen == "cloud":
        vc_cloud.view()
    else:
        _samples()


def _samples() -> None:
    with st.sidebar:
        if controls.setting("vc.source") == "ring":
            controls.setting("vc.hole")
        controls.seed_button("vc.seed", "New samples")
        with controls.folded("Size and seed"):
            for name in "size", "runs", "seed":
                controls.setting(f"vc.{name}")
    population, words = Population.of(state.scene()), st.container()
    study = work.with_progress("Counting subsets", Population.study, population)
    with words:
        text.lead(_reading(study, population))
    left, right = st.columns([9, 11], gap="medium")
    with left:
        chart("vc-sample", figures.sample_figure(study, population.distribution), 455)
        witness = study.witnesses[0]
        st.caption(
            f"{text.tint('This set', VIOLATION)} holds {witness.frequency:.0%} of the sample "
            f"but {abs(witness.probability):.0%} of the distribution."
        )
    with right:
        chart("entropy", figures.entropy_figure(study), 485)
    _table(study)
    with st.sidebar:
        controls.button(
            "Put this sample on the board", partial(_to_board, study.samples[0]), "vc.board"
        )
    common.relation(
        "Every set of a family at once, exactly when H(l)/l tends to 0. The hull is one convex "
        "set: on a circle every point is a vertex, K = N, and nothing is certified."
    )
    common.proof_panel("vc", vc_cloud.PAPER, lambda: milestones(study, not population.converges))


def _to_board(points: Floats) -> None:
    state.commit(state.scene().with_cloud(Cloud(points)).with_settings({"vc.view": "cloud"}))


def _reading(study: Entropy, population: Population) -> str:
    family, size = FAMILIES[study.family], study.sizes[-1]
    rate = text.tint("entropy per point", figures.INDEX)
    deviation = text.tint("largest deviation", SIMULATED)
    if not population.converges:
        return (
            f"On a circle, convex sets cut out every subset: the {rate} stays at **1** and the "
            f"{deviation} of a frequency from its probability at **1**, however large the sample."
        )
    rate_now, deviation_now = _last_means(study)
    return (
        f"By {size} points, the {rate} of {family.label.lower()} is "
        f"**{rate_now.figure(digits=2)}**, and the {deviation} of a frequency from its "
        f"probability is {'' if family.exact_deviation else 'at least '}"
        f"**{deviation_now.figure(digits=2)}** (simulated); as the sample grows, both tend to 0."
    )


def _last_means(study: Entropy) -> tuple[Quantity, Quantity]:
    """The entropy per point and the largest deviation, at the full size."""
    rates, deviations = study.rates[:, -1].round(12), study.deviations[:, -1].round(7)
    return mean_of_runs(rates), mean_of_runs(deviations)


def _table(study: Entropy) -> None:
    family, size = FAMILIES[study.family], study.sizes[-1]
    entropy = "H(l) is the mean log₂ of the number of subsets that the family cuts from l points."
    header: list[str | text.Cell] = [
        text.Cell(f"H(l)/l at l = {size}", help=f"{entropy} Bands are ± 2 standard errors."),
        text.Cell(
            "Largest deviation" + ("" if family.exact_deviation else ": lower bound"),
            help="The mean over samples, of the worst set that the search finds in each.",
        ),
        text.Cell("VC dimension", help="The most points whose every subset can be cut out."),
    ]
    row: list[text.Cell | Quantity | None] = [
        *_last_means(study),
        exact(family.dimension or float("inf")),
    ]
    if study.family == "convex":
        confidence, vertices = state.scene()["confidence"], hull(study.samples[0]).size
        promise = Case(RULES["hull"], size, vertices, confidence).guarantee
        header += ["Risk of this sample's hull", f"Its guarantee at {percent(confidence)}"]
        row += [
            text.number(probability(study.hull_risks[0, -1]), percent=True),
            text.Cell(promise.figure, f"from K = {vertices}, as on Explore"),
        ]
    text.table(header, [row])
