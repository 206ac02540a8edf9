import numpy as np
import pytest
import scipy.spatial
import shapely

from explorer.core.clouds import distribution
from explorer.core.fullcp import fullcp
from explorer.core.fullcp.gap_map import gap_map, level_for_rank
from explorer.core.fullcp.pockets import pockets
from explorer.core.ranks import vote_rank
from tests.fullcp.oracle import CLOUDS, awkward_case, literal_votes, summed_votes


def assert_witness(region, witness):
    a, b, rejected = witness
    votes = literal_votes(region.points, witness, region.power, tie=0)
    assert (votes >= region.k).tolist() == [True, True, False]
    off_chord = shapely.LineString([a, b]).distance(shapely.Point(rejected))
    assert off_chord <= 1e-14 * np.abs(witness).max()


def test_two_discs_have_the_known_gaps():
    region = fullcp([(-1, 0), (1, 0)], epsilon=0.5)
    verdict, r_eq = region.convexity(), np.sqrt(16 / 3 + 2 * np.sqrt(3) / np.pi)
    assert_witness(region, verdict.witness)
    for (low, high), exact in (
        (verdict.gap, 2 - np.sqrt(3)),
        (verdict.hausdorff_gap, np.sqrt(5) - 2),
    ):
        assert low <= exact / r_eq <= high < 1.02 * low

    found, stadium = pockets(region), 4 * np.pi + 8
    added = found.added_area
    assert abs(added.value - (stadium / (np.pi * r_eq**2) - 1)) <= added.error < 1e-4
    assert found.gap_low.max() <= (2 - np.sqrt(3)) / r_eq <= found.gap_high.max()


def test_the_probability_that_the_hull_adds_matches_simulation():
    gaussian, region = distribution("gaussian"), fullcp([(-0.5, 0), (0.5, 0)], epsilon=0.5)
    fresh = gaussian.sample(1, 200_000)
    in_stadium = shapely.dwithin(shapely.LineString(region.points), shapely.points(fresh), 1)
    share = np.mean(in_stadium & ~region.contains(fresh))
    added = pockets(region).added_probability(gaussian)
    assert added.value == pytest.approx(share, abs=4 * np.sqrt(share / len(fresh)))


@pytest.mark.parametrize("kind", CLOUDS)
def test_every_witness_passes_the_literal_definition(kind):
    for seed in range(7):
        rng = np.random.default_rng([seed, len(kind), 1])
        points, power, k = awkward_case(rng, kind, (2, 3, 5, 8, 14))
        region = fullcp(points, power=min(power, 3), k=k)
        verdict = region.convexity(max_rays=2048)
        assert (verdict.witness is not None) == (verdict.gap[0] > 0)
        if verdict.witness is not None:
            assert_witness(region, verdict.witness)
        low, high = verdict.hausdorff_gap
        assert 0 <= low <= high <= verdict.gap[1] * (1 + 1e-9)


def bisected_gap(region, rays=3000):
    """The radial gap over r_eq on a fine mesh, from the votes alone."""
    angles = np.linspace(0, 2 * np.pi, rays, endpoint=False)
    directions, radii = np.column_stack([np.cos(angles), np.sin(angles)]), np.zeros(rays)
    for step in 16 / 2 ** np.arange(30):
        radii += step * region.contains(region.center + (radii + step)[:, None] * directions)
    ring = radii[:, None] * directions
    facets = scipy.spatial.ConvexHull(ring).equations
    hull_radii = 1 / (directions @ (facets[:, :2] / -facets[:, 2:]).T).max(axis=1)
    return (hull_radii - radii).max() / np.sqrt(np.mean(radii**2))


def test_the_gap_brackets_one_measured_on_a_fine_mesh():
    rng, witnesses = np.random.default_rng(2), 0
    for k in 1, 1, 2, 3, 4, 5:
        region = fullcp(rng.normal(size=(8, 2)), k=k, power=rng.choice([1.1, 1.9]))
        (low, high), measured = region.convexity().gap, bisected_gap(region)
        # The mesh misses the tip of a pocket by up to half a step.
        assert low - 2e-4 <= measured <= high + 1e-7
        assert high - low <= max(1e-5, 0.012 * low)
        witnesses += low > 0
    assert 2 <= witnesses < 6


def test_a_gap_of_a_hundred_thousandth_is_found():
    """At power 2 each comparison set is a disc, so the hull of two of them is known exactly."""
    turn = np.array([np.cos(0.37), np.sin(0.37)])
    points = np.vstack([turn, -turn, np.zeros((218, 2))])
    offset = 1 / (len(points) - 1)
    depth = 1 + offset - np.sqrt((1 + offset) ** 2 - offset**2)
    region = fullcp(points, k=1, power=2)
    verdict = region.convexity()
    assert 0 < verdict.gap[0] <= depth / region.r_eq <= verdict.gap[1]
    assert depth / region.r_eq < 1.05e-5
    assert (summed_votes(points, verdict.witness, 2) >= 1).tolist() == [True, True, False]


def test_an_intersection_of_convex_sets_is_exactly_convex():
    verdict = fullcp(np.random.default_rng(3).normal(size=(6, 2)), k=6).convexity()
    assert (verdict.witness, verdict.gap, verdict.hausdorff_gap) == (None, (0, 0), (0, 0))


def test_each_cell_of_the_map_loads_the_region_that_it_describes():
    points = np.random.default_rng(4).normal(size=(4, 2))
    gaps = gap_map(points)
    assert gaps.ranks == (1, 2, 3, 4) and gaps.low.any()
    for row, column in (0, 0), (1, 3), (2, 7):
        region = fullcp(points, level_for_rank(4, gaps.ranks[row]), gaps.powers[column])
        assert region.convexity().gap == (gaps.low[row, column], gaps.high[row, column])
    for m, k in (99, 29), (199_999, 1), (200_000, 199_999), (6, 6):
        assert vote_rank(m, level_for_rank(m, k)) == k
