"""Scenes and links that were shared at version 1 must open for ever. Never edit the fixtures."""

import json
from pathlib import Path

import pytest

from explorer import read_scene
from explorer.io import links
from explorer.scene.cloud import Recipe
from explorer.scene.summary import Summary

FIXTURES = Path(__file__).parent / "fixtures"
OPENERS = {
    "file": lambda: read_scene(FIXTURES / "version-1.json"),
    "link": lambda: links.decode((FIXTURES / "version-1.link").read_text().strip()),
}


@pytest.mark.parametrize("form", OPENERS)
def test_version_1_opens_to_the_same_numbers(form):
    scene = OPENERS[form]()
    summary = Summary(scene)
    assert scene.points.tolist() == [[1, 3], [2, 2], [2, 2], [3, 1], [1, 1], [2, 1]]
    assert (scene.cloud.columns, scene.cloud.dropped) == (("<b>x</b>", "=1+1"), 1)
    assert (summary.front.size, summary.front.area((0, 0)), summary.region.k) == (3, 6, 2)
    assert scene.fresh.points.tolist() == [[2, 1], [8, 4]]
    assert (len(scene.pinned.points), scene.pinned["power"]) == (30, 2)
    assert scene.pinned.points[-1] == pytest.approx(
        [-2.3433876930842175, -2.4594627843172], rel=1e-12
    )


def test_what_a_version_1_link_leaves_out_still_means_the_same():
    frozen = json.loads((FIXTURES / "version-1-defaults.json").read_text())
    scene = links.decode("v=1")
    assert scene.with_settings(frozen["settings"]).settings == scene.settings
    assert scene.cloud.recipe == Recipe(**frozen["recipe"])
    for name, generator in frozen["generators"].items():
        cloud = links.decode(f"v=1&generator={name}").cloud
        assert cloud.recipe.parameters.items() >= generator["parameters"].items()
        assert cloud.points[-1] == pytest.approx(generator["last point"], rel=1e-12)
