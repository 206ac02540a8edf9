"""Each solver against an outside library or the literal definition."""

import moocore
import numpy as np
import pytest
import shapely
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from explorer.core.clouds import distribution
from explorer.core.rules import RULES, make_rule

RNG = np.random.default_rng(0)
CLOUDS = [
    *RNG.normal(size=(8, 30, 2)),
    *RNG.standard_t(1, size=(4, 300, 2)),
    *RNG.integers(-3, 4, size=(8, 25, 2)).astype(float),
    np.column_stack([np.cos(turns := RNG.uniform(0, 7, 500)), np.sin(turns)]),
]
FREE = (None, None)


@pytest.mark.parametrize("sense", [("max", "max"), ("min", "max"), ("min", "min")])
@pytest.mark.parametrize("n", [20, 300])
def test_batched_fronts_match_moocore(sense, n):
    square, maximise = distribution("square"), [side == "max" for side in sense]
    samples, reference = square.sample(1, (40, n)), [1 - float(up) for up in maximise]
    sizes, stairs = make_rule("pareto", sense=sense).batch(samples)
    for sample, size, area in zip(samples, sizes, stairs.probability(square), strict=True):
        assert size == moocore.is_nondominated(sample, maximise=maximise).sum()
        assert area == pytest.approx(moocore.hypervolume(sample, reference, maximise=maximise))


@pytest.mark.parametrize(("runs", "n"), [(60, 3), (60, 50), (60, 300), (2, 5_000)])
def test_batched_hulls_match_qhull(runs, n):
    square = distribution("square")
    samples = square.sample(2, (runs, n))
    sizes, polygons = RULES["hull"].batch(samples)
    hulls = [ConvexHull(sample) for sample in samples]
    assert sizes.tolist() == [len(hull.vertices) for hull in hulls]
    assert polygons.probability(square) == pytest.approx([hull.volume for hull in hulls])


def test_wrapping_ends_when_points_share_the_largest_x():
    samples = np.array([[(0, 0), (1, 0), (1, 1)], [(1, 1)] * 3], dtype=float)
    sizes, polygons = RULES["hull"].batch(samples)
    assert sizes.tolist() == [3, 1]
    assert polygons.probability(distribution("square")).tolist() == [0.5, 0]


def test_the_circle_matches_shapely():
    for cloud in CLOUDS:
        fit = RULES["circle"].fit(cloud)
        for points in (cloud, cloud[fit.indices]):
            radius = shapely.minimum_bounding_radius(shapely.MultiPoint(points))
            assert fit.shape.radius == pytest.approx(radius, rel=1e-9)
        assert fit.contains(cloud).all()


def test_the_strip_matches_a_linear_program():
    for cloud in CLOUDS:
        (x, y), ones = cloud.T, np.ones(len(cloud))
        rows = np.vstack([np.column_stack([-ones, s * ones, s * x]) for s in (1, -1)])
        least = linprog([1, 0, 0], rows, np.concatenate([y, -y]), bounds=FREE).fun
        band = RULES["strip"].fit(cloud).shape
        assert (band.high - band.low) / 2 == pytest.approx(least)


def test_the_roof_matches_a_linear_program():
    for cloud in CLOUDS:
        x, y = cloud.T
        least = linprog([1, 0], -np.column_stack([x**0, x - 0.25]), -y, bounds=FREE).fun
        roof = make_rule("roof", center=(0.25, 0)).fit(cloud)
        assert roof.contains([(0.25, least - 1e-6), (0.25, least + 1e-6)]).tolist() == [True, False]


@pytest.mark.parametrize("discards", [0, 1, 5])
def test_the_shortest_interval_is_the_narrowest_window(discards):
    for cloud in CLOUDS[:8]:
        fit, x = make_rule("shortest", discards=discards).fit(cloud), np.sort(cloud[:, 0])
        narrowest = min(x[start + 29 - discards] - x[start] for start in range(discards + 1))
        assert fit.shape.high[0] - fit.shape.low[0] == narrowest
        assert (fit.size, fit.contains(cloud).sum()) == (discards + 2, 30 - discards)


def test_the_order_statistic_is_the_s_th_largest_score():
    fit = make_rule("order", discards=1).fit([(0, score) for score in range(1, 21)])
    assert fit.indices.tolist() == [18, 19]
    assert fit.contains([(5, 19), (5, 19.01)]).tolist() == [True, False]
