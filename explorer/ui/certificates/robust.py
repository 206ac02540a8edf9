"""A certificate given K, from nothing but simulated boundary sizes."""

import numpy as np
import streamlit as st

from explorer.core.quantity import percent
from explorer.core.risk.bands import BANDS
from explorer.core.risk.certificates import Case
from explorer.core.risk.robust import MAX_ROBUST_SIZE
from explorer.core.simulated_certificate import (
    RobustResult,
    SimulatedProfile,
    robust_result,
    simulate_profile,
    why_not_robust,
    worst_tails,
)
from explorer.figures.certificates.robust import profile_figure, worst_tail_figure
from explorer.figures.palette import BOUND, SIMULATED
from explorer.scene.certificates import Setup, runs_field, setup
from explorer.ui import controls, overlays, text, work
from explorer.ui.certificates import parts
from explorer.ui.chart import chart

_HEIGHT = 380


def show() -> None:
    given = setup(overlays.summary(), "robust")
    case, obstacle = given.case, why_not_robust(given.case)
    with st.sidebar:
        parts.case_controls(given, "simulator", "n", "discards", "k")
    if obstacle:
        text.lead(f"{parts.subject(given)} {obstacle}")
        parts.papers_case_button()
        parts.certificate_table([case.guarantee])
        return
    with st.sidebar:
        runs = controls.setting("certificates.runs", runs_field(case))
        controls.setting("confidence")
        with controls.folded("More settings"):
            if "sense" in case.rule.options:
                controls.setting("sense_x")
                controls.setting("sense_y")
            method = controls.setting("certificates.band")
            failure = controls.setting("certificates.failure", format_func=percent)
            seed = controls.setting("certificates.seed")
        parts.papers_case_button()
    arguments = case.rule, case.assumptions.source, case.n, case.k, runs, seed
    profile = work.with_progress("Simulating boundary sizes", simulate_profile, *arguments)
    results = {
        name: work.cached(robust_result, profile, name, case.confidence, failure) for name in BANDS
    }
    chosen = results[method]
    text.lead(f"{parts.subject(given)} {_reading(case, chosen, runs)}")
    if not chosen.certificate.applies:
        _way_out(given, profile)
    _pictures(case, chosen)
    others = [case.certificate(key) for key in ("exact", "distribution_free")]
    parts.certificate_table([*(result.certificate for result in results.values()), *others])
    st.caption(_admissibility(chosen))


def _way_out(given: Setup, profile: SimulatedProfile) -> None:
    n, k = profile.common
    if given.is_own or (n, k) == (profile.n, profile.k):
        text.advice("More runs, or the Clopper–Pearson band, may be enough.")
        return
    label = f"Try the commonest size, K = {k}"
    if n < profile.n:
        text.advice(f"Most samples this large have K above {MAX_ROBUST_SIZE}, which is the limit.")
        label = f"Try N = {n:,} and its commonest size, K = {k}"
    controls.button(label, {"certificates.n": n, "certificates.k": k})


def _pictures(case: Case, result: RobustResult) -> None:
    rule, sizes = case.rule, result.band.sizes.tolist()
    exact = [rule.profile(n, case.k, case.by_formula.assumptions.source) for n in sizes]
    left, right = st.columns(2, gap="medium")
    with left:
        known = None if None in exact else np.array(exact)
        chart("profile", profile_figure(result.band, known), height=_HEIGHT)
    if result.certificate.applies:
        with right:
            risks, tails = work.with_progress("Solving linear programmes", worst_tails, result)
            law = case.law
            chart(
                "worst_tail",
                worst_tail_figure(risks, tails, result.certificate, law),
                height=_HEIGHT,
            )


def _reading(case: Case, result: RobustResult, runs: int) -> str:
    promise = result.certificate
    if not promise.applies:
        return promise.reason
    simulated = text.tint(f"{runs:,} simulated samples", SIMULATED)
    if promise.vacuous:
        return f"Counting boundary points in {simulated} leaves any risk possible."
    limit = text.tint(f"at most {promise.limit}", BOUND)
    return (
        f"Just counting boundary points in {simulated} shows that, given K = {case.k}, "
        f"the risk is {limit} with {percent(case.confidence)} confidence."
    )


def _admissibility(result: RobustResult) -> str:
    if result.band_needed > 1:
        return "Admissibility check failed: no law of the risk gives a profile inside the band."
    return (
        "Admissibility check passed: some law of the risk gives a profile inside the band, "
        f"{result.band_needed:.0%} of the way from the simulated values to its edge."
    )
