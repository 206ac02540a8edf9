"""The complexity profile, and the theorem that turns it into the risk's moments."""

import streamlit as st

from explorer.core.quantity import Basis, counted
from explorer.core.trials.experiment import Experiment
from explorer.core.trials.profile import Moments, ProfilePoint, moments, profile_curve
from explorer.figures.palette import COMPARATOR, RESULT, SIMULATED
from explorer.figures.risk_laws.series import moments_figure, profile_figure
from explorer.ui import text, work
from explorer.ui.chart import chart
from explorer.ui.text import tint

_AGREEMENT = 4
_IDENTITY = (
    r"\mathbb{E}\left[(1-V)^M \mid K=k\right]"
    r" = \frac{p_{N+M}(k)}{p_N(k)} \cdot \binom{N}{k} \Big/ \binom{N+M}{k}"
)


def profile_view(experiment: Experiment) -> None:
    points = work.with_progress("Counting boundary points", profile_curve, experiment)
    here = next(point for point in points if point.n == experiment.n)
    text.lead(_profile_reading(experiment, here))
    chart("profile", profile_figure(points, experiment.n, experiment.k), height=540)


def moments_view(experiment: Experiment) -> None:
    found = work.with_progress("Simulating both sides", moments, experiment)
    text.lead(_moments_reading(experiment, found))
    chart("moments", moments_figure(found), height=480)


def state_the_theorem() -> None:
    st.markdown(
        "Calafiore's theorem 4.1, where $p_n(k)$ is the chance of $K = k$ among $n$ points: "
        f"${_IDENTITY}$"
    )


def _profile_reading(experiment: Experiment, here: ProfilePoint) -> str:
    beta, size = tint("beta law", COMPARATOR), f"K = {experiment.k:,}"
    if not experiment.rule.has_boundary:
        return (
            f"The rule needs {counted(experiment.k, 'vote')}, which is a setting and no boundary "
            f"size. So a flat profile says nothing, and the {beta} does not follow."
        )
    if experiment.rule.fixed_size and not (experiment.rule.proper or experiment.law):
        return (
            f"Every sample has {size}, so the profile is flat; but this rule fails the two axioms, "
            f"and the {beta} does not follow."
        )
    if experiment.rule.fixed_size and experiment.law:
        return f"Every sample has {size}, so the profile is flat and the {beta} is exact."
    if here.ratio is None:
        return f"{size} is too rare among {here.n:,} points to say how its chance changes with n."
    # The ratio differs from 1 by about 1 / n.
    digits = 4 if here.ratio.basis is Basis.SIMULATED else 3 + len(str(here.n))
    return (
        f"The {beta} needs the chance of {size} to stay the same as points are added. Among "
        f"{here.n:,} it is {here.chance.text(percent=True)}, and one more point multiplies it by "
        f"{here.ratio.figure(digits=digits)}."
    )


def _moments_reading(experiment: Experiment, found: Moments) -> str:
    gap = found.largest_gap
    if gap is None:
        return f"There are too few samples to check the theorem. {found.trials.shortfall}"
    profile = tint("profile", RESULT)
    risks = tint(f"{found.trials.count:,} simulated risks", SIMULATED)
    outcome = f"{risks} agree, to within {gap:.1f} standard errors"
    if gap > _AGREEMENT:
        outcome = f"{risks} **disagree** by up to {gap:,.0f} standard errors"
    if experiment.rule.proper:
        return (
            f"The {profile} alone gives the chance that M new points are all accepted; {outcome}."
        )
    return f"This rule fails the axioms, so its {profile} need not give the moments; {outcome}."
