"""The risk that any of several rules, fitted to one sample, rejects a new point.

The intersection of proper projective rules is one too, and its boundary is the union of theirs.
So one certificate covers all the rules, and a point that several share is paid for once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.assumptions import Assumptions
from explorer.core.checks import InputError, as_points, check_confidence
from explorer.core.clouds import Distribution
from explorer.core.fit import Fit
from explorer.core.quantity import Quantity
from explorer.core.risk.certificates import joint_certificate
from explorer.core.risk.statement import Certificate
from explorer.core.rules import Rule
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
    fits: tuple[Fit, ...]
    members: Floats
    joint: Certificate
    shares: tuple[Certificate, ...]
    bonferroni: Certificate

    def contains(self, candidates: ArrayLike) -> np.ndarray:
        return np.all([fit.contains(candidates) for fit in self.fits], axis=0)

    def true_risk(self, distribution: Distribution, seed: Seed = 0) -> Quantity:
        # A stream of its own: the cloud itself may have been drawn from this very seed.
        fresh = distribution.sample(random_stream(seed).spawn(1)[0], _FRESH_POINTS)
        return simulated_share(int(np.count_nonzero(~self.contains(fresh))), _FRESH_POINTS)


def joint_risk(
    rules: Sequence[Rule],
    points: ArrayLike,
    confidence: float,
    assumptions: Assumptions,
) -> JointRisk:
    """The rules must be chosen before the points are seen."""
    cloud = as_points(points)
    if not rules:
        raise InputError("Choose at least one rule.")
    if unfit := [rule.label for rule in rules if not rule.proper]:
        raise InputError(f"Every rule must be proper and projective, and “{unfit[0]}” is not.")
    fits = tuple(rule.fit(cloud) for rule in rules)
    members = np.unique(cloud[np.concatenate([fit.indices for fit in fits])], axis=0)
    # A rule with too few points accepts nothing, and then even a repeated point counts.
    size = len(cloud) if any(fit.note for fit in fits) else len(members)
    each = 1 - (1 - check_confidence(confidence)) / len(rules)
    cases = [fit.case(each, assumptions) for fit in fits]
    joint, shares = joint_certificate(cases, size, confidence), [case.guarantee for case in cases]
    assert joint.quantity is not None
    total = replace(joint.quantity, value=sum(share.risk for share in shares))
    bonferroni = replace(joint, key="bonferroni", name="Bonferroni", quantity=total)
    return JointRisk(tuple(rules), fits, members, joint, tuple(shares), bonferroni)
