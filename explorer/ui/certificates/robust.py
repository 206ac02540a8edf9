"""A certificate given K, from nothing but simulated boundary sizes."""

import numpy as np
import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.bands import BANDS
from explorer.core.simulated_certificate import (
    RobustResult,
    robust_result,
    simulate_profile,
    worst_tails,
)
from explorer.figures.certificates.robust import profile_figure, worst_tail_figure
from explorer.figures.palette import BOUND, SIMULATED
from explorer.scene.certificates import Setup, setup, simulator
from explorer.ui import controls, state, text, work
from explorer.ui.certificates.parts import certificate_table, setup_controls
from explorer.ui.chart import chart

_HEIGHT = 380


def show() -> None:
    scene = state.scene()
    given = setup(scene, "robust")
    with st.sidebar:
        setup_controls(given, "rule", "simulator", "n", "discards", "k")
        runs = controls.setting("certificates.runs", given.fields["certificates.runs"])
        controls.setting("confidence")
        with controls.folded("Band and seed"):
            method = controls.setting("certificates.band")
            failure = controls.setting("certificates.failure", format_func=percent)
            seed = controls.setting("certificates.seed")
    rule, n, k = given.rule, given.n, given.k
    profile = work.with_progress(
        "Simulating boundary sizes", simulate_profile, rule, simulator(scene), n, k, runs, seed
    )
    results = {
        name: work.cached(robust_result, profile, name, given.confidence, failure) for name in BANDS
    }
    chosen = results[method]
    text.lead(_reading(given, chosen, runs))
    if not chosen.certificate.applies and profile.commonest != k:
        label = f"Try the commonest size, K = {profile.commonest}"
        controls.button(label, {"certificates.k": profile.commonest})
    _pictures(given, chosen)
    others = [given.case.certificate(key) for key in ("exact", "distribution_free")]
    certificate_table([*(result.certificate for result in results.values()), *others])
    st.caption(_admissibility(chosen))


def _pictures(given: Setup, result: RobustResult) -> None:
    rule, sizes = given.rule, result.band.sizes.tolist()
    exact = [rule.profile(n, given.k, given.assumptions.source) for n in sizes]
    left, right = st.columns(2, gap="medium")
    with left:
        known = None if None in exact else np.array(exact)
        chart("profile", profile_figure(result.band, known), height=_HEIGHT)
    if result.certificate.applies:
        with right:
            risks, tails = work.with_progress("Solving linear programmes", worst_tails, result)
            law = given.case.law
            chart(
                "worst_tail",
                worst_tail_figure(risks, tails, result.certificate, law),
                height=_HEIGHT,
            )


def _reading(given: Setup, result: RobustResult, runs: int) -> str:
    promise = result.certificate
    if not promise.applies:
        return promise.reason
    simulated = text.tint(f"{runs:,} simulated samples", SIMULATED)
    if promise.vacuous:
        return f"Counting boundary points in {simulated} leaves any risk possible."
    limit = text.tint(f"at most {promise.limit}", BOUND)
    return (
        f"Just counting boundary points in {simulated} shows that, given K = {given.k}, "
        f"the risk is {limit} with {percent(given.confidence)} confidence."
    )


def _admissibility(result: RobustResult) -> str:
    if result.band_needed > 1:
        return "Admissibility check failed: no law of the risk gives a profile inside the band."
    return (
        "Admissibility check passed: some law of the risk gives a profile inside the band, "
        f"{result.band_needed:.0%} of the way from the simulated values to its edge."
    )
