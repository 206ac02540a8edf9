"""The steps of the proof of Theorem 22, on one game."""

import math

import numpy as np

from explorer.core.types import Floats
from explorer.labs.calibration.forecasters import CalibratedForecaster
from explorer.labs.calibration.game import calibration_bound
from explorer.labs.milestone import Milestone, exact


def milestones(
    forecaster: CalibratedForecaster, payoff: Floats, horizon: int, rounds: int
) -> tuple[Milestone, ...]:
    """`payoff` is the sum of the game's payoffs."""
    m, mean = forecaster.m, payoff / rounds
    radius, norm = 0.5 / m, np.abs(mean).sum()
    rate = max(0.0, norm - radius)
    nearest = mean * radius / max(norm, radius)
    regret = np.abs(payoff).sum() - forecaster.gain
    frequencies = np.linspace(0, 1, 4 * m + 1)
    wrong_sign = "the step has the misprinted sign" if forecaster.step < 0 else ""
    return (
        Milestone(
            "Claim 1",
            "The ℓ₁ distance from the mean payoff ū to the ball of radius 1/(2m) = the error",
            exact(np.abs(mean - nearest).sum()),
            exact(rate),
            equality=True,
        ),
        Milestone(
            "Duality (13)",
            "The largest ⟨ū, θ⟩ − ‖θ‖∞/(2m) over the cube = the error",
            # It is linear along each ray, so the best θ is a corner of the cube or 0.
            exact(max(float(mean @ np.sign(mean)) - radius, 0.0)),
            exact(rate),
            equality=True,
        ),
        Milestone(
            "Oracle",
            "The largest ⟨u, θ⟩ of any round ≤ 1/(2m)",
            exact(forecaster.largest_gain),
            exact(radius),
        ),
        Milestone(
            "Reduction (12)",
            "‖ū‖₁ − 1/(2m) ≤ the regret per round",
            exact(norm - radius),
            exact(regret / rounds),
        ),
        Milestone(
            "Gradient descent",
            "The regret ≤ √((m + 1) T)",
            exact(regret),
            exact(math.sqrt((m + 1) * horizon)),
            unmet=wrong_sign,
        ),
        Milestone(
            "Theorem 21",
            "Told the chance of rain, the best forecast has ‖u‖₁ ≤ 1/(2m)",
            exact(np.abs(frequencies - np.round(frequencies * m) / m).max()),
            exact(radius),
        ),
        Milestone(
            "Theorem 22",
            "The expected error ≤ √(2m/T)",
            exact(rate),
            exact(float(calibration_bound(m, horizon, horizon))),
            unmet=wrong_sign or ("" if rounds == horizon else "the horizon is not reached yet"),
        ),
    )
