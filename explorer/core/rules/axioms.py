"""Boundary equivalence and projectivity on one split of a cloud, and a search over splits."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import as_points, check_integer
from explorer.core.fit import Fit
from explorer.core.rules.base import Rule
from explorer.core.seeds import random_stream
from explorer.core.types import Floats, Ints, Progress, Seed, no_progress

EXHAUSTIVE_LIMIT = 10
_MOST_SPLITS = 1_000
# In the units of Rule.effort.
_BUDGET = 10_000_000


@dataclass(frozen=True, eq=False)
class Split:
    """A rule run on a whole cloud and on the part kept. All indices are rows of the whole cloud."""

    held_out: Ints
    whole: Fit
    part: Fit
    part_indices: Ints
    rejected: Ints
    """Held-out points that the decision on the kept points rejects."""

    @property
    def lost(self) -> Ints:
        """Held-out points that are in the whole cloud's boundary."""
        return np.intersect1d(self.held_out, self.whole.indices, assume_unique=True)

    @property
    def equivalent(self) -> bool:
        """Every held-out point is accepted if, and only if, the whole boundary is kept."""
        return (len(self.rejected) == 0) == (len(self.lost) == 0)

    @property
    def same_boundary(self) -> bool:
        return np.array_equal(self.part_indices, self.whole.indices)

    @property
    def same_decision(self) -> bool:
        """Whether the kept points give the same set. For a proper rule, the boundary tells."""
        frame = self.whole.frame
        whole, part = (np.vstack([frame, *fit.rings(frame)]) for fit in (self.whole, self.part))
        rounding = 1e-9 * np.ptp(frame, axis=0).max()
        return whole.shape == part.shape and np.allclose(whole, part, 1e-14, rounding)

    @property
    def projective(self) -> bool:
        """If the whole boundary is kept, it is also the boundary of the kept points."""
        return len(self.lost) > 0 or self.same_boundary


@dataclass(frozen=True, eq=False)
class AxiomSearch:
    """The first split found to break each axiom. None proves nothing unless `exhaustive`."""

    equivalence: Split | None
    projectivity: Split | None
    tried: int
    exhaustive: bool


def check_split(rule: Rule, points: ArrayLike, held_out: ArrayLike) -> Split:
    """Both sides of both axioms, with the given rows held out.

    >>> from explorer.core.rules import RULES
    >>> split = check_split(RULES["pareto"], [(1, 3), (1, 1), (3, 1)], held_out=[0, 1])
    >>> split.rejected.tolist(), split.lost.tolist(), split.equivalent
    ([0], [0], True)
    """
    cloud = as_points(points)
    rows = {check_integer(row, "held-out row", 0, len(cloud) - 1) for row in np.ravel(held_out)}
    return _split(rule, cloud, rule.fit(cloud), np.array(sorted(rows), dtype=np.intp))


def search_splits(
    rule: Rule, points: ArrayLike, seed: Seed = 0, progress: Progress = no_progress
) -> AxiomSearch:
    """Look for counterexamples: in every split of a small cloud, or a sample of a large one's."""
    cloud = as_points(points)
    n, whole = len(cloud), rule.fit(cloud)
    if n <= EXHAUSTIVE_LIMIT:
        total, splits = 2**n, _every_split(n)
    else:
        total = int(np.clip(_BUDGET // rule.effort(n), 2, _MOST_SPLITS))
        splits = _sampled_splits(n, whole.indices, total, random_stream(seed))
    equivalence = projectivity = None
    for tried, held_out in enumerate(itertools.islice(splits, total), start=1):
        split = _split(rule, cloud, whole, held_out)
        equivalence = equivalence or (None if split.equivalent else split)
        projectivity = projectivity or (None if split.projective else split)
        if equivalence and projectivity:
            break
        progress(tried / total)
    return AxiomSearch(equivalence, projectivity, tried, n <= EXHAUSTIVE_LIMIT and tried == total)


def _split(rule: Rule, cloud: Floats, whole: Fit, held_out: Ints) -> Split:
    kept = np.delete(np.arange(len(cloud)), held_out)
    part = rule.fit(cloud[kept])
    return Split(
        held_out, whole, part, kept[part.indices], held_out[~part.contains(cloud[held_out])]
    )


def _every_split(n: int) -> Iterator[Ints]:
    """Smallest first, so that a counterexample is as simple as can be."""
    for count in range(n + 1):
        for rows in itertools.combinations(range(n), count):
            yield np.array(rows, dtype=np.intp)


def _sampled_splits(n: int, boundary: Ints, total: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Single points first, then ever larger sets.

    Most sets spare the boundary: one that loses it cannot test projectivity.
    """
    inner = np.delete(np.arange(n), boundary)
    for rows in (boundary, inner):
        yield from rng.permutation(rows)[: total // 4, None]
    for turn, size in enumerate(np.geomspace(2, n, total // 2).astype(int)):
        pool = inner if turn % 4 else np.arange(n)
        yield np.sort(rng.choice(pool, min(size, len(pool)), replace=False))
    while True:
        yield np.flatnonzero(rng.random(n) < rng.random())
