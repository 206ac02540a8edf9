"""A point along an edge is no corner. The reference is a monotone chain in whole numbers."""

import numpy as np
import pytest
import shapely

from explorer import hull
from explorer.core.rules import make_rule


def corners(grid):
    def chain(points):
        kept = []
        for x, y in points:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept

    points = sorted(set(map(tuple, grid.tolist())))
    return set(chain(points) + chain(points[::-1]))


def test_the_middle_of_an_edge_that_is_parallel_to_a_chord():
    tenths = [(5, 5), (4, 4), (6, 1), (1, 6), (1, 4), (2, 3), (4, 1), (4, 5), (3, 4)]
    assert hull(np.array(tenths) / 10).indices.tolist() == [0, 2, 3, 4, 6]


@pytest.mark.parametrize(("runs", "n", "shift"), [(3000, 9, 0), (500, 3, 0), (100, 120, 1234)])
def test_decimal_grids_one_by_one_and_in_a_batch(runs, n, shift):
    grids = np.random.default_rng(n).binomial(12, 0.5, (runs, n, 2)) + shift
    expected = [len(corners(grid)) for grid in grids]
    hulls = [hull(grid / 10) for grid in grids]
    sizes, polygons = make_rule("hull").batch(grids / 10)
    assert [one.size for one in hulls] == expected == sizes.tolist()
    areas = shapely.area(shapely.polygons(polygons.vertices))
    assert areas == pytest.approx([one.area for one in hulls], abs=1e-9)


@pytest.mark.parametrize("digits", [3, 4, 6])
@pytest.mark.parametrize("n", [101, 1001, 10_001])
def test_the_zdt1_front_as_it_is_published(n, digits):
    x = np.linspace(0, 1, n)
    grid = np.rint(np.column_stack([x, 1 - np.sqrt(x)]) * 10**digits).astype(int)
    points = grid / 10**digits
    found = hull(points)
    assert set(map(tuple, grid[found.indices].tolist())) == corners(grid)
    assert make_rule("hull").batch(points[None])[0] == found.size
    assert found.contains(points).all()


def test_a_corner_given_twice_within_rounding_stays_a_corner():
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) + 0.3
    points = np.vstack([square, np.nextafter(square, square[[1, 2, 3, 0]][:, ::-1] * 9 - 5)])
    assert hull(points).size == 4 and hull(points).area == pytest.approx(1)
