import json

import numpy as np
import pandas as pd
import pytest

from explorer import random_stream, search_outlook
from explorer.cli import main
from explorer.paths import ASSETS
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.notices import scene_notices
from tests.visiting import Page

EXAMPLE = ASSETS / "examples" / "search.csv"
TRIALS = pd.read_csv(EXAMPLE)[["latency (ms)", "accuracy"]].to_numpy()
WORDS = ["outlook", str(EXAMPLE), "--columns", "1", "2"]
IMPROVING = random_stream(0).random((60, 2)) + (np.arange(60) >= 10)[:, None]


def view(points=None, **settings):
    scene = Scene() if points is None else Scene(Cloud(points, ("a", "b"), "runs.csv"))
    return Page("data.your_data", scene.with_settings({"data.view": "outlook", **settings}))


def test_the_example_gives_the_librarys_numbers_and_the_reference_is_the_users():
    page = view().press("Example: accuracy against latency")
    outlook = search_outlook(TRIALS, ("min", "max"))
    assert f"{outlook.chance:.0%} chance" in page.lead
    assert f"100 more should add about {outlook.gain_figures[0]}" in page.lead
    page.set("outlook.reference_x", "2").set("outlook.reference_y", "0,9")
    moved = search_outlook(TRIALS, ("min", "max"), reference=(2, 0.9))
    assert f"about {moved.gain_figures[0]}" in page.lead
    page.set("table-y column", "depth")
    assert (page.scene["outlook.reference_x"], page.scene["outlook.reference_y"]) == ("2.0", "")


def test_improving_rows_are_offered_their_start_up_trials():
    page = view(IMPROVING)
    assert "No forecast" in page.lead and "improve with their order" in page.lead
    page.press("Use only the first 10 trials")
    assert "first 10 trials alone" in page.lead and "20 more" in page.lead
    assert "After 60 trials" in page.press("Use all the trials").press("They were all random").lead


@pytest.mark.parametrize("points", [np.empty((0, 2)), [(1, 2)], np.ones((30, 2))])
def test_degenerate_clouds_get_a_sentence_without_a_gain(points):
    assert "should add" not in view(points).lead


def test_a_reference_that_a_logarithm_cannot_take_can_be_put_right():
    page = view(TRIALS, log_x=True, **{"outlook.reference_x": "-1"})
    assert "no outlook" in page.lead
    assert "chance" in page.press("Back to the worst values").lead


def test_notices_name_a_tables_columns():
    (notice,) = scene_notices(Scene(Cloud([(1, 2), (2, 2), (3, 1)], ("a", "b"), "runs.csv")))
    assert notice.text.startswith("On 'b', ")


def test_the_command_agrees_with_the_library(capsys):
    options = ["--sense", "min", "max", "--log", "x", "--reference", "10", "0.5", "--more", "150"]
    assert main([*WORDS, *options, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    scores = np.column_stack([np.log10(TRIALS[:, 0]), TRIALS[:, 1]])
    outlook = search_outlook(scores, ("min", "max"), 150, reference=(1, 0.5))
    assert [found["gain"], *found["gain_range"]] == pytest.approx(
        [outlook.gain, *outlook.gain_range]
    )
    assert found["reference"] == pytest.approx([10, 0.5])
    best = TRIALS[:, 1].argmax()
    assert found["front"][-1]["name"] == f"trial {best} (line {best + 2})"
    assert main([*WORDS, *options]) == 0
    assert str(outlook) in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("extra", "cause"),
    [([], "--sense min max"), (["--sense", "min", "max", "--more", "201"], "1 to 200 more")],
)
def test_the_command_names_what_is_wrong(extra, cause, capsys):
    assert main(WORDS + extra) == 2
    assert cause in capsys.readouterr().err
