"""The complexity profile p_n(k), by simulation."""

from collections.abc import Iterator, Sequence

import numpy as np

from explorer.core.checks import MAX_POINTS, check_integer
from explorer.core.clouds import Distribution
from explorer.core.rules import Rule
from explorer.core.seeds import random_stream
from explorer.core.types import Ints, Progress, Seed, no_progress

MAX_RUNS = 10_000_000
# A batch of this many points stays in the processor's cache, yet hides Python's overhead.
BATCH_POINTS = 40_000


def batch_lengths(runs: int, n: int) -> Iterator[int]:
    """`runs` samples of n points, split into batches."""
    length = max(1, BATCH_POINTS // n)
    return (min(length, runs - done) for done in range(0, runs, length))


def nested_sizes(
    rule: Rule,
    distribution: Distribution,
    sizes: Sequence[int] | Ints,
    runs: int,
    seed: Seed,
    progress: Progress = no_progress,
) -> Iterator[Ints]:
    """K of the first n points of each sample, in batches with a row for each n in `sizes`."""
    runs = check_integer(runs, "runs", 1, MAX_RUNS)
    lengths = [check_integer(n, "sample size", 1, MAX_POINTS) for n in sizes]
    rng, done = random_stream(seed), 0
    for length in batch_lengths(runs, max(lengths)):
        samples = distribution.sample(rng, (length, max(lengths)))
        yield np.array([rule.sizes(samples[:, :n]) for n in lengths])
        progress((done := done + length) / runs)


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
    counts = np.zeros((len(sizes), 0), dtype=np.intp)
    for batch in nested_sizes(rule, distribution, sizes, runs, seed, progress):
        width = max(counts.shape[1], batch.max() + 1)
        counts = np.pad(counts, [(0, 0), (0, width - counts.shape[1])])
        counts += [np.bincount(row, minlength=width) for row in batch]
    return counts
