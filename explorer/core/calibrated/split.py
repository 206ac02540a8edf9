"""Which rows are set aside: a random choice that never looks at their values."""

import numpy as np

from explorer.core.checks import MAX_SEED, InputError, check_integer, quoted
from explorer.core.types import Ints


def shuffled(numbers: Ints, seed: int) -> Ints:
    """The rows in a random order, by a hash (SplitMix64) of the seed and each row's own number.

    So the first m are a uniform choice even from a sorted table, and adding or erasing a row
    changes them by one other row at most. A generator might be the one that made the data.
    """
    keys = (numbers.astype(np.uint64) + np.uint64((seed << 32) + 1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ (keys >> np.uint64(shift))) * np.uint64(factor)
    return np.argsort(keys ^ (keys >> np.uint64(31)), kind="stable")


def split(count: int, aside: int, seed: int, skipped: tuple[int, ...] = ()) -> tuple[Ints, Ints]:
    """`aside` of `count` rows, and the rest, each in ascending order.

    The rows are numbered from 1, leaving out the `skipped` numbers of rows that were erased.

    >>> [len(rows) for rows in split(10, 4, seed=0)]
    [4, 6]
    """
    chosen = np.zeros(count, dtype=bool)
    numbers = np.arange(1, count + len(skipped) + 1)
    chosen[shuffled(numbers[~np.isin(numbers, skipped)][:count], seed)[:aside]] = True
    return np.flatnonzero(chosen), np.flatnonzero(~chosen)


def check_split(seed: object, skipped: object) -> None:
    check_integer(seed, "seed", 0, MAX_SEED)
    if not isinstance(skipped, tuple) or not set(map(type, skipped)) <= {int}:
        raise InputError(f"skipped must be a tuple of row numbers, not {quoted(skipped)}.")
