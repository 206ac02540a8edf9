"""Scenes and links that were shared at version 1 must open for ever. Never edit the fixtures."""

import json
from pathlib import Path

import pytest

from explorer import read_scene
from explorer.io import links, migration, scenes
from explorer.scene.cloud import Recipe
from explorer.scene.settings import FIELDS
from explorer.scene.summary import Summary
from explorer.ui import navigation

FIXTURES = Path(__file__).parent / "fixtures"
DEFAULTS = json.loads((FIXTURES / "version-1-defaults.json").read_text())
CHOICES = json.loads((FIXTURES / "version-1-choices.json").read_text())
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


def opened(settings):
    return scenes.loads(json.dumps({"format": scenes.FORMAT, "version": 1, "settings": settings}))


@pytest.mark.parametrize("query", ["v=1", "size=20"])
def test_what_a_version_1_link_leaves_out_still_means_the_same(query):
    scene = links.decode(query)
    assert dict(scene.settings) == dict(opened(DEFAULTS["settings"]).settings), (
        "Put the old default in migration.FORMER_VALUES."
    )
    assert scene.cloud.recipe == Recipe(**DEFAULTS["recipe"])
    for name, generator in DEFAULTS["generators"].items():
        cloud = links.decode(f"{query}&generator={name}").cloud
        assert cloud.recipe.parameters.items() >= generator["parameters"].items()
        assert cloud.points[-1] == pytest.approx(generator["last point"], rel=1e-12)


def test_each_new_setting_says_what_version_1_had_in_its_place():
    unexplained = set(FIELDS) - set(migration.from_version_1(DEFAULTS["settings"]))
    assert not unexplained, "Give each a line in migration.FORMER_VALUES."


def test_every_option_and_range_of_version_1_still_opens():
    """If not, add a line to migration.RENAMED, REMOVED or REPLACED_OPTIONS."""
    for name, values in CHOICES["settings"].items():
        for value in values:
            spelled = ",".join(value) if isinstance(value, list) else str(value)
            assert (
                links.decode({"v": "1", name: spelled}).settings == opened({name: value}).settings
            )


def test_every_page_of_version_1_still_has_a_place():
    """If not, add a line to migration.MOVED_PAGES."""
    for old in CHOICES["pages"]:
        page, settings = migration.MOVED_PAGES.get(old, (old, {}))
        assert navigation.title(page)
        assert opened({}).with_settings(settings).settings.items() >= settings.items()


def test_each_kind_of_line_in_the_migration_works(monkeypatch):
    replaced = {("b", "old"): {"c": 1}, ("many", "old"): {"many": ["new"]}}
    monkeypatch.setattr(migration, "RENAMED", {"a": "b"})
    monkeypatch.setattr(migration, "REMOVED", {"gone"})
    monkeypatch.setattr(migration, "REPLACED_OPTIONS", replaced)
    monkeypatch.setattr(migration, "FORMER_VALUES", {"c": 0, "d": 0, "e": 0})
    given = {"a": "old", "gone": 1, "d": 2, "many": ["old", "kept"], "show": "a,d"}
    expected = {"c": 1, "d": 2, "e": 0, "many": ["kept", "new"], "show": "b,d"}
    assert migration.from_version_1(given) == expected


def test_a_version_1_upload_does_not_claim_to_be_unedited():
    assert OPENERS["file"]().cloud.description == (
        "6 points: residuals.csv with earlier edits unrecorded"
    )
