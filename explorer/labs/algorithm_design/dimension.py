"""The pseudo-dimension: bounded above by counting, and below by a shattered set."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats, Ints, Progress, no_progress
from explorer.labs.algorithm_design.duals import Dual, Duals
from explorer.labs.sauer import sauer_bound

PARAMETERS = 240
LEVELS = np.linspace(0.2, 0.8, 5)
CANDIDATES = 3_000
BEAM = 40


def theorem_bound(boundaries: int, piece_dimension: int, boundary_dimension: int = 1) -> float:
    """Theorem 3.3 of Balcan and others, with the constants that its proof gives.

    >>> round(theorem_bound(6, 0), 4)
    14.1704
    """
    a, b = lemma_constants(boundaries, piece_dimension, boundary_dimension)
    return 4 * a * math.log(2 * a) + 2 * b


def lemma_constants(
    boundaries: int, piece_dimension: int, boundary_dimension: int = 1
) -> tuple[float, float]:
    total = piece_dimension + boundary_dimension
    return total / math.log(2), (total + boundary_dimension * math.log(boundaries)) / math.log(2)


def counting_bound(crossings: int) -> int:
    """The largest N with 2^N <= crossings N + 1: no more patterns fit along one parameter."""
    return next(count for count in itertools.count(1) if 2**count > crossings * count + 1) - 1


def gap_bound(dimension: int, count: int) -> float:
    """A bound on the mean largest gap between `count` instances and as many fresh ones, or more.

    A utility in [0, 1] is the integral of its level sets. Each level cuts at most Sauer's number of
    patterns, and symmetrisation with Massart's lemma bounds the gap of so many.
    """
    return math.sqrt(2 * math.log(2 * sauer_bound(dimension, count)) / count)


@dataclass(frozen=True, eq=False)
class Shattered:
    """At `witnesses[j]`, instance i beats its target exactly when bit i of j is set."""

    rows: tuple[int, ...]
    duals: tuple[Dual, ...]
    targets: tuple[float, ...]
    witnesses: Floats

    @property
    def size(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, eq=False)
class _Partial:
    picks: tuple[int, ...]
    patterns: Ints
    promise: float


def find_shattered(pool: Duals, progress: Progress = no_progress) -> Shattered:
    """A beam search for instances and targets that a grid of parameters shatters."""
    rhos = (np.arange(PARAMETERS) + 0.5) * pool.rho_max / PARAMETERS
    utilities = pool.at(rhos)
    low, span = utilities.min(axis=1, keepdims=True), np.ptp(utilities, axis=1, keepdims=True)
    targets = low + span * LEVELS + 1e-9
    above = (utilities[:, None] > targets[..., None]).reshape(-1, PARAMETERS)
    # 2^n patterns need 2^n - 1 crossings between them, so keep the targets crossed most often.
    crossings = (above[:, 1:] != above[:, :-1]).sum(axis=1)
    kept = np.argsort(-crossings, kind="stable")[:CANDIDATES]
    candidates = above[kept].astype(np.float32)
    beam = [_Partial((), np.zeros(PARAMETERS, dtype=np.intp), 0)]
    while grown := [
        more for part in beam for more in _extensions(part, candidates, crossings[kept])
    ]:
        distinct = {frozenset(part.picks): part for part in grown}
        beam = sorted(distinct.values(), key=lambda part: -part.promise)[:BEAM]
        progress(1 - 0.5 ** len(beam[0].picks))
    best = beam[0]
    picks = kept[list(best.picks)]
    rows = (picks // len(LEVELS)).tolist()
    places = [rhos[best.patterns == pattern] for pattern in range(1 << len(rows))]
    return Shattered(
        tuple(rows),
        tuple(pool[[row]].mean() for row in rows),
        tuple(targets.ravel()[picks].tolist()),
        np.array([place[len(place) // 2] for place in places]),
    )


def _extensions(partial: _Partial, candidates: np.ndarray, crossings: Ints) -> list[_Partial]:
    """Candidates that split every pattern so far. Even splits and many crossings promise more."""
    count = 1 << len(partial.picks)
    members = (partial.patterns == np.arange(count)[:, None]).astype(np.float32)
    above = members @ candidates.T
    rarest = np.minimum(above, members.sum(axis=1, keepdims=True) - above).min(axis=0)
    promise = rarest * (crossings + crossings[list(partial.picks)].sum()) ** 4
    return [
        _Partial(
            (*partial.picks, int(pick)),
            partial.patterns + np.where(candidates[pick] > 0, count, 0),
            float(promise[pick]),
        )
        for pick in np.argsort(-promise)[:BEAM]
        if rarest[pick]
    ]
