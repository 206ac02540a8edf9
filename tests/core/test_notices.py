import numpy as np
import pytest
from scipy import signal, stats

from explorer.core.notices import notices, order_notice


def kinds(points):
    return [notice.kind for notice in notices(points)]


@pytest.mark.parametrize("points", [[], [(1, 2)], [(1, 2), (3, 4000)]])
def test_tiny_clouds_earn_no_notice(points):
    assert kinds(points) == []


def test_equal_points_are_ties_and_nothing_else():
    (notice,) = notices(np.ones((50, 2)))
    assert notice.kind == "ties"
    assert "49 of 50" in notice.text


@pytest.mark.parametrize("size", [20, 200, 2000])
def test_shuffled_rows_seldom_look_ordered(size):
    rng = np.random.default_rng(size)
    assert sum(bool(order_notice(rng.standard_t(2, (size, 2)))) for _ in range(300)) <= 1


def test_a_time_series_is_noticed_with_its_rank_correlation():
    series = signal.lfilter([1], [1, -0.9], np.random.default_rng(1).normal(size=(400, 2)), axis=0)
    expected = max(stats.spearmanr(axis[:-1], axis[1:]).statistic for axis in series.T)
    (notice,) = notices(series)
    assert notice.kind == "order"
    assert f"{expected:.2f}" in notice.text


def test_a_shift_half_way_down_a_long_file_is_noticed():
    cloud = np.random.default_rng(2).normal(size=(200_000, 2))
    cloud[100_000:, 1] += 2
    assert kinds(cloud) == ["order"]


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_unequal_axes_are_noticed_in_any_unit(unit):
    cloud = np.random.default_rng(3).normal(size=(100, 2)) * unit
    assert kinds(cloud) == []
    (notice,) = notices(cloud * (1, 1000))
    assert notice.kind == "axes"
    assert "vertical" in notice.text
