"""Many candidates at once, most of which never meet a vote."""

import tracemalloc

import numpy as np
import pytest

from explorer.core.fullcp import fullcp, membership
from tests.fullcp.oracle import CLOUDS, awkward_case, summed_votes


def awkward_candidates(rng, points):
    """The points themselves, which tie, and others from a hair's breadth to far away."""
    spread = np.median(np.abs(points - points[0])) or 1.0
    steps = spread * 10.0 ** rng.uniform(-7, 2, (600, 1)) * rng.normal(size=(600, 2))
    return np.vstack([points[:150], rng.choice(points, 600) + steps])


@pytest.mark.parametrize("kind", CLOUDS)
def test_a_batch_gets_the_answers_of_the_votes(kind):
    rng = np.random.default_rng([11, *kind.encode()])
    for _ in range(4):
        points, power, k = awkward_case(rng, kind, [70, 200, 700])
        candidates = awkward_candidates(rng, points)
        accepted = fullcp(points, power=power, k=k).contains(candidates)
        assert accepted.tolist() == (fullcp(points, power=power).votes(candidates) >= k).tolist()


@pytest.mark.parametrize("dims", [1, 2])
def test_a_batch_matches_sums_in_extended_precision(dims):
    rng = np.random.default_rng(dims)
    points, candidates = rng.standard_t(3, (600, dims)), 2 * rng.normal(size=(900, dims))
    region = fullcp(points, 0.2)
    expected = summed_votes(points, candidates, region.power) >= region.k
    assert 0.2 < expected.mean() < 0.8
    assert region.contains(candidates).tolist() == expected.tolist()


@pytest.mark.parametrize("kind", ["gaussian", "cauchy", "circle"])
def test_few_of_many_new_rows_need_a_pass_over_the_cloud(kind, monkeypatch):
    rng, voted, count_votes = np.random.default_rng(12), [], membership.count_votes
    monkeypatch.setattr(
        membership, "count_votes", lambda *args: voted.append(len(args[1])) or count_votes(*args)
    )
    accepted = fullcp(CLOUDS[kind](rng, 10_000), 0.1).contains(CLOUDS[kind](rng, 10_000))
    assert accepted.mean() == pytest.approx(0.9, abs=0.02)
    assert sum(voted) < 2_000


def test_a_very_fine_grid_needs_little_memory():
    points = CLOUDS["lattice"](np.random.default_rng(13), 40_000)
    bounds = fullcp(points).thresholds
    tracemalloc.start()
    bounds.tighten(np.arange(40_000), 3_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


def test_a_grid_with_more_anchors_than_points_gives_way_to_exact_thresholds():
    bounds = fullcp(CLOUDS["gaussian"](np.random.default_rng(14), 2_000)).thresholds
    bounds.tighten(np.arange(2_000), 100)
    assert np.array_equal(bounds.low, bounds.high)
