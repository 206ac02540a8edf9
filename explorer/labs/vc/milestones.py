"""The steps of the proof of Theorem 4 that can be seen at one sample size."""

import math

import numpy as np
import scipy

from explorer.core.quantity import Basis, Quantity
from explorer.core.trials.estimates import simulated_mean, simulated_share
from explorer.core.types import Floats
from explorer.labs.milestone import Milestone, exact
from explorer.labs.sauer import sauer_bound
from explorer.labs.vc.census import index_of
from explorer.labs.vc.entropy import Entropy
from explorer.labs.vc.families import FAMILIES

# The paper's q: it is below 1/4, and q log2(2e/q) = 0.95 is below a limit c = 1 of H(l)/l.
SHARE = 0.2


def _mean(values: Floats) -> Quantity:
    """A single run has no error bar, and is reported as it fell."""
    return simulated_mean(values) or Quantity(float(values[0]), Basis.OBSERVED)


def cloud_milestones(points: Floats, family: str) -> tuple[Milestone, ...]:
    """What holds for any points at all. Nothing is checked when the index is only bounded."""
    whole = index_of(points, family)
    if not whole.exact:
        return ()
    halves = [index_of(half, family) for half in np.array_split(points, 2)]
    return (
        Milestone(
            "Inequality (12)",
            "log₂ of the index ≤ the sum of those of the two halves",
            exact(whole.bits),
            exact(sum(half.bits for half in halves)),
        ),
        Milestone(
            "Lemma 1",
            "log₂ of the index ≤ log₂ of Sauer's bound",
            exact(whole.bits),
            exact(math.log2(FAMILIES[family].sauer(whole.points))),
        ),
    )


def milestones(study: Entropy, positive_limit: bool) -> tuple[Milestone, ...]:
    """`positive_limit` says that H(l)/l tends to 1, as it does for convex sets on a circle."""
    return (
        *cloud_milestones(study.samples[0], study.family),
        *_entropy_rate(study),
        *_sufficiency(study),
        *_necessity(study, "" if positive_limit else "H(l)/l tends to 0 here"),
    )


def _entropy_rate(study: Entropy) -> tuple[Milestone, ...]:
    size = study.sizes[-1]
    part = max(part for part in study.sizes[:-1] if size % part == 0)
    return (
        Milestone(
            "Subadditivity",
            f"H({size}) ≤ {size // part} H({part})",
            _mean(study.bits[:, -1]),
            _mean(study.bits[:, study.sizes.index(part)] * (size // part)),
        ),
        Milestone("Lemma 3", "H(l)/l ≤ 1", _mean(study.rates[:, -1]), exact(1.0)),
    )


def _sufficiency(study: Entropy) -> tuple[Milestone, ...]:
    """On each sample's worst set A, which is all that the proof uses of a second sample."""
    size, runs = study.sizes[-1], len(study.samples)
    least = math.sqrt(2 / size)
    epsilon = math.ceil(100 * max(least, float(np.median(study.deviations[:, -1])) / 2)) / 100
    counts = np.arange(size + 1)
    apart = []
    for witness in study.witnesses:
        chance = np.clip(witness.probability, 0, 1)
        chances = np.diff(scipy.special.bdtr(counts, size, chance), prepend=0)
        apart.append(chances[np.abs(counts / size - witness.frequency) >= epsilon / 2].sum())
    # Half of 2l points in the set is the worst case for a shuffle.
    uneven = sum(
        math.comb(size, inside) ** 2
        for inside in range(size + 1)
        if abs(2 * inside - size) >= epsilon * size / 2
    )
    beyond = simulated_share(int((study.deviations[:, -1] > epsilon).sum()), runs)
    growth = FAMILIES[study.family].ceiling(2 * size)
    one_set = 2 * math.exp(-(epsilon**2) * size / 8)
    return (
        Milestone(
            "Lemma 2",
            f"P(deviation > ε) ≤ 2 P(a second sample differs by ε/2 on that set), ε = {epsilon:g}",
            beyond,
            _mean(2 * np.array(apart)),
        ),
        Milestone(
            "Permutation bound",
            "P(a shuffle of 2l points splits a set holding half of them by ε/2) ≤ 2 exp(−ε²l/8)",
            exact(uneven / math.comb(2 * size, size)),
            exact(one_set),
        ),
        Milestone(
            "Sufficiency",
            "P(deviation > ε) ≤ 4 exp(−ε²l/8) × the largest index of 2l points",
            beyond,
            Quantity(2 * one_set * growth, Basis.UPPER_BOUND),
        ),
    )


def _necessity(study: Entropy, unmet: str) -> tuple[Milestone, ...]:
    size = study.sizes[-1]
    return (
        Milestone(
            "Necessity (26)",
            f"log₂ Φ(⌊ql⌋, l) ≤ the smallest log₂ index of these samples, q = {SHARE}",
            exact(math.log2(sauer_bound(int(SHARE * size), size))),
            Quantity(float(study.bits[:, -1].min()), Basis.OBSERVED),
            unmet,
        ),
        Milestone(
            "Necessity (29)",
            "q/7 ≤ the smallest deviation of these samples",
            exact(SHARE / 7),
            Quantity(float(study.deviations[:, -1].min()), Basis.OBSERVED),
            unmet,
        ),
    )
