"""Each lab's page, run without a browser, with its proof panel open."""

import numpy as np
import pytest

from explorer.io import links, scenes
from explorer.scene.cloud import Cloud
from explorer.scene.fields import Choice, Flag, Text
from explorer.scene.model import Scene
from explorer.scene.settings.labs import FIELDS
from tests.visiting import Page

PAGES = {
    "calibration": "calibration",
    "dantzig": "dantzig",
    "design": "algorithm_design",
    "vc": "vc_entropy",
}
QUICK = {
    "calibration.horizon": 300,
    "dantzig.runs": 20,
    "design.size": 4,
    "vc.size": 10,
    "vc.runs": 5,
}
# The mode in which a setting has an effect, where that is not the opening one.
MODES = {
    "calibration.chance": {"calibration.nature": "coin"},
    "calibration.spell": {"calibration.nature": "periodic"},
    "calibration.pasted": {"calibration.nature": "paste"},
    "calibration.clicks": {"calibration.nature": "click"},
    "calibration.click_horizon": {"calibration.nature": "click", "calibration.clicks": "10" * 9},
    "dantzig.level": {"dantzig.view": "many"},
    "dantzig.noise": {"dantzig.view": "many"},
    "design.rho": {"design.tuned": False},
    "design.shifted": {"design.view": "gap"},
    "design.size": {"design.view": "shatter", "design.family": "auction"},
}


def ends(field):
    if isinstance(field, Choice):
        return list(field.options)
    if isinstance(field, Flag):
        return [not field.default]
    return ["", "1" * field.max_length] if isinstance(field, Text) else [field.low, field.high]


def show(prefix, scene):
    """The page's first sentence, and the HTML of its tables."""
    page = Page(f"labs.{PAGES[prefix]}", scene, {f"proof-{prefix}": True})
    return page.lead, "".join(page.html)


@pytest.mark.parametrize("name", [name for name in FIELDS if not name.endswith("seed")])
def test_both_ends_of_every_control(name):
    for value in ends(FIELDS[name]):
        if (name, value) == ("calibration.horizon", 10**6):
            continue  # The million rounds have their own test.
        scene = Scene(settings={**QUICK, **MODES.get(name, {}), name: value})
        words, tables = show(name.split(".")[0], scene)
        assert words.endswith(".")
        assert "nan" not in words + tables
        assert "✗ fails" not in tables


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (np.empty((0, 2)), "Click on the board"),
        ([(1, 1)], "2 subsets"),
        ([(1, 1)] * 5, "2 subsets"),
        ([(0, 2e9), (1e9, 1e9), (2e9, 0)], "7 subsets"),
        (np.random.default_rng(0).random((20_000, 2)) * 1e-9, "2²⁰⁰⁰⁰ subsets"),
    ],
)
def test_any_shared_cloud(points, expected):
    assert expected in show("vc", Scene(Cloud(points), {"vc.view": "cloud"}))[0]


def test_a_theorem_that_does_not_apply_says_so():
    assert "does not apply" not in show("dantzig", Scene())[1]
    for change in {"dantzig.sparsity": 3}, {"dantzig.level": 2.0}:
        assert "does not apply" in show("dantzig", Scene(settings=change))[1]


def test_every_setting_travels_in_links_and_files():
    outcomes = "".join(np.random.default_rng(0).choice(["0", "1"], 20_000))
    settings = {name: ends(field)[-1] for name, field in FIELDS.items()}
    scene = Scene(settings=settings | {"calibration.pasted": outcomes})
    assert links.decode(links.encode(scene).query).settings == scene.settings
    assert scenes.loads(scenes.dumps(scene)).settings == scene.settings


@pytest.mark.parametrize("prefix", ["calibration", "dantzig", "design"])
def test_every_step_of_a_proof_holds_as_its_lab_opens(prefix):
    _, tables = show(prefix, Scene())
    assert "✓ holds" in tables and "✗ fails" not in tables and "does not apply" not in tables
