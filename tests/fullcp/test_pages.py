"""Every view of the inspector on the clouds that break similar tools, without a browser."""

import numpy as np
import pytest

from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from tests.visiting import Page

GAUSSIAN = np.random.default_rng(0).normal(size=(8, 2))
IN_A_ROW = [(0, 2), (1, 1), (2, 0)]


@pytest.mark.parametrize(
    ("points", "settings", "words"),
    [
        (np.empty((0, 2)), {}, "needs 9 points"),
        (GAUSSIAN[:1], {"epsilon": 0.5}, "a lone point"),
        (GAUSSIAN[:2], {"epsilon": 0.5}, "not convex"),
        (np.ones((12, 2)), {}, "a single point"),
        (IN_A_ROW, {"epsilon": 0.75, "power": 1}, "a segment"),
        (GAUSSIAN * 1e-170, {"epsilon": 0.9}, "exactly convex"),
        (GAUSSIAN * 1e99, {"epsilon": 1}, "empty"),
        (IN_A_ROW, {"inspector.low_power": 0.5}, "only the votes"),
    ],
)
def test_every_view_copes(points, settings, words):
    for view in "certificate", "ray", "votes", "gap":
        page = Page("fullcp.inspector", Scene(Cloud(points), {**settings, "inspector.view": view}))
        assert page.kinds.count("board") == 1
    assert words in page.lead


def test_a_convex_region_offers_a_level_with_a_pocket():
    page = Page("fullcp.inspector", Scene(Cloud(GAUSSIAN), {"epsilon": 0.9}))
    assert "exactly convex" in page.lead
    assert "not convex" in page.press("Find an ε that makes it nonconvex").lead
