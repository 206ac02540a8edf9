"""A point stays the same row of its file, whatever happens around it."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.io import links, scenes
from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.rows import Rows


def upload(count):
    index = np.arange(count)
    columns = {"trial": [f"<b>[{i}]" for i in index], "kind": ["ab"[i % 2] for i in index]}
    rows = Rows.of_file(2 * index + 2, {**columns, "noise": index / 4}, "trial", "kind")
    return Cloud(
        np.c_[index, -index], source="a.csv", private=True, rows=rows, notes="Skipped <b>."
    )


def names(cloud):
    return [cloud.rows.name(row) for row in range(len(cloud.points))]


@given(st.lists(st.tuples(st.sampled_from(["add", "move", "erase"]), st.integers(0, 99))))
def test_names_follow_their_points_through_edits_and_saving(actions):
    scene = Scene(upload(6), {"scale_x": 2})
    expected = [[f"<b>[{i}]", f"line {2 * i + 2}", ""] for i in range(6)]
    issued = 6
    for step, (action, choice) in enumerate(actions):
        if action == "add" or not expected:
            issued += 1
            scene = edits.add(scene, [(100 + step, 0)])
            expected.append([f"point {issued}", "", "added by hand"])
            continue
        row = choice % len(expected)
        if action == "move":
            scene = edits.move(scene, scene.points[row], (100 + step, 0))
            expected[row][2] = expected[row][2] or "moved by hand"
        else:
            scene = edits.erase(scene, scene.points[[row]])
            del expected[row]
    wanted = [f"{first} ({', '.join(filter(None, rest))})" for first, *rest in expected]
    link = links.encode(scene)
    for copy in scene, scenes.loads(scenes.dumps(scene)), links.decode(link.query, link.held):
        assert names(copy.cloud) == wanted
        assert copy.cloud.erased == 6 - sum(bool(line) for _, line, _ in expected)
        assert np.array_equal(np.isnan(copy.cloud.rows.columns["noise"]), copy.cloud.rows.added)


def test_a_cloud_says_how_it_differs_from_its_file():
    cloud = upload(1599)
    assert (cloud.edited, cloud.description) == (False, "1,599 points from a.csv")
    clicked = cloud.with_added([(0.5, 0.5)])
    assert clicked.description == "1,600 points: a.csv with 1 added by hand"
    assert not clicked.without(1599).edited
    assert clicked.without(0).edits == "1 added, 1 erased by hand"


def test_a_split_is_no_edit_and_no_longer_the_whole_recipe():
    part = Recipe().cloud().take(np.array([3, 7]))
    assert (names(part), part.edited, part.pristine_recipe) == (["point 4", "point 8"], False, None)
    assert np.array_equal(scenes.loads(scenes.dumps(Scene(part))).points, part.points)


def test_points_typed_over_a_recipe_do_not_pass_as_generated():
    cloud = {"recipe": {"size": 1}, "points": [[5, 5]]}
    scene = scenes.loads(json.dumps({"format": scenes.FORMAT, "version": 2, "cloud": cloud}))
    assert scene.cloud.edited


@pytest.mark.parametrize("place", ["cloud", "fresh", "pinned"])
def test_labels_enter_a_link_only_on_their_own_request(place):
    scene = replace(Scene(), **{place: Scene(upload(3)) if place == "pinned" else upload(3)})
    without, whole = (
        scenes.dumps(links.decode(links.encode(scene, True, labels).query))
        for labels in (False, True)
    )
    assert ("<b>" in without, "kind" in without, "noise" in without) == (False, False, True)
    assert "<b>[2]" in whole


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"numbers": "1,1"}, "a different number"),
        ({"numbers": "0,1"}, "numbered from 1"),
        ({"numbers": "1-999999999"}, "whole numbers such as"),
        ({"issued": 10**9}, "issued must be"),
        ({"lines": "2"}, "one value for each of 2"),
        ({"label": "name"}, "no column 'name'"),
        ({"columns": {"name": {"text": "AAAA"}}}, "damaged"),
    ],
)
def test_damaged_rows_name_the_cause(rows, message):
    cloud = {"points": [[1, 2], [3, 4]], "rows": rows}
    with pytest.raises(InputError, match=message):
        scenes.loads(json.dumps({"format": scenes.FORMAT, "version": 2, "cloud": cloud}))


def test_the_largest_table_is_saved_compactly():
    cloud = upload(200_000)
    content = scenes.dumps(Scene(cloud))
    rows = scenes.loads(content).cloud.rows
    assert len(content) < 10 * 2**20
    assert np.array_equal(rows.lines, cloud.rows.lines)
    assert all(
        np.array_equal(rows.columns[name], cloud.rows.columns[name]) for name in rows.columns
    )
    assert rows.name(199_999) == "<b>[199999] (line 400000)"
