"""The steps of the proof of Theorem 3.3, on the training set and the shattered set."""

import math

import numpy as np

from explorer.core.quantity import Basis, Quantity
from explorer.core.types import Floats, Ints
from explorer.labs.algorithm_design.dimension import Shattered, lemma_constants
from explorer.labs.algorithm_design.duals import Duals
from explorer.labs.algorithm_design.tuning import Tuning
from explorer.labs.milestone import Milestone, exact


def _patterns(duals: Duals, targets: Floats, cuts: Floats) -> tuple[Ints, Ints]:
    """The cell and the above-or-below pattern, numbered, between all boundaries and crossings."""
    sloped = duals.slopes != 0
    crossings = (targets[:, None] - duals.utilities)[sloped] / duals.slopes[sloped]
    moves = duals.mean().breakpoints
    edges = np.unique(np.clip(np.r_[0, moves, crossings, duals.rho_max], 0, duals.rho_max))
    rhos = (edges[:-1] + edges[1:]) / 2
    above = np.packbits(duals.at(rhos) > targets[:, None], axis=0)
    return np.searchsorted(cuts, rhos), np.unique(above, axis=1, return_inverse=True)[1].ravel()


def milestones(tuning: Tuning, shattered: Shattered) -> tuple[Milestone, ...]:
    """Each training instance's target is its own mean utility over the parameters."""
    source, duals = tuning.source, tuning.duals
    count, found = len(duals), shattered.size
    k, piece_dimension = source.family.boundaries(source.size), source.family.piece_dimension
    inside = duals.boundaries < duals.rho_max
    cuts = np.unique(duals.boundaries[inside])
    targets = duals.at(np.linspace(0, duals.rho_max, 64)).mean(axis=1) + 1e-12
    cells, patterns = _patterns(duals, targets, cuts)
    in_one_cell = np.bincount(np.unique([cells, patterns], axis=1)[0]).max()
    a, b = lemma_constants(k, piece_dimension)

    def most_patterns(instances: int) -> Quantity:
        return exact(math.e * k * instances * (math.e * instances) ** piece_dimension)

    return (
        Milestone(
            "Lemma 3.4",
            "The sign patterns of one instance's k boundaries, at their most ≤ ek",
            exact(int(inside.sum(axis=1).max()) + 1),
            exact(math.e * k),
        ),
        Milestone(
            "Claim 3.5",
            "The cells that the N training instances cut the parameter into ≤ ekN",
            exact(len(cuts) + 1),
            exact(math.e * k * count),
        ),
        Milestone(
            "Equation (7)",
            "The above-or-below patterns within one cell ≤ " + ("eN" if piece_dimension else "1"),
            exact(int(in_one_cell)),
            exact((math.e * count) ** piece_dimension),
        ),
        Milestone(
            "Equation (5)",
            "The patterns over all parameters ≤ the product of those two bounds",
            exact(int(patterns.max()) + 1),
            most_patterns(count),
        ),
        Milestone(
            "Shattering",
            "The 2ⁿ patterns of the n instances found shattered ≤ that product at N = n",
            exact(2**found),
            most_patterns(max(found, 1)),
        ),
        Milestone(
            "Lemma A.1, premise",
            "In logarithms, n ≤ a ln n + b",
            exact(found),
            exact(a * math.log(max(found, 1)) + b),
        ),
        Milestone(
            "Theorem 3.3",
            "So n ≤ 4a ln(2a) + 2b, the bound on the pseudo-dimension",
            exact(found),
            Quantity(source.theorem_bound, Basis.UPPER_BOUND),
        ),
    )
