"""Risk laws opens on the visitor's own case, and says of it what Explore says."""

import pytest

from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.risk_laws import experiment_of
from explorer.scene.summary import Summary
from tests.model.pages import show
from tests.visiting import Page

OPPOSED = Scene(Recipe("gaussian", 20, 232, {"correlation": 0.9}).cloud(), {"sense_y": "min"})


@pytest.mark.parametrize(
    "scene", [OPPOSED, Scene(Recipe("triangle", 50, 1).cloud(), {"tail_of": "hull"})]
)
def test_it_has_the_law_and_the_limit_of_the_visitors_own_region(scene):
    case = Summary(scene).overlay(scene["tail_of"]).case
    assert experiment_of(scene).law is case.law
    words = show("risk_laws", scene).words
    assert f"{case.n} points with K = {case.k} " in words
    assert case.guarantee.limit in words


def test_the_papers_case_is_one_click_away_and_so_is_the_way_back():
    page = Page("risk_laws.view", OPPOSED)
    own = page.lead
    assert "delivers 93.6% (exact)" in page.press("Show the paper's case").lead
    assert page.press("Use my region, N and K").lead == own


@pytest.mark.parametrize("count", [0, 2, 30])
def test_a_cloud_without_a_generator_borrows_the_square_and_says_so(count):
    scene = Scene(Cloud(OPPOSED.points.repeat(2, axis=0)[:count]))
    assert "from the uniform square" in show("risk_laws", scene).words


@pytest.mark.parametrize("view", ["law", "trials", "profile"])
def test_a_vote_rank_is_never_called_a_boundary_size(view):
    settings = {"tail_of": "fullcp", "risk_laws.view": view, "risk_laws.trials": 20}
    page = Page("risk_laws.view", Scene(settings=settings))
    assert "K =" not in page.lead
    assert "on the boundary" not in page.lead


@pytest.mark.slow
def test_the_commonest_size_is_reached_in_one_click():
    settings = {"risk_laws.view": "trials", "risk_laws.k": 3, "risk_laws.trials": 20}
    page = Page(
        "risk_laws.view", Scene(Recipe("disc", 20_000).cloud(), settings | {"tail_of": "hull"})
    )
    (offer,) = (label for label in page.buttons if "commonest" in label)
    page.press(offer)
    assert page.scene["risk_laws.k"] > 40
    assert not any("commonest" in label for label in page.buttons)
