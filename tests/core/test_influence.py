import moocore
import numpy as np
import pytest
from scipy.spatial import ConvexHull, distance

from explorer.core.front import pareto
from explorer.core.fullcp import fullcp
from explorer.core.hull import hull
from explorer.core.influence import influence
from explorer.core.rules import make_rule

RNG = np.random.default_rng(5)
CLOUDS = {
    "Gaussian": RNG.normal(size=(60, 2)),
    "ties": np.round(2 * RNG.normal(size=(60, 2))),
    "decimals on a grid": RNG.integers(0, 6, (25, 2)) / 10,
    "triangle": np.array([(0, 0), (4, 0), (0, 4), (1, 1), (2, 1.0)]),
}


def by_row(found, size):
    assert (np.diff(found.shares) <= 0).all()
    return np.bincount(found.rows, found.shares, size)


def leave_one_out(points, area):
    return [1 - area(np.delete(points, row, axis=0)) / area(points) for row in range(len(points))]


@pytest.mark.parametrize("name", CLOUDS)
@pytest.mark.parametrize("sense", [("max", "max"), ("min", "max")])
def test_the_staircase_loses_what_removing_each_point_loses(name, sense):
    points = CLOUDS[name]
    front = pareto(points, sense)
    reference = (points * front.signs).min(axis=0) * front.signs
    maximise = [direction == "max" for direction in sense]
    expected = leave_one_out(points, lambda p: moocore.hypervolume(p, reference, maximise=maximise))
    found = by_row(influence(front), len(points))
    assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", CLOUDS)
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_hull_loses_what_removing_each_point_loses(name, unit):
    expected = leave_one_out(CLOUDS[name], lambda p: ConvexHull(p).volume)
    points = CLOUDS[name] * unit
    found = by_row(influence(hull(points)), len(points))
    assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("size", [40, 1500])
def test_the_deciding_vote_is_the_kth_by_the_definition(size):
    points = np.random.default_rng(size).normal(size=(size, 2))
    region = fullcp(points, epsilon=0.2)
    ring = region.outline
    lengths = np.linalg.norm(np.roll(ring, -1, axis=0) - ring, axis=1)
    to_edge = distance.cdist((ring + np.roll(ring, -1, axis=0)) / 2, points) ** 1.5
    scores = (distance.cdist(points, points) ** 1.5).sum(axis=1) + to_edge
    expected = np.bincount(np.argsort(-scores)[:, region.k - 1], lengths / lengths.sum(), size)
    assert by_row(influence(region), size) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("points", [[], [(1, 1)], [(1, 1)] * 30, [(0, 0), (1, 0), (2, 0)]])
def test_no_point_matters_to_a_set_without_area(points):
    points = np.reshape(points, (-1, 2)).astype(float)
    assert not len(influence(pareto(points)).rows)
    assert not len(influence(hull(points)).rows)
    assert not len(influence(fullcp(points)).rows)


def test_any_other_rule_is_refitted_without_each_boundary_point():
    points = CLOUDS["Gaussian"]
    expected = leave_one_out(points, lambda p: np.ptp(p, axis=0).prod())
    found = by_row(influence(make_rule("box").fit(points)), len(points))
    assert found == pytest.approx(expected, abs=1e-12)
