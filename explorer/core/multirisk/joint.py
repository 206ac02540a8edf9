"""The risk that any of several rules, fitted to one sample, rejects a new point.

The intersection of proper projective rules is one too, and its boundary is the union of theirs.
So one certificate covers all the rules, and a point that several share is paid for once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_points, check_confidence
from explorer.core.clouds import Distribution
from explorer.core.quantity import Basis, Quantity
from explorer.core.risk.certificates import headline, joint_certificate, with_estimated_scales
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Boundary, Rule
from explorer.core.sampling import Sampling
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_share
from explorer.core.types import Floats, Seed

_FRESH_POINTS = 100_000


@dataclass(frozen=True, eq=False)
class JointRisk:
    """`shares` are the rules' own certificates, each allowed an equal part of the failure chance.

    `bonferroni` is their sum, and `members` are the distinct points of the joint boundary.
    """

    rules: tuple[Rule, ...]
    boundaries: tuple[Boundary, ...]
    members: Floats
    joint: Certificate
    shares: tuple[Certificate, ...]
    bonferroni: Certificate

    def contains(self, candidates: ArrayLike) -> np.ndarray:
        return np.all([boundary.contains(candidates) for boundary in self.boundaries], axis=0)

    def true_risk(self, distribution: Distribution, seed: Seed = 0) -> Quantity:
        # A stream of its own: the cloud itself may have been drawn from this very seed.
        fresh = distribution.sample(random_stream(seed).spawn(1)[0], _FRESH_POINTS)
        return simulated_share(int(np.count_nonzero(~self.contains(fresh))), _FRESH_POINTS)


def joint_risk(
    rules: Sequence[Rule],
    points: ArrayLike,
    confidence: float,
    sampling: Sampling,
    ties: bool = False,
    rescaled: bool = False,
) -> JointRisk:
    """The rules must be chosen before the points are seen.

    `rescaled` says that the axis scales were estimated from these points.
    """
    cloud = as_points(points)
    if not rules:
        raise InputError("Choose at least one rule.")
    if unfit := [rule.label for rule in rules if not rule.proper]:
        raise InputError(f"Every rule must be proper and projective, and “{unfit[0]}” is not.")
    boundaries = tuple(rule.fit(cloud) for rule in rules)
    members = np.unique(cloud[np.concatenate([part.indices for part in boundaries])], axis=0)
    # A rule with too few points accepts nothing, and then even a repeated point counts.
    size = len(cloud) if any(part.shortfall for part in boundaries) else len(members)
    joint = joint_certificate(len(cloud), size, confidence, sampling)

    each = 1 - (1 - check_confidence(confidence)) / len(rules)
    shares = tuple(
        headline(rule, len(cloud), part.size, each, sampling, ties)
        for rule, part in zip(rules, boundaries, strict=True)
    )
    total = sum(share.quantity.value if share.quantity else 1.0 for share in shares)
    bound = Quantity(total, Basis.UPPER_BOUND)
    bonferroni = Certificate("bonferroni", "Bonferroni", bound, confidence, joint.assumption)
    if rescaled and any(rule.measures_distance for rule in rules):
        joint, bonferroni = with_estimated_scales(joint), with_estimated_scales(bonferroni)
        shares = tuple(
            with_estimated_scales(share) if rule.measures_distance else share
            for rule, share in zip(rules, shares, strict=True)
        )
    return JointRisk(tuple(rules), boundaries, members, joint, shares, bonferroni)
