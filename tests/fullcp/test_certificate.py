import numpy as np
import pytest
import scipy.optimize
import shapely

from benchmarks.clouds import SHAPES, cloud
from explorer.core.clouds import distribution
from explorer.core.fullcp import Shape, fullcp, polar
from explorer.core.fullcp.batch import outlines
from explorer.core.fullcp.enclosure import geometry
from explorer.core.fullcp.rays import Probes
from explorer.core.fullcp.score import Score
from explorer.core.fullcp.sectors import sector_bounds
from tests.fullcp.oracle import (
    CLOUDS,
    along_edges,
    awkward_case,
    literal_votes,
    not_within,
    summed_votes,
)

TWO_DISCS = [(-1, 0), (1, 0)]


def assert_sound(region, rng, most=150):
    """The region is star-shaped, so the two rings are where a fault would show."""
    points, power, k = region.points, region.power, region.k
    within = rng.permutation(along_edges(region.enclosure.inner_ring, rng))[:most]
    assert region.contains(within).all()
    # A slanted segment has almost no points that a float can hold.
    if region.shape is not Shape.SEGMENT:
        assert (summed_votes(points, within, power) >= k).all()
    if region.outer.area:
        edge = rng.permutation(along_edges(region.enclosure.outer_ring, rng))[:most]
        beyond = not_within(region.outer, edge)
        assert not region.contains(beyond).any()
        assert (summed_votes(points, beyond, power) < k).all()
    assert region.inner.is_valid and region.outer.is_valid
    assert region.outer.covers(region.inner)


@pytest.mark.parametrize("kind", CLOUDS)
def test_inner_is_accepted_and_nothing_beyond_outer_is(kind):
    for seed in range(30):
        rng = np.random.default_rng([seed, len(kind)])
        points, power, k = awkward_case(rng, kind, (2, 3, 4, 5, 7, 10, 25))
        tol, rays = rng.choice([0.1, 1e-3, 1e-5]), int(rng.choice([4, 7, 256, 2048]))
        region = fullcp(points, power=power, k=k, tol=tol, max_rays=rays)
        assert_sound(region, rng)
        assert region.rays <= rays


@pytest.mark.parametrize("kind", ["gaussian", "cauchy", "circle", "regular", "lattice", "outlier"])
def test_the_certificate_is_sound_on_bounded_thresholds(kind):
    rng = np.random.default_rng(len(kind))
    points, power, k = awkward_case(rng, kind, [530])
    assert_sound(
        fullcp(points, power=min(power, 3), k=k, tol=rng.choice([0.3, 1e-3])), rng, most=40
    )


def test_a_needle_that_one_repair_leaves_crossed_is_still_made_valid():
    ring = np.array(
        [
            [-63573782473766.75, -846087995239835.9],
            [-63573782473765.65, -846087995239834.5],
            [-63573782473765.664, -846087995239834.5],
            [-63573782423846.195, -846087995288942.6],
        ]
    )
    assert geometry(ring).is_valid
    assert shapely.MultiPoint(ring).envelope.covers(geometry(ring))
    assert not geometry(ring).is_empty


def test_the_bounds_hold_for_probes_placed_anywhere():
    rng = np.random.default_rng(1)
    for _ in range(60):
        points, power = rng.normal(size=(8, 2)), rng.choice([1, 1.5, 3])
        region = fullcp(points, power=power, k=int(rng.integers(1, 9)))
        contest, score = region.enclosure.fan.contest, region.score
        angles = polar.even_angles(9) + rng.uniform(0, 0.6, 9)
        radii = contest.reach * rng.uniform(0.05, 1.5, 9)
        planes = score.tangents(*(contest.center + polar.vertices(angles, radii)).T)
        bounds = sector_bounds(contest, Probes(angles, radii, planes, radii, radii), np.arange(9))
        ends = polar.vertices(np.array([angles, np.roll(angles, -1)]), bounds)
        share = np.linspace(0, 1, 7)[:, None, None, None]
        chords = score.placed(contest.center + share * ends[:, 0] + (1 - share) * ends[:, 1])
        inner, outer = (
            summed_votes(points, chords[:, side].reshape(-1, 2), power) for side in (0, 1)
        )
        assert (inner >= region.k).all() and (outer < region.k).all()


def test_two_discs_have_the_known_area_and_radius():
    region = fullcp(TWO_DISCS, epsilon=0.5, tol=1e-5)
    low, high = region.area_bounds
    assert low < 16 * np.pi / 3 + 2 * np.sqrt(3) < high < low * (1 + 2e-5)
    assert (region.inner.area, region.outer.area) == pytest.approx((low, high), rel=1e-12)
    angles = np.linspace(-7, 7, 5001)
    low, high = region.radius_bounds(angles)
    exact = np.abs(np.cos(angles)) + np.sqrt(np.cos(angles) ** 2 + 3)
    assert (low <= exact).all() and (exact <= high).all()
    assert (high - low).max() / region.r_eq <= region.width <= 1e-5


def test_the_width_and_the_hausdorff_error_are_upper_bounds():
    rng = np.random.default_rng(2)
    for rays in 5, 16, 40:
        region = fullcp(rng.normal(size=(4, 2)) * [1, 0.2], k=3, power=1.1, max_rays=rays)
        low, high = region.radius_bounds(np.linspace(0, 2 * np.pi, 2000))
        assert 0.5 * region.width < (high - low).max() / region.enclosure.unit <= region.width
        edge = shapely.points(shapely.get_coordinates(region.outer.segmentize(0.002)))
        distance = shapely.distance(edge, region.inner).max() / region.enclosure.unit
        assert distance <= region.hausdorff_error * (1 + 1e-9) <= region.width * (1 + 1e-9)


def test_the_width_falls_like_the_square_of_the_rays():
    points = np.random.default_rng(3).normal(size=(30, 2))
    coarse, fine = (fullcp(points, tol=tol) for tol in (1e-3, 1e-5))
    assert coarse.width <= 1e-3 and fine.width <= 1e-5
    assert coarse.rays < 200 and fine.rays < 12 * coarse.rays


@pytest.mark.parametrize("power", [1, 1.01, 1.1, 1.5, 2, 4])
def test_the_centre_minimises_the_total(power):
    rng = np.random.default_rng(4)
    for kind in "gaussian", "lattice", "cauchy", "on a slant", "circle":
        points = CLOUDS[kind](rng, 7)

        def total(at, points=points):
            return (np.hypot(*(points - at).T) ** power).sum()

        center = fullcp(points, power=power).center
        polished = scipy.optimize.minimize(total, center + 0.01, method="Nelder-Mead", tol=1e-9)
        assert total(center) <= min(polished.fun, *map(total, points)) * (1 + 1e-10)


@pytest.mark.parametrize(("unit", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), (1e-100, 0), (1e90, 0)])
def test_units_and_shifts_carry_over(unit, shift):
    points = np.random.default_rng(5).normal(size=(20, 2))
    plain, moved = fullcp(points, 0.3), fullcp(points * unit + shift, 0.3)
    assert moved.area == pytest.approx(plain.area * unit**2, rel=1e-4, abs=0)
    assert (moved.center - shift) / unit == pytest.approx(plain.center, abs=1e-6)
    assert moved.width <= 1e-3
    assert moved.convexity().gap == pytest.approx(plain.convexity().gap, abs=2e-5)
    assert moved.inner.within(moved.outer)


def test_the_plane_the_empty_set_and_a_repeated_point():
    for points, epsilon in ([], 0.1), ([(1, 2)], 0.1), ([(1, 2)], 0.9):
        plane = fullcp(points, epsilon)
        assert plane.area == np.inf and plane.contains((9, 9))
        assert plane.inner.covers(shapely.Point(1e99, 0))
    nothing = fullcp(TWO_DISCS, epsilon=1)
    assert nothing.outer.is_empty and nothing.area == 0 and not nothing.contains((0, 0))
    same = fullcp([(0.1, 7)] * 12)
    assert same.inner == same.outer == shapely.Point(0.1, 7)
    assert same.contains([(0.1, 7), (0.1, 7 + 1e-14)]).tolist() == [True, False]
    assert {region.convexity().gap for region in (plane, nothing, same)} == {(0, 0)}


@pytest.mark.parametrize("direction", [(1, 0), (0, 3), (0.1, 0.2)])
def test_three_points_in_a_row_leave_a_segment_or_a_point(direction):
    points = np.outer([-1, 0, 1], direction) + 0.5
    segment, point = fullcp(points, k=3, power=1), fullcp(points, k=3, power=1.5)
    assert segment.inner.hausdorff_distance(shapely.LineString(points[::2])) < 1e-14
    assert point.inner == shapely.Point(0.5, 0.5)
    assert (segment.shape, point.shape) == (Shape.SEGMENT, Shape.POINT)
    for region in segment, point:
        assert region.area == 0 and region.width < 1e-5
        assert region.outer.hausdorff_distance(region.inner) < 1e-5


def test_a_centre_on_the_boundary_still_converges():
    region = fullcp([(-1, 0), (0, 0.2), (1, 0)], k=3, power=1)
    assert region.center.tolist() == [0, 0.2]
    assert region.width <= 1e-3 and region.rays < 2000
    assert_sound(region, np.random.default_rng(6))


def test_a_collinear_cloud_has_an_ordinary_region():
    region = fullcp([(0, 2), (1, 1), (2, 0)], epsilon=0.5)
    assert region.shape is Shape.STAR and region.width <= 1e-3
    assert (literal_votes(region.points, region.enclosure.inner_ring, 1.5) >= 2).all()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_cloud_needs_no_quadratic_step(shape, monkeypatch):
    passes = []

    def counted(original):
        def call(score, at, *rest):
            passes.append(len(at))
            return original(score, at, *rest)

        return call

    for name in "totals", "tangents":
        monkeypatch.setattr(Score, name, counted(getattr(Score, name)))
    region = fullcp(cloud(shape, 20_000))
    assert region.width <= 1e-3
    assert region.contains(region.enclosure.inner_ring[::16]).all()
    assert not region.contains(region.enclosure.outer_ring[::16]).any()
    assert sum(passes) < 2_000


@pytest.mark.parametrize(("m", "k", "power"), [(2, 1, 1.5), (9, 3, 1), (20, 2, 1.9)])
def test_batched_outlines_agree_and_have_the_promised_mean_risk(m, k, power):
    gaussian = distribution("gaussian")
    samples = gaussian.sample(7, (1500, m))
    risks = 1 - gaussian.polygon_probability(outlines(samples, k, power))
    for sample, risk in zip(samples[:8], risks, strict=False):
        certified = 1 - gaussian.probability(fullcp(sample, k=k, power=power).inner)
        assert risk == pytest.approx(certified, abs=3e-3)
    assert risks.mean() == pytest.approx(k / (m + 1), abs=4 * risks.std() / np.sqrt(len(risks)))


def test_a_ray_along_a_tied_comparison_does_not_stop_refinement():
    region = fullcp(np.outer([-5, -3, -3, -2, -1, 4, 4], [0, 1]), k=6, power=1)
    assert region.width <= 1e-3
    assert_sound(region, np.random.default_rng(8))
