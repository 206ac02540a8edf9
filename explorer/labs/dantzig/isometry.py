"""Restricted isometry and orthogonality constants: exact within a budget, bracketed beyond it.

Each starts from a greedy lower bound and a row-sum upper bound. If those differ and the sets
are few enough, all are enumerated, and only those that could beat the best get an eigenvalue.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.core.types import Floats, Ints

MAX_SETS = 700_000
MAX_FIRST_SETS = 10_000
MAX_SET_PAIRS = 20_000_000
BLOCK = 1 << 14
TIGHT = 1e-12


@dataclass(frozen=True)
class Bracket:
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return self.high - self.low <= TIGHT


def subsets(count: int, size: int) -> Ints:
    """Every increasing `size`-tuple from range(count), one a row."""
    sets = np.arange(count - size + 1)[:, None]
    for place in range(1, size):
        choices = count - size + place - sets[:, -1]
        ends = np.cumsum(choices)
        last = np.arange(ends[-1]) - np.repeat(ends, choices) + count - size + place + 1
        sets = np.column_stack([np.repeat(sets, choices, axis=0), last])
    return sets


def _overlaps(design: Floats) -> Floats:
    """G - I for unit columns."""
    gram = design.T @ design
    np.fill_diagonal(gram, 0)
    return gram


def _largest(values: Floats, count: int) -> Floats:
    """The sum of the `count` largest values along the last axis."""
    return np.sort(values)[..., values.shape[-1] - count :].sum(axis=-1)


def _blocks(matrix: Floats, rows: Ints, columns: Ints) -> Floats:
    return matrix[rows[:, :, None], columns[:, None, :]]


def _norm(blocks: Floats) -> float:
    """The largest spectral norm in a stack of matrices."""
    return math.sqrt(np.linalg.eigvalsh(blocks @ blocks.mT).max(initial=0))


def _best_partners(overlaps: Floats, rows: Ints, directions: Floats, count: int) -> Ints:
    """For each set of rows, the `count` other columns that a combination of them overlaps most."""
    reach = np.abs(np.einsum("ts,tsp->tp", directions, overlaps[rows]))
    np.put_along_axis(reach, rows, -1, axis=1)
    return np.argsort(-reach, axis=1)[:, :count]


def isometry_constant(design: Floats, size: int) -> Bracket:
    """delta: the largest norm of G - I on `size` columns, for a design with unit columns."""
    overlaps = _overlaps(design)
    count = len(overlaps)
    size = min(size, count)
    sets = np.arange(count)[:, None]
    for _ in range(1, size):
        values, vectors = np.linalg.eigh(_blocks(overlaps, sets, sets))
        leading = vectors[np.arange(count), :, np.abs(values).argmax(axis=1)]
        sets = np.hstack([sets, _best_partners(overlaps, sets, leading, 1)])
    low = _norm(_blocks(overlaps, sets, sets))
    sizes = np.abs(overlaps)
    high = min(float(_largest(sizes, size - 1).max()), _norm(overlaps[None]))
    bracket = Bracket(low, max(low, high))
    if bracket.exact or math.comb(count, size) > MAX_SETS:
        return bracket
    every = subsets(count, size)
    for sets in np.split(every, range(BLOCK, len(every), BLOCK)):
        entries = _blocks(sizes, sets, sets)
        # The largest row sum of |A| |A| bounds the squared norm of A.
        ceilings = np.einsum("tij,tj->it", entries, np.einsum("tij->ti", entries)).max(axis=0)
        rivals = sets[ceilings > low**2 + TIGHT]
        low = max(low, _norm(_blocks(overlaps, rivals, rivals)))
    return Bracket(low, low)


def orthogonality_constant(design: Floats, size: int, other: int) -> Bracket:
    """theta: the largest norm of G between disjoint sets of `size` and `other` columns."""
    overlaps = _overlaps(design)
    count = len(overlaps)
    columns = _best_partners(overlaps, np.arange(count)[:, None], np.ones((count, 1)), other)
    rows = np.arange(count)[:, None]
    for _ in range(3):
        towards = np.linalg.svd(_blocks(overlaps, rows, columns))[2][:, 0]
        rows = _best_partners(overlaps, columns, towards, size)
        towards = np.linalg.svd(_blocks(overlaps, rows, columns))[0][:, :, 0]
        columns = _best_partners(overlaps, rows, towards, other)
    low = _norm(_blocks(overlaps, rows, columns))
    squares = overlaps**2
    high = min(math.sqrt(_largest(_largest(squares, other), size)), _norm(overlaps[None]))
    bracket = Bracket(low, max(low, high))
    firsts, seconds = math.comb(count, size), math.comb(count - size, other)
    if bracket.exact or firsts > MAX_FIRST_SETS or firsts * seconds > MAX_SET_PAIRS:
        return bracket
    partners = subsets(count - size, other)
    for chosen in subsets(count, size):
        strip = np.delete(overlaps[chosen], chosen, axis=1)
        # A block's sum of squares bounds its squared norm.
        weights = (strip**2).sum(axis=0)
        if _largest(weights, other) > low**2 + TIGHT:
            rivals = partners[weights[partners].sum(axis=1) > low**2 + TIGHT]
            low = max(low, _norm(strip[:, rivals].transpose(1, 0, 2)))
    return Bracket(low, low)
