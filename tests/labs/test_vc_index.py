import itertools
import math

import numpy as np
import pytest
import shapely
from scipy.optimize import linprog

from explorer import labs
from explorer.core.checks import InputError
from explorer.labs.vc.census import census, growth_of
from explorer.labs.vc.families import FAMILIES

SIX = np.array([(0, 1), (1, 6), (3, 4), (4, 0), (6, 8), (8, 3)])
GRID = np.array(list(itertools.product(range(3), repeat=2)))
REFERENCE = {
    "rays": (7, 4),
    "intervals": (22, 7),
    "orthants": (14, 10),
    "halfplanes": (32, 58),
    "discs": (42, 108),
    "rectangles": (43, 37),
    "convex": (53, 214),
}


def can_cut(family, inside, outside):
    """Whether a set of the family holds every point of `inside` and none of `outside`."""
    if family in ("halfplanes", "discs"):
        points = np.vstack([inside, outside])
        lifted = np.column_stack([(points**2).sum(axis=1), points, np.ones(len(points))])
        signs = np.r_[np.ones(len(inside)), -np.ones(len(outside))][:, None]
        bounds = [(0, None if family == "discs" else 0), *[(None, None)] * 3]
        return linprog(np.zeros(4), signs * lifted, -np.ones(len(points)), bounds=bounds).success
    if family == "convex":
        return not shapely.intersects_xy(shapely.MultiPoint(inside).convex_hull, outside).any()
    within = outside <= inside.max(axis=0)
    if family in ("intervals", "rectangles"):
        within &= outside >= inside.min(axis=0)
    return not within[:, : 1 if family in ("rays", "intervals") else 2].all(axis=1).any()


def brute_force(points, family):
    masks = np.array(list(itertools.product((False, True), repeat=len(points))))[1:]
    return 1 + sum(can_cut(family, points[mask], points[~mask]) for mask in masks)


@pytest.mark.parametrize("family", FAMILIES)
def test_reference_values_in_any_units(family):
    for points, expected in zip((SIX, GRID), REFERENCE[family], strict=True):
        for scale, shift in [
            (1, 0),
            (0.1, 0.7),
            (1 / 3, 0),
            (1e-9, 0),
            (1e9, 0),
            (0.1, 1e8),
            (1e-200, 0),
        ]:
            assert labs.vc_index(points * scale + shift, family) == expected


@pytest.mark.parametrize("family", FAMILIES)
def test_matches_brute_force_on_clouds_full_of_ties(family):
    rng = np.random.default_rng(0)
    for _ in range(10 if family in ("halfplanes", "discs") else 40):
        points = rng.integers(0, rng.integers(2, 6), (rng.integers(4, 8), 2)).astype(float)
        assert labs.vc_index(points, family) == brute_force(points, family)


@pytest.mark.parametrize("family", FAMILIES)
def test_tiny_and_collinear_clouds(family):
    assert labs.vc_index([], family) == 1
    assert labs.vc_index([(0, 0)] * 5, family) == 2
    for points in ([(0, 0), (1, 1)], [(0, 2), (1, 1), (2, 0)], [(1, 0), (1, 1), (1, 2), (1, 5)]):
        assert labs.vc_index(points, family) == brute_force(np.array(points, float), family)


def test_formulas_in_general_position():
    count = 70
    points = np.random.default_rng(1).normal(size=(count, 2))
    for family in ("rays", "intervals", "halfplanes", "discs"):
        assert labs.vc_index(points, family) == FAMILIES[family].growth(count)
    y = points[np.argsort(points[:, 0]), 1]
    pairs = list(itertools.combinations_with_replacement(range(count), 2))
    assert labs.vc_index(points, "orthants") == 1 + count + sum(y[i] > y[j] for i, j in pairs)
    assert labs.vc_index(points, "rectangles") == 1 + sum(
        (1 + (y[i:j] > max(y[i], y[j])).sum()) * (1 + (y[i:j] < min(y[i], y[j])).sum())
        for i, j in pairs
    )


def test_points_on_a_circle():
    angles = np.random.default_rng(2).uniform(0, 2 * np.pi, 90)
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    assert labs.vc_index(points, "convex") == 2**90
    assert labs.vc_index(points, "discs") == 90 * 89 + 2


@pytest.mark.parametrize("family", ["halfplanes", "convex"])
def test_a_turned_or_stretched_grid_is_still_a_grid(family):
    grid = np.array(list(itertools.product(range(6), repeat=2)))
    turn = [[np.cos(1), np.sin(1)], [-np.sin(1), np.cos(1)]]
    expected = labs.vc_index(grid, family)
    assert labs.vc_index(grid @ turn, family) == expected
    assert labs.vc_index(grid * (1e9, 1e-9), family) == expected


def test_large_clouds_are_counted_bounded_or_refused():
    count = 50_000
    front = np.column_stack([np.arange(count), -np.arange(count)]).astype(float)
    indices = census(front)
    assert indices["orthants"].value == 1 + math.comb(count + 1, 2)
    assert [name for name, index in indices.items() if index.exact] == list(FAMILIES)[:3]
    assert indices["convex"].bits == count
    assert [index.value for index in growth_of(front[:5], "convex")] == [2, 4, 7, 11]
    with pytest.raises(InputError, match="at most 400 distinct points, not 50,000"):
        labs.vc_index(front, "convex")
    assert labs.vc_index(np.tile(GRID, (5000, 1)), "convex") == 214


def test_bad_input():
    with pytest.raises(InputError, match="family must be one of rays"):
        labs.vc_index(SIX, "triangles")
    with pytest.raises(InputError, match="Row 1"):
        labs.vc_index([(0, 0), (np.nan, 1)], "rays")
