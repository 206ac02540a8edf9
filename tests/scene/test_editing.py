import numpy as np
import pytest

from explorer import InputError
from explorer.core.assumptions import CONTINUOUS
from explorer.scene import edits, history
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.history import History
from explorer.scene.model import Scene


def test_the_first_edit_revokes_exact_and_keeps_the_true_risk():
    scene = Scene()
    edited = edits.add(scene, [(0.5, 0.5)])
    assert (scene.assumptions.source, edited.assumptions.source) == (scene.distribution, CONTINUOUS)
    assert edited.distribution is scene.distribution
    assert edits.clear(edited).distribution is None


def test_growing_keeps_edits():
    edited = edits.erase(Scene(), Scene().points[:5]).cloud.grown(3)
    assert np.array_equal(edited.points, Recipe(size=23).cloud().points[5:])


def test_edits_find_their_point_through_the_axis_options():
    scene = Scene(Cloud([(-3, 6)]), {"scale_x": 0.7, "scale_y": 3, "absolute_x": True})
    moved = edits.move(scene, scene.points[0], (1.1, 0.1))
    assert moved.cloud.points[0] == pytest.approx((-0.77, 0.3))
    assert edits.move(moved, (1.1, 0.1), (2, 2)).points[0] == pytest.approx((2, 2))
    assert not len(edits.erase(moved, [(1.1, 0.1)]).points)
    assert edits.move(moved, (9, 9), (2, 2)) is moved


def test_scaled_axes_keep_the_true_probability():
    scene = Scene(settings={"scale_x": 4})
    assert scene.distribution.cdf((0.125, 0.5)) == pytest.approx(0.25)
    assert scene.with_cloud(Recipe("disc").cloud())["scale_x"] == 1


def test_a_full_cloud_refuses_one_more_point():
    with pytest.raises(InputError, match="limit of 200,000"):
        edits.add(Scene(Recipe(size=200_000).cloud()), [(0, 0)])


def test_undo_takes_back_its_own_step_and_no_later_setting():
    steps, start = History(), Scene(settings={"power": 1.2})
    opened = Scene(Cloud([(1, 2)]), {"power": 2})
    steps.record(start, opened)
    undone = steps.undo(opened.with_settings({"epsilon": 0.3}))
    assert (undone.cloud, undone["power"], undone["epsilon"]) == (start.cloud, 1.2, 0.3)
    redone = steps.redo(undone)
    assert (redone.cloud, redone["power"], redone["epsilon"]) == (opened.cloud, 2, 0.3)
    assert steps.redo(redone) is redone


@pytest.mark.parametrize(("size", "kept"), [(20, history.MAX_STEPS), (200_000, 7)])
def test_history_is_bounded(size, kept):
    steps, scene = History(), Scene(Recipe(size=size).cloud())
    for _ in range(300):
        steps.record(scene, scene, said="A step.")
    assert len(steps.done) == kept
