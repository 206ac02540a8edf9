"""Copies of fitted rows are caught, even where rounding makes honest rows repeat."""

import numpy as np
import pytest

from explorer.scene.copies import copied_rows

RNG = np.random.default_rng(5)
# As coarse as a table of laboratory values: most rows have a twin.
FITTED, HONEST = ((5 * RNG.normal(size=(n, 2))).round() for n in (1600, 320))


@pytest.mark.parametrize(
    ("fresh", "fewest"),
    [
        (FITTED[-320:], 320),
        (RNG.permutation(FITTED)[:320], 320),
        (np.vstack([FITTED[-20:], HONEST]), 20),
        (np.vstack([FITTED, HONEST]), 1600),
        (FITTED[::-1], 1600),
    ],
    ids=["last rows", "random rows", "overlap", "grown", "reversed"],
)
def test_copies_are_counted(fresh, fewest):
    assert fewest <= copied_rows(FITTED, fresh) <= fewest + 2


@pytest.mark.parametrize("sort", [False, True])
def test_honest_files_of_rounded_values_pass(sort):
    rng, alarms = np.random.default_rng(6), 0
    for _ in range(500):
        spread, sizes = rng.choice([1, 3, 10, 100]), rng.integers(20, 500, 2)
        files = [(spread * rng.normal(size=(n, 2))).round() for n in sizes]
        alarms += copied_rows(*(f[np.lexsort(f.T)] if sort else f for f in files)) > 0
    assert alarms <= 2
