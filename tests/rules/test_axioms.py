"""The checker, the cascade and the trap, on cases small enough to work by hand."""

import numpy as np
import pytest

from explorer.core.checks import InputError
from explorer.core.rules import RULES
from explorer.core.rules.axioms import check_split, search_splits
from explorer.core.rules.cascade import cascade
from explorer.core.rules.trap import Trap, run_trap


def test_the_largest_gap_fails_by_deletion():
    turns = 2 * np.pi * np.array([0, 0.3, 0.55, 0.8])
    split = check_split(RULES["gap"], np.column_stack([np.cos(turns), np.sin(turns)]), [2])
    assert (split.whole.indices.tolist(), split.part_indices.tolist()) == ([0, 1], [1, 3])
    assert (split.rejected.tolist(), split.lost.tolist()) == ([2], [])
    assert not split.equivalent
    assert not split.projective


def test_a_superfluous_point_can_be_held_out_and_still_be_accepted():
    split = check_split(RULES["overreported"], [(0, 0), (1, 1), (2, 2)], [0])
    assert (split.rejected.tolist(), split.lost.tolist()) == ([], [0])
    assert split.projective
    assert not split.equivalent


def test_a_repeated_boundary_point_breaks_equivalence():
    search = search_splits(RULES["pareto"], [(1, 1), (1, 1), (0, 0)])
    assert search.equivalence.held_out.tolist() == [0]


def test_a_sampled_search_never_claims_to_be_exhaustive():
    search = search_splits(RULES["box"], np.random.default_rng(0).random((11, 2)))
    assert (search.equivalence, search.projectivity, search.exhaustive) == (None, None, False)


def test_only_rows_of_the_cloud_can_be_held_out():
    with pytest.raises(InputError, match="from 0 to 1, not 2"):
        check_split(RULES["box"], [(0, 0), (1, 1)], [2])


def test_a_cascade_removes_supports_until_a_side_runs_out():
    points = [(-1, 3), (1, 3), (-0.5, 0), (1, 2), (2, -9), (3, -9)]
    first, second, third = cascade(RULES["roof"], points, removals=5)
    assert (first.support.tolist(), second.support.tolist()) == ([0, 1], [2, 3])
    assert second.removed.tolist() == [0, 1]
    assert second.final.contains((4, 4))
    assert not second.certified.contains((4, 4))
    assert "left of the pivot" in third.certified.note


@pytest.mark.parametrize(("n", "k", "level"), [(1, 1, 0.1), (3, 2, 0.5), (20, 20, 0.99)])
def test_the_trap_is_consistent_compressed_and_risky(n, k, level):
    trap = Trap(n, k, level)
    run = run_trap(trap, draws=20_000)
    intervals = trap.accepted(run.sprung)
    assert trap.sizes(run.sprung) == k
    assert trap.risk(run.sprung) > level
    assert (np.diff(intervals.ravel()) > 0).all()
    assert run.sprung.max() <= intervals[0, 1]
    assert np.array_equal(trap.accepted(np.sort(run.sprung)[:k]), intervals)
    assert (trap.sizes(run.ordinary), trap.risk(run.ordinary)) == (0, 0)
    assert run.hits == pytest.approx(20_000 * trap.chance, abs=4 * (20_000 * trap.chance) ** 0.5)
