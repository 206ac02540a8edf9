"""The hull of FullCP where the region is no ordinary polygon."""

import pytest

from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Summary


def area(points, **settings):
    return Summary(Scene(Cloud(points), settings)).overlay("fullcp_hull").area.value


def test_a_region_may_reach_beyond_the_largest_allowed_coordinate():
    unit = area([(-1, 0), (1, 0)], epsilon=0.5)
    assert area([(-1e100, 0), (1e100, 0)], epsilon=0.5) == pytest.approx(1e200 * unit, rel=2e-3)


def test_a_region_that_is_a_segment_has_a_hull_without_area():
    assert area([(0, 0), (1, 0), (2, 0)], epsilon=0.9, power=1) == 0
