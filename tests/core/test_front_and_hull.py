import moocore
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from benchmarks.clouds import SHAPES, cloud
from explorer import InputError, hull, pareto

grid_clouds = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), max_size=12)
senses = st.tuples(st.sampled_from(["max", "min"]), st.sampled_from(["max", "min"]))


@given(grid_clouds, senses)
def test_front_is_the_literal_definition(points, sense):
    front = pareto(points, sense)
    signs = [1 if direction == "max" else -1 for direction in sense]
    flipped = [(x * signs[0], y * signs[1]) for x, y in points]
    expected = [
        row
        for row, p in enumerate(flipped)
        if p not in flipped[:row]
        and not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in flipped)
    ]
    assert front.indices.tolist() == expected
    grid = np.stack(np.meshgrid(range(-4, 5), range(-4, 5)), axis=-1).reshape(-1, 2)
    accepted = [any(x <= q[0] and y <= q[1] for q in flipped) for x, y in grid * signs]
    assert front.contains(grid).tolist() == accepted


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [300, 9_000])
def test_front_and_hull_match_outside_libraries(shape, size):
    points = cloud(shape, size)
    front, shell, reference = pareto(points), hull(points), ConvexHull(points)
    expected = points[moocore.is_nondominated(points, maximise=True)]
    assert sorted(front.corners.tolist()) == sorted(expected.tolist())
    volume = moocore.hypervolume(points, ref=[-1, -1], maximise=True)
    assert front.area((-1, -1)) == pytest.approx(volume)
    assert sorted(shell.vertices.tolist()) == sorted(points[reference.vertices].tolist())
    assert shell.area == pytest.approx(reference.volume)
    assert front.contains(points).all() and shell.contains(points).all()


def test_ties_on_the_front():
    front = pareto([(1, 3), (2, 2), (2, 2), (3, 1), (1, 1), (2, 1)])
    assert (front.size, front.area((0, 0))) == (3, 6)


@pytest.mark.parametrize(
    ("sense", "rows"),
    [(("max", "max"), [0, 2, 4]), (("min", "min"), [1, 3, 4]), (("min", "max"), [0])],
)
def test_direction(sense, rows):
    table = pd.DataFrame([(1, 5), (1, 4), (2, 4.5), (2, 2), (3, 1)])
    assert pareto(table, sense).indices.tolist() == rows


@given(grid_clouds)
def test_hull_vertices_are_the_points_that_the_others_do_not_cover(points):
    distinct = list(dict.fromkeys(points))
    expected = [p for p in distinct if not hull([q for q in distinct if q != p]).contains(p)]
    shell = hull(points)
    assert [points[row] for row in shell.indices] == expected
    x, y = shell.vertices.T
    assert shell.area == pytest.approx((x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2)


@pytest.mark.parametrize(
    "points",
    [[(0, 2), (1, 1), (2, 0)], [(x / 10, round(0.3 * x + 0.7, 1)) for x in range(3000)]],
)
def test_a_collinear_cloud_has_a_segment_for_a_hull(points):
    shell = hull(points)
    assert (shell.size, shell.area) == (2, 0)
    assert shell.contains(points).all() and not shell.contains((1, 1.001))


@pytest.mark.parametrize(("points", "size"), [([], 0), ([(1, 2)], 1), ([(1, 2)] * 5000, 1)])
def test_tiny_clouds(points, size):
    for boundary in pareto(points), hull(points):
        assert boundary.size == size
        assert boundary.contains([(1, 2), (1, 2.1)]).tolist() == [size == 1, False]


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), ((1e-9, 1e9), 0)])
def test_units_change_nothing(scale, shift):
    points = cloud("Gaussian", 5_000)
    for rule in pareto, hull:
        assert np.array_equal(rule(points * scale + shift).indices, rule(points).indices)


@pytest.mark.parametrize("rule", [pareto, hull])
@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([(1, 3), (np.nan, 5)], "Row 1"),
        ([(1, 2, 3)], r"shape \(n, 2\)"),
        ([("a", "b")], "real numbers"),
        (np.zeros((200_001, 2)), "limit of 200,000"),
    ],
)
def test_bad_points_are_named(rule, points, message):
    with pytest.raises(InputError, match=message):
        rule(points)
