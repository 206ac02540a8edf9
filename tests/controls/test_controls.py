"""A control shows the value that the page uses, and every quick press does what it says."""

import numpy as np
import pytest

from explorer.scene.cloud import Recipe
from explorer.scene.fields import Integer, Number
from explorer.scene.model import Scene
from explorer.scene.settings import FIELDS
from explorer.ui import input_kinds, lesson_state, state
from tests.visiting import Page, deliver, setting

ADD = {"op": "add", "points": [[0.5, 0.5]]}


def explore(**recipe):
    return Page("explore.view", Scene(Recipe(**recipe).cloud()))


@pytest.mark.parametrize("name", [n for n, f in FIELDS.items() if isinstance(f, Number | Integer)])
def test_every_place_on_a_slider_is_a_value_with_words_of_its_own(name):
    field = FIELDS[name]
    options = input_kinds.described(field, field.default).get("options", [(field.default, "")])
    assert field.default in [input_kinds.entered(field, value) for value, _ in options]
    assert len({words for _, words in options}) == len(options)


def test_a_value_between_the_stops_is_shown_as_it_is():
    page = Page("explore.view", Scene(settings={"epsilon": 0.125}))
    assert [0.125, "0.125"] in page.controls["epsilon"]["options"]


def test_points_n_counts_the_edits_and_the_generator_brings_its_cloud_back():
    page = explore(generator="gaussian", parameters={"correlation": -0.5})
    generated = page.scene.points
    assert page.send(ADD).value("size") == 21
    assert page.value("generator") is None and "edited" in page.controls["generator"]["placeholder"]
    page.set("generator", "gaussian")
    assert np.array_equal(page.scene.points, generated) and page.value("size") == 20


def test_five_quick_presses_add_five_hundred_points_and_keep_the_drawn_one():
    page = explore(size=2_000).send(ADD).press(*["+100"] * 5)
    assert page.value("size") == 2_501 and [0.5, 0.5] in page.scene.points.tolist()


def test_each_quick_press_draws_another_seed():
    assert explore(seed=1).press("New seed", "New seed").scene.cloud.recipe.seed == 3
    page = Page("labs.calibration").press("New draws", "New draws")
    assert page.scene["calibration.seed"] == FIELDS["calibration.seed"].default + 2


def test_a_double_click_on_a_button_that_acts_once_counts_once():
    page = Page("data.what_if").press(*["What if ε were doubled?"] * 2)
    assert (page.scene.pinned["epsilon"], page.scene["epsilon"]) == (0.1, 0.2)


def test_a_slider_of_the_former_generator_is_harmless():
    page = explore(generator="gaussian")
    page.send(setting("generator", "square"), setting("cloud.correlation", 0.3))
    assert page.value("generator") == "square" and not page.visit.problem


def test_a_k_above_n_waits_until_n_makes_it_valid():
    page = Page("certificates.view").press("The paper's case")
    page.set("certificates.n", "10").set("certificates.k", "30")
    assert page.value("certificates.k") == "10" and "30" in page.controls["certificates.k"]["note"]
    page.set("certificates.n", "100")
    assert page.value("certificates.k") == "30" and not page.controls["certificates.k"]["note"]
    assert not page.visit.problem


@pytest.mark.parametrize("typed", ["0,5", "", "1.5", "-1", "nan", "1e99"])
def test_a_bad_number_is_named_and_the_old_one_stays(typed):
    page = explore(seed=7).set("seed", typed)
    assert page.value("seed") == "7" and page.visit.problem.startswith("Seed ")


def test_one_gesture_is_one_step_to_undo():
    page = explore().send(ADD, *(setting("epsilon", e, gesture="a") for e in (0.2, 0.3, 0.4)))
    page.send(*(setting("size", n, gesture="b") for n in (30, 50)))
    states = []
    for _ in range(3):
        page.send({"op": "undo"})
        states.append((page.value("size"), page.value("epsilon")))
    assert states == [(21, 0.4), (21, 0.1), (20, 0.1)]


def test_undo_takes_back_nothing_that_is_out_of_sight():
    page = explore().send(ADD, setting("epsilon", 0.3, gesture="a"))
    page.visit.own.history.turn_page()
    page.send(setting("power", 2, gesture="b"), *[{"op": "undo", "boardless": True}] * 3)
    assert (page.value("size"), page.value("power")) == (21, 1.5)
    page.send({"op": "undo"})
    assert (page.value("size"), page.value("epsilon")) == (20, 0.3)


def test_the_horizon_cannot_cut_off_rounds_that_were_played():
    game = {"nature": "click", "clicks": "10" * 13, "click_horizon": 10}
    scene = Scene(settings={f"calibration.{name}": value for name, value in game.items()})
    page = Page("labs.calibration", scene)
    assert page.controls["calibration.click_horizon"]["options"][0][0] == 26
    assert len(page.press("Undo").scene["calibration.clicks"]) == 25
    assert "25 rounds" in page.lead


def test_an_edit_goes_to_the_workspace_that_was_on_the_screen():
    visit = state.Visit(lesson=state.Workspace(name="vote 1"))
    deliver(visit, ADD | {"workspace": ""}, {"op": "clear", "workspace": "rays 2"})
    assert (len(visit.own.scene.points), len(visit.lesson.scene.points)) == (21, 20)
    visit.lesson = None
    deliver(visit, {"op": "clear", "workspace": "vote 1"})
    assert len(visit.scene.points) == 21 and visit.lesson is None and visit.acknowledged == 3


def test_quick_presses_of_next_all_count():
    visit = state.Visit()
    with state.using(visit):
        lesson_state.enter()
        expected, name = lesson_state.neighbour(3), visit.lesson.name
    visit.actions["next"] = state.Action(lambda _: lesson_state.turn(1), False, True)
    deliver(visit, *[setting("next", None, workspace=name)] * 3)
    assert (visit.own.scene["lesson"], visit.own.scene["step"]) == expected


def test_after_a_restart_an_edit_waits_until_its_control_is_drawn():
    visit = state.Visit()
    assert not deliver(visit, ADD, setting("epsilon", 0.3), ADD)
    assert visit.acknowledged == 1
    visit.drawn = True
    assert deliver(visit, setting("gone", 1), ADD) and len(visit.scene.points) == 22


def test_a_region_chosen_just_after_board_or_play_comes_into_focus():
    page = Page("explore.view").send(setting("explore.view", "play"), setting("tail_of", "hull"))
    assert page.value("play.region") == "hull"
    page.send(setting("explore.view", "board"), setting("play.region", "fullcp"))
    assert page.value("tail_of") == "fullcp"
