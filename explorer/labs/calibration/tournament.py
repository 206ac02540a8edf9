"""Every forecaster against the same nature, reduced to what the lab shows."""

from dataclasses import dataclass

import numpy as np

from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Ints, Progress, Seed, no_progress
from explorer.labs.calibration.forecasters import FORECASTERS, CalibratedForecaster, Mixture
from explorer.labs.calibration.game import calibration_bound, play
from explorer.labs.calibration.milestones import milestones
from explorer.labs.calibration.nature import Nature
from explorer.labs.milestone import Milestone

CHECKPOINTS = 500


@dataclass(frozen=True, eq=False)
class Record:
    """One forecaster's game. "Expected" averages over its draws; "sampled" is what it announced.

    The totals hold each level's weight and its rainy part; the errors follow `Tournament.stops`;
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
class Tournament:
    m: int
    horizon: int
    rounds: int
    stops: Ints
    records: dict[str, Record]

    @property
    def bound(self) -> float:
        """The theorem's bound, which is about the horizon."""
        return float(calibration_bound(self.m, self.horizon, self.horizon))


def tournament(
    nature: Nature, m: int, horizon: int, rounds: int, seed: Seed, progress: Progress = no_progress
) -> Tournament:
    """The first `rounds` rounds of each forecaster's own game, tuned for `horizon` rounds."""
    draws = random_stream(seed).random(rounds)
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
        if isinstance(forecaster, CalibratedForecaster):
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
    return Tournament(m, horizon, rounds, stops, records)
