"""Scene files and links: whole round trips, and nothing but InputError for bad ones."""

import base64
import json
import zlib
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.io import links, scenes
from explorer.scene import edits
from explorer.scene.cloud import RECIPE_FIELDS, Cloud, Recipe
from explorer.scene.fields import Choice, Choices, Flag, Integer, Number
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from explorer.scene.settings import FIELDS


def values_of(field):
    if isinstance(field, Number):
        return st.floats(field.low, field.high)
    if isinstance(field, Integer):
        return st.integers(field.low, field.high)
    if isinstance(field, Choice | Choices):
        options = st.sampled_from(list(field.options))
        return options if isinstance(field, Choice) else st.lists(options)
    return st.booleans() if isinstance(field, Flag) else st.text(max_size=field.max_length)


coordinates = st.floats(-1e30, 1e30)
clouds = st.one_of(
    st.builds(Recipe, values_of(RECIPE_FIELDS["generator"]), st.integers(0, 50)).map(Recipe.cloud),
    st.builds(
        Cloud, st.lists(st.tuples(coordinates, coordinates)), st.tuples(st.text(), st.text())
    ),
)
some_settings = st.lists(st.sampled_from(list(FIELDS)), max_size=8).flatmap(
    lambda names: st.fixed_dictionaries({name: values_of(FIELDS[name]) for name in names})
)
plain_scenes = st.builds(Scene, clouds, some_settings)
NAMED = Cloud([(1, 2)], rows=Rows.of_file([2], {"name": ["a"], "z": [1.5]}, "name"))
junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(-(10**400), 10**400) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.builds(Scene, clouds, some_settings, st.none() | plain_scenes, st.none() | clouds))
def test_files_and_links_open_whole(scene):
    link = links.encode(scene)
    for reopened in scenes.loads(scenes.dumps(scene)), links.decode(link.query, link.held):
        assert scenes.to_document(reopened) == scenes.to_document(scene)
        assert np.array_equal(reopened.points, scene.points)
        assert reopened.assumptions == scene.assumptions


def test_every_default_is_a_valid_value():
    for name, field in FIELDS.items():
        assert field.check(field.default, name) == field.default


@pytest.mark.parametrize("place", ["cloud", "fresh", "pinned"])
def test_uploaded_data_enters_a_link_only_on_request(place):
    secret = Cloud([(1.5, 2.5)], ("salary", "age"), "staff.csv", private=True)
    scene = replace(Scene(), **{place: Scene(secret) if place == "pinned" else secret})
    link = links.encode(edits.add(scene, [(0, 0)]))
    assert (link.query, link.reason) == ("v=2&held=1", "uploaded")
    assert "salary" in scenes.dumps(links.decode(links.encode(scene, include_uploaded=True).query))


def test_a_large_drawing_is_held_back_and_a_large_recipe_is_not():
    scene = Scene(Recipe(size=200_000).cloud())
    assert links.encode(scene).query == "v=2&size=200000"
    link = links.encode(edits.erase(scene, scene.points[:1]))
    assert link.reason == "too large"
    assert np.array_equal(links.decode(link.query, link.held).points, scene.points[1:])


BOMB = base64.urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("v=3", "Upgrade"),
        ("size=1e9", "size must be a whole number from 0 to 200,000"),
        ("generator=gaussian&cloud.correlation=nan", "correlation must be"),
        ("held=1", "scene file"),
        pytest.param(f"data={BOMB}", "damaged", id="bomb"),
        (links.encode(Scene(Cloud([(1, 2)]))).query[:-5], "cut short"),
    ],
)
def test_bad_links_name_the_cause(query, message):
    with pytest.raises(InputError, match=message):
        links.decode(query)


def test_typed_links_and_tracking_parameters():
    scene = links.decode("v=2&present=1&overlays=hull,pareto&epsilon=.2&utm_source=mail")
    expected = {"present": True, "overlays": ("pareto", "hull"), "epsilon": 0.2}
    assert scene.changed_settings == expected


def test_a_foreign_key_is_named_and_costs_nothing_else():
    query = "size=50&ref=moodle&epsilom=0.2"
    assert len(links.decode(query).points) == 50
    assert links.ignored_keys(query) == ["ref", "epsilom"]
    assert links.decode("ref=moodle").changed_settings == {}


@settings(max_examples=300)
@given(st.data(), junk)
def test_a_damaged_file_gives_a_scene_or_an_input_error(data, value):
    whole = replace(edits.add(Scene(), [(0, 0)]).with_pin(), fresh=NAMED)
    table = document = {"format": scenes.FORMAT, "version": scenes.VERSION}
    document.update(json.loads(json.dumps(scenes.to_document(whole, compact=True))))
    document["settings"] = {"epsilon": 0.1, "overlays": ["hull"], "show": ""}
    while True:
        key = data.draw(st.sampled_from(list(table)))
        if not (table[key] and isinstance(table[key], dict) and data.draw(st.booleans())):
            break
        table = table[key]
    table[key] = value
    with suppress(InputError):
        assert np.isfinite(scenes.loads(json.dumps(document)).points).all()


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.sampled_from(["v", "data", "cloud.x", *RECIPE_FIELDS, *FIELDS]),
        st.text() | junk.map(str),
        max_size=2,
    )
)
def test_a_damaged_link_gives_a_scene_or_an_input_error(entries):
    with suppress(InputError):
        assert np.isfinite(links.decode(entries).points).all()


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe\x00", b"[" * 100_000, b"[]", b"{}", b"9" * 9999]
)
def test_other_files_are_refused(content):
    with pytest.raises(InputError, match="scene"):
        scenes.loads(content)
