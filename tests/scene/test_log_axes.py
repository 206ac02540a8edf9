"""Logarithmic axes: the maths sees logarithms, and the user sees their own units."""

import numpy as np
import pytest

from explorer import InputError
from explorer.scene import edits
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.rows import Rows

ROWS = Rows.of_file([2, 3, 5], {"model": ["a", "b", "c"]}, "model")
TRIALS = Cloud([(1, 3), (100, 0), (1000, -1)], ("latency", "gain"), "t.csv", rows=ROWS)


def test_scores_are_logarithms_and_edits_land_in_original_units():
    scene = Scene(TRIALS, {"log_x": True, "scale_x": 2})
    assert scene.points.tolist() == [[0, 3], [1, 0], [1.5, -1]]
    assert scene.axis_titles == ("log10(latency) ÷ 2", "gain")
    moved = edits.move(edits.add(scene, [(0.123, 7)]), (0.123, 7), (2, 8))
    assert moved.cloud.points[-1].tolist() == [10_000, 8]
    assert np.array_equal(edits.erase(moved, [(2, 8)]).cloud.points, TRIALS.points)


def test_a_value_that_is_not_positive_is_named():
    with pytest.raises(
        InputError, match=r"above 0, but 'gain' is 0 at b \(line 3\), the first of 2"
    ):
        Scene(TRIALS, {"log_y": True})


def test_axis_options_stay_with_their_column():
    scene = Scene(TRIALS, {"log_x": True, "sense_x": "min", "scale_y": 2, "scales_estimated": True})
    other_y = scene.with_cloud(Cloud([(1, 9)], ("latency", "size"), "t.csv"))
    assert other_y.changed_settings == {"log_x": True, "sense_x": "min"}
    swapped = scene.with_cloud(Cloud([(9, 1)], ("gain", "latency"), "t.csv"))
    expected = {"log_y": True, "sense_y": "min", "scale_x": 2, "scales_estimated": True}
    assert swapped.changed_settings == expected
    assert not scene.with_cloud(Cloud([(0, 9)], TRIALS.columns, "other.csv"))["log_x"]
