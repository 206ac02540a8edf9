"""Both pages without a browser: what they say, and that they cope with any cloud."""

import numpy as np
import pytest

from explorer.scene.cloud import Cloud, Recipe
from tests.rules.pages import show
from tests.rules.test_every_rule import DEGENERATE

NORMAL = np.random.default_rng(0).normal(size=(30, 2))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rule": "strip"}, "<strong>right<"),
        ({"rule": "roof", "n": 50, "k": 4}, "all but never fails here"),
        ({"rule": "hull", "generator": "disc", "curve": "cdf"}, "No exact law is known"),
        ({"generator": "triangle", "k": 6, "scale": "log"}, "(exact)"),
        ({"rule": "box", "generator": "triangle"}, "needs independent coordinates"),
        ({"view": "map", "n": 8}, "in the red cells"),
        ({"rule": "fullcp", "n": 5, "k": 1}, "is no boundary size"),
        ({"view": "trials", "k": 20}, "too rare to simulate"),
        ({"view": "trials", "trials": 160_000}, "15.7189%"),
        ({"view": "sizes", "measure": "table"}, "0.98312"),
        ({"view": "sizes", "rule": "calibrated", "n": 100, "measure": "table"}, "k / 61"),
        ({"view": "sizes", "rule": "circle", "n": 2_000, "measure": "delivered"}, "k = "),
        ({"view": "profile", "rule": "gap"}, "does not follow"),
        ({"view": "moments", "k": 19}, "too few samples"),
        ({"view": "dependence", "rule": "gap", "n": 5}, "so this is the staircase"),
    ],
)
def test_risk_laws(settings, words):
    shown = show("risk_laws", **settings)
    assert words in shown.words
    assert not shown.problem


@pytest.mark.parametrize(
    ("points", "settings", "words", "absent"),
    [
        (30, {"rule": "box"}, "no proof", "Every possible"),
        (6, {"rule": "box"}, "Every possible split was tried, 64", "no proof"),
        (20, {"rule": "fullcp"}, "A counterexample", "tie"),
        (20, {"rule": "overreported"}, "breaks boundary equivalence<", "tie"),
    ],
)
def test_the_search_says_what_it_has_shown(points, settings, words, absent):
    shown = show("rules", Recipe(size=points).cloud(), view="axioms", search=True, **settings)
    assert words in shown.words
    assert absent not in shown.words


def test_a_tie_is_blamed_when_a_proper_rule_breaks_an_axiom():
    shown = show("rules", Cloud(np.ones((3, 2))), view="axioms", rule="pareto", search=True)
    assert "The cause is a tie" in shown.words


def test_a_pivot_placed_from_the_cloud_gives_no_exact_promise():
    assert "approximate limit" in show("rules", Cloud(NORMAL), rule="roof").words
    assert "exact quantile" in show("rules", Recipe(size=50).cloud(), rule="roof").words


def test_only_the_roofs_cascade_has_a_proviso():
    for program in "roof", "slab":
        words = show("rules", view="cascade", program=program, stage=2).words
        assert ("need not follow the beta law" in words) == (program == "roof")


def test_held_out_points_must_be_numbers():
    assert "not &#x27;&lt;b&gt;&#x27;" in show("rules", view="axioms", held_out="1 <b>").words


@pytest.mark.parametrize("view", ["rule", "axioms", "cascade"])
def test_the_board_copes_with_any_cloud(view):
    for points in [*DEGENERATE.values(), NORMAL * 1e-9, NORMAL * 1e99]:
        shown = show("rules", Cloud(np.array(points, dtype=float)), view=view, rule="pareto")
        assert shown.pictures
        assert not shown.problem
