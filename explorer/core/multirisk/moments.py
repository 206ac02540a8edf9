"""Mixed moments of several risks, each from a block of samples of its own.

Theorem 9.2 of Calafiore, *Exact Risk-Complexity Laws for Projective Boundaries*: the chance that
M_h new points pass in every block h is a product of beta moments times a ratio of profiles.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.core.assumptions import INDEPENDENT
from explorer.core.checks import InputError
from explorer.core.clouds import distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.profiles import stable_moment
from explorer.core.rules import Rule
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_mean
from explorer.core.trials.run import run_trials
from explorer.core.types import Floats, Progress, Seed, no_progress


@dataclass(frozen=True)
class Block:
    """A rule that shows k boundary points on its own n uniform points."""

    rule: Rule
    n: int
    k: int

    def profile_ratio(self, extra: int) -> float:
        now, later = (self.rule.profile(n, self.k, INDEPENDENT) for n in (self.n, self.n + extra))
        if not now or later is None:
            raise InputError(
                f"The rule “{self.rule.label}” has no known chance of K = {self.k} at N = {self.n}."
            )
        return later / now


@dataclass(frozen=True)
class MixedMoment:
    """E[product of (1 - V_h)^extras[h] | K = k], by three routes."""

    extras: tuple[int, ...]
    theorem: Quantity
    beta: Quantity
    simulated: Quantity

    @property
    def standard_errors_off(self) -> float:
        """How far the simulation is from the theorem."""
        return abs(self.simulated.value - self.theorem.value) / (self.simulated.error or math.inf)


def mixed_moments(
    blocks: Sequence[Block],
    orders: Sequence[tuple[int, ...]],
    trials: int,
    seed: Seed = 0,
    progress: Progress = no_progress,
) -> tuple[MixedMoment, ...]:
    """One moment for each tuple of powers in `orders`."""
    rng, square = random_stream(seed), distribution("square")
    risks: list[Floats] = []
    for block in blocks:
        progress(len(risks) / len(blocks))
        # The blocks are independent, so each can be conditioned on its own K.
        run = run_trials(block.rule, square, block.n, trials, rng, block.k)
        if run.count < 2:
            raise InputError(run.shortfall or f"trials must be at least 2, not {trials}.")
        risks.append(run.risks)
    count = min(map(len, risks))
    accepted = 1 - np.column_stack([column[:count] for column in risks])

    moments = []
    for extras in orders:
        pairs = list(zip(blocks, extras, strict=True))
        beta = math.prod(float(stable_moment(block.n, block.k, m)) for block, m in pairs)
        ratio = math.prod(block.profile_ratio(m) for block, m in pairs)
        simulated = simulated_mean((accepted**extras).prod(axis=1))
        assert simulated is not None
        theorem = Quantity(beta * ratio, Basis.EXACT)
        moments.append(MixedMoment(extras, theorem, Quantity(beta, Basis.REFERENCE), simulated))
    return tuple(moments)
