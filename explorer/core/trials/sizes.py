"""The complexity profile p_n(k), by simulation."""

from collections.abc import Iterator, Sequence

import numpy as np

from explorer.core.checks import MAX_POINTS, check_integer
from explorer.core.clouds import Distribution
from explorer.core.rules import Rule
from explorer.core.types import Ints, Progress, Seed, no_progress

MAX_RUNS = 10_000_000
# A batch of this many points stays in the processor's cache, yet hides Python's overhead.
BATCH_POINTS = 40_000


def batch_lengths(runs: int, n: int) -> Iterator[int]:
    """`runs` samples of n points, split into batches."""
    length = max(1, BATCH_POINTS // n)
    return (min(length, runs - done) for done in range(0, runs, length))


def size_counts(
    rule: Rule,
    distribution: Distribution,
    sizes: Sequence[int] | Ints,
    runs: int,
    seed: Seed,
    progress: Progress = no_progress,
) -> Ints:
    """How many of `runs` samples had K = k: a row for each sample size n, and a column for each k.

    Smaller samples are the first points of the largest. Each row is multinomial, but the rows
    depend on one another.
    """
    runs = check_integer(runs, "runs", 1, MAX_RUNS)
    lengths = [check_integer(n, "sample size", 1, MAX_POINTS) for n in sizes]
    rng, largest = np.random.default_rng(seed), max(lengths)
    counts = np.zeros((len(lengths), largest + 1), dtype=np.intp)
    for length in batch_lengths(runs, largest):
        samples = distribution.sample(rng, (length, largest))
        for row, n in zip(counts, lengths, strict=True):
            found = np.bincount(rule.sizes(samples[:, :n]))
            row[: len(found)] += found
        progress(counts[0].sum() / runs)
    return counts[:, : np.flatnonzero(counts.any(axis=0))[-1] + 1]
