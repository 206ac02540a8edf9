"""Every forecaster against the same nature, reduced to what the lab shows."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats, Ints, Progress, Seed, no_progress
from explorer.labs.calibration.forecasters import FORECASTERS, Calibrated, Mixture
from explorer.labs.calibration.game import calibration_bound, play
from explorer.labs.calibration.nature import Nature
from explorer.labs.milestone import Milestone, exact

CHECKPOINTS = 500


@dataclass(frozen=True, eq=False)
class Record:
    """One forecaster's game. "Expected" averages over its draws; "sampled" is what it announced.

    The totals hold each level's weight and its rainy part; the errors follow `Contest.stops`;
    `announced` is the last forecast made, and `forecast` the next one.
    """

    expected_totals: Floats
    sampled_totals: Floats
    expected_errors: Floats
    sampled_errors: Floats
    announced: float | None
    theta: Floats | None
    forecast: Mixture
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True, eq=False)
class Contest:
    m: int
    horizon: int
    rounds: int
    stops: Ints
    records: dict[str, Record]

    @property
    def bound(self) -> float:
        """The theorem's bound, which is about the horizon."""
        return float(calibration_bound(self.m, self.horizon, self.horizon))


def contest(
    nature: Nature, m: int, horizon: int, rounds: int, seed: Seed, progress: Progress = no_progress
) -> Contest:
    """The first `rounds` rounds of each forecaster's own game, tuned for `horizon` rounds."""
    draws = np.random.default_rng(seed).random(rounds)
    stops = np.unique(np.linspace(1, max(rounds, 1), CHECKPOINTS).round().astype(np.intp))[:rounds]
    records: dict[str, Record] = {}
    for name, build in FORECASTERS.items():
        forecaster = build(m, horizon)
        expected = play(
            forecaster,
            nature,
            m,
            draws,
            lambda part: progress((len(records) + part) / len(FORECASTERS)),
        )
        sampled = expected.drawn(draws)
        theta: Floats | None = None
        checks: tuple[Milestone, ...] = ()
        if isinstance(forecaster, Calibrated):
            theta = np.array(forecaster.theta)
            checks = milestones(forecaster, expected.payoff(), horizon, rounds) if rounds else ()
        announced = float(sampled.low[-1] + sampled.share[-1]) / m if rounds else None
        records[name] = Record(
            expected.totals(),
            sampled.totals(),
            expected.rates(stops),
            sampled.rates(stops),
            announced,
            theta,
            forecaster.forecast,
            checks,
        )
    return Contest(m, horizon, rounds, stops, records)


def milestones(
    forecaster: Calibrated, payoff: Floats, horizon: int, rounds: int
) -> tuple[Milestone, ...]:
    """The steps of the proof of Theorem 22, on a game whose payoffs sum to `payoff`."""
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
            "The largest ⟨ū, θ⟩ over the cube, less 1/(2m) = the error",
            exact(float(mean @ np.sign(mean)) - radius),
            exact(rate),
            unmet="" if norm > radius else "ū is inside the ball",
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
