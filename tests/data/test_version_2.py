"""Scenes and links that were shared at version 2 must open for ever. Never edit the fixtures."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from explorer import read_scene
from explorer.core.clouds import GENERATORS
from explorer.io import links

FIXTURE = Path(__file__).parent / "fixtures" / "version-2-defaults.json"


def defaults():
    scene = links.decode("v=2")
    recipes = {name: links.decode(f"v=2&generator={name}").cloud.recipe for name in GENERATORS}
    found = {
        "settings": dict(scene.settings),
        "recipe": asdict(scene.cloud.recipe),
        "generators": {name: recipe.parameters for name, recipe in recipes.items()},
    }
    return json.dumps(found, indent=1, sort_keys=True) + "\n"


def test_what_a_version_2_link_leaves_out_still_means_the_same():
    assert json.loads(defaults()) == json.loads(FIXTURE.read_text())


@pytest.mark.parametrize("form", ["json", "link"])
def test_version_2_opens_whole(form):
    path = FIXTURE.with_name(f"version-2.{form}")
    scene = read_scene(path) if form == "json" else links.decode(path.read_text().strip())
    assert scene.cloud.points.tolist() == [[1, 30], [10, 20], [100, 10], [5, 5]]
    assert (scene.log, scene.sense, scene["tail_of"]) == ((True, False), ("max", "min"), "hull")
    assert scene.cloud.description == "4 points: trials.csv with 1 added by hand"
    rows = scene.cloud.rows
    assert (rows.name(2), rows.text(rows.group, 1)) == ("=c (line 5)", "v")
    assert rows.columns["noise"][:3].tolist() == [0.5, 1, 2]
    assert (len(scene.pinned.points), scene.pinned["power"]) == (30, 2)
