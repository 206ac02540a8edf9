"""The steps of the proof of Theorem 1.1, on a recovery's first draw of noise."""

import math

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.trials.estimates import simulated_share
from explorer.labs.dantzig.experiment import Recovery
from explorer.labs.milestone import Milestone, exact


def milestones(recovery: Recovery) -> tuple[Milestone, ...]:
    design, theorem = recovery.design, recovery.theorem
    sparsity, level = theorem.sparsity, theorem.level
    error = recovery.estimates[0] - recovery.truth
    support = recovery.truth != 0
    outside = np.abs(error[~support]).sum()
    leading = np.argsort(np.where(support, -np.inf, -np.abs(error)))[: 2 * sparsity]
    leading_norm = float(np.linalg.norm(error[leading]))
    correlations = design.T @ (design @ error)
    loud = np.abs(recovery.noises @ design).max(axis=1) > recovery.threshold
    infeasible = "this noise puts the truth outside the feasible set" if loud[0] else ""
    checks = [
        Milestone(
            "Cone (3.2)",
            "The ℓ₁ size of the error h off the true support ≤ its size on the support",
            exact(outside),
            exact(np.abs(error[support]).sum()),
            unmet=infeasible,
        ),
        Milestone(
            "Tube (3.3)",
            "The largest entry of |XᵀXh| ≤ 2λσ",
            exact(np.abs(correlations).max()),
            exact(2 * recovery.threshold),
            unmet=infeasible,
        ),
        Milestone(
            "Lemma 3.1, tail",
            "‖h‖² ≤ its part on the 2S leading entries + (ℓ₁ size off the support)²/S",
            exact(error @ error),
            exact(leading_norm**2 + outside**2 / sparsity),
        ),
    ]
    if theorem.theta is not None and recovery.formula is not None:
        pull = np.linalg.norm(correlations[leading]) + theorem.theta.high * outside / sparsity**0.5
        basis = Basis.EXACT if theorem.delta.exact and theorem.theta.exact else Basis.UPPER_BOUND
        checks += [
            Milestone(
                "Lemma 3.1, head",
                "‖h‖ on those entries ≤ (‖XᵀXh‖ there + θ (ℓ₁ size off the support)/√S)/(1 − δ)",
                exact(leading_norm),
                Quantity(float(pull / (1 - theorem.delta.high)), basis),
            ),
            Milestone(
                "Deterministic core",
                "‖h‖² ≤ C²λ²Sσ², with C = 4/(1 − δ − θ)",
                exact(error @ error),
                Quantity(recovery.formula, basis),
                unmet=infeasible,
            ),
        ]
    density = math.exp(-(level**2) / 2) / math.sqrt(2 * math.pi)
    tail = 2 * theorem.columns * density / level
    checks.append(
        Milestone(
            "Gaussian tail",
            "The chance that the noise meets some column by more than λσ ≤ 2p φ(λ)/λ",
            simulated_share(int(loud.sum()), len(loud)),
            exact(tail),
        )
    )
    return tuple(checks)
