"""Several risks at once: reserves in several regions, mixed moments, several rules."""

import math

import streamlit as st

from explorer.core.multirisk.joint import JointRisk
from explorer.core.multirisk.moments import mixed_moments
from explorer.core.multirisk.reserves import reserve_promises, sample_reserves
from explorer.core.quantity import Quantity, percent
from explorer.core.risk.statement import Certificate, upper_limit
from explorer.figures.certificates import multirisk as figures
from explorer.figures.palette import BOUND, COMPARATOR, RESULT, SIMULATED
from explorer.scene.multirisk import MOMENT_ORDERS, MOMENT_TRIALS, cloud_joint_risk, moment_blocks
from explorer.ui import controls, state, text, work
from explorer.ui.certificates.parts import promise_cell
from explorer.ui.chart import chart
from explorer.ui.cloud_controls import cloud_controls
from explorer.ui.text import Cell


def show_reserves() -> None:
    with st.sidebar:
        regions = controls.setting("certificates.regions")
        n = controls.setting("certificates.history")
        confidence = controls.setting("confidence")
        seed = controls.setting("certificates.seed")
    chosen, sample = reserve_promises(regions, n, confidence), sample_reserves(regions, n, seed)
    curve = [reserve_promises(count, n, confidence) for count in range(1, max(regions, 20) + 1)]
    split = chosen.anywhere_bonferroni
    rival = "nothing" if split.value >= 1 else upper_limit(split)
    text.lead(
        "If each region holds its largest past demand in reserve, the chance of a shortage "
        f"anywhere is {text.tint(f'at most {upper_limit(chosen.anywhere_joint)}', RESULT)} with "
        f"{percent(confidence)} confidence; Bonferroni can promise {text.tint(rival, BOUND)}."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        chart("demands", figures.demands_figure(sample), height=420)
    with right:
        chart("regions", figures.regions_figure(curve, chosen), height=420)
    worst = Quantity(float(sample.risks.max()), sample.anywhere.basis)
    text.table(
        ["Chance of a shortage", "Anywhere", "In the worst region"],
        [
            [
                Cell(
                    "Joint law", "Continuous i.i.d. demands, independent between regions.", RESULT
                ),
                *map(_limit_cell, (chosen.anywhere_joint, chosen.each_joint)),
            ],
            [
                Cell("Bonferroni", "Only i.i.d. demands in each region.", BOUND),
                *map(_limit_cell, (split, chosen.each_bonferroni)),
            ],
            [
                Cell("True, for the reserves shown", "These demands are log-normal."),
                *(text.number(risk, percent=True) for risk in (sample.anywhere, worst)),
            ],
        ],
    )


def _limit_cell(risk: Quantity) -> Cell:
    return promise_cell(Certificate("", "", risk))


def show_moments() -> None:
    with st.sidebar:
        stable = controls.setting("certificates.profile") == "stable"
        controls.setting("certificates.block")
        if not stable:
            controls.setting("certificates.first_k")
            controls.setting("certificates.second_k")
        seed = controls.setting("certificates.seed")
    blocks = moment_blocks(state.scene())
    moments = work.with_progress(
        "Simulating both blocks", mixed_moments, blocks, MOMENT_ORDERS, MOMENT_TRIALS, seed
    )
    beta, last = text.tint("product of beta laws", COMPARATOR), moments[-1]
    simulation, theorem = text.tint("simulation", SIMULATED), text.tint("theorem", RESULT)
    gap = max(moment.standard_errors_off for moment in moments)
    errors = f"{math.ceil(10 * gap) / 10:g} standard errors"
    check = f"the {simulation} is within {errors} of the {theorem}"
    if stable:
        text.lead(
            "With two reserves, whose boundaries are always one point, the chance that new points "
            f"pass both is exactly a {beta}; {check}."
        )
    else:
        text.lead(
            f"With two staircases, the chance that new points pass both is a {beta} times a ratio "
            f"of profiles; {check}."
        )
    chart("moments", figures.moments_figure(moments), height=450)
    text.table(
        ["Chance that all pass", "Theorem", "Simulation", "Product of beta laws"],
        [
            [
                f"{moment.extras[0]} and {moment.extras[1]} new points",
                *(text.number(value, True, 4) for value in (moment.theorem, moment.simulated)),
                text.number(moment.beta, True, 4),
            ]
            for moment in (moments[2], last)
        ],
    )


def show_joint() -> None:
    with st.sidebar:
        names = controls.setting("certificates.rules")
        controls.setting("confidence")
        cloud_controls()
    scene = state.scene()
    if not names or not len(scene.points):
        text.lead("Choose at least one rule." if not names else "Draw or generate some points.")
        return
    result = work.cached(cloud_joint_risk, scene)
    text.lead(_joint_reading(result))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart("joint", figures.joint_figure(scene, result), height=620)
    rows: list[list[str | Cell | None]] = [
        [Cell(rule.label, share.name), f"{boundary.size:,}", promise_cell(share)]
        for rule, boundary, share in zip(result.rules, result.fits, result.shares, strict=True)
    ]
    rows += [
        [Cell("Bonferroni", "the sum of the above", BOUND), None, promise_cell(result.bonferroni)],
        [
            Cell("Joint boundary", "distribution-free, over samples", RESULT),
            f"{len(result.members):,}",
            promise_cell(result.joint),
        ],
    ]
    if scene.distribution is not None:
        risk = work.cached(JointRisk.true_risk, result, scene.distribution)
        rows.append(["True joint risk", None, text.number(risk, percent=True)])
    with right:
        text.table(["", Cell("K", help="The number of boundary points"), "Risk"], rows)
        st.caption(
            "Bonferroni shares the chance of failure equally between the rules. The joint boundary "
            "pays once for a point that several rules use. Choose the rules before seeing the data."
        )


def _joint_reading(result: JointRisk) -> str:
    joint, split = result.joint, result.bonferroni
    if joint.vacuous or joint.confidence is None:
        return "Every point is on the joint boundary, so it promises nothing: add more points."
    rival = "nothing" if split.vacuous else split.limit
    level = ("roughly " if joint.approximate else "") + percent(joint.confidence)
    return (
        f"{joint.premise}, {text.tint(f'at most {joint.limit}', RESULT)} of new points fail any "
        f"of the rules, with {level} confidence; Bonferroni can promise "
        f"{text.tint(rival, BOUND)}."
    )
