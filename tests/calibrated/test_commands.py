"""From a table to a saved region and back, through the commands and the exported code."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.cli import main
from explorer.io import scenes
from explorer.io.draft import Draft
from explorer.io.region_code import region_code
from explorer.io.residuals import with_column
from explorer.paths import ASSETS
from explorer.scene.deploy import deployed
from explorer.scene.model import Scene

OLD, NEW = (str(ASSETS / "examples" / f"forecasts{end}.csv") for end in ("", "-new"))
SCALES = ["--scales", "load_sd", "price_sd"]


def parts(path):
    rows = pd.read_csv(path)
    return [rows[[f"load_{end}", f"price_{end}"]].to_numpy() for end in ("true", "pred", "sd")]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status, printed = main(words), capsys.readouterr()
        return status, printed.out + printed.err

    return run


def test_the_commands_agree_with_the_library(run):
    (truth, guess, noise), (new_truth, new_guess, new_noise) = parts(OLD), parts(NEW)
    region = explorer.calibrate(truth, prediction=guess, scale=noise)
    status, printed = run("calibrate", OLD, *SCALES, "--out", "region.json")
    assert status == 0 and "holds 200 rows of your data" in printed
    assert explorer.read_region("region.json").area == pytest.approx(region.area)

    status, printed = run("check", "region.json", NEW, "--json", "--group=site", "--out=rows.csv")
    found, inside = (
        json.loads(printed),
        region.contains(new_truth, prediction=new_guess, scale=new_noise),
    )
    assert (status, found["notes"]) == (0, [])
    assert found["missed_lines"] == (np.flatnonzero(~inside) + 2).tolist()
    assert sum(group["missed"] for group in found["groups"].values()) == found["missed"]
    written, (low, _) = pd.read_csv("rows.csv"), region.intervals(new_guess, new_noise)
    assert written.inside.tolist() == inside.tolist()
    assert np.allclose(written[["load_true_low", "price_true_low"]], low)


def test_check_fails_on_drifted_rows_and_notices_old_ones(run):
    run("calibrate", OLD, "--average", "--out", "region.json")
    pd.read_csv(NEW).assign(price_true=lambda rows: rows.price_true + 3).to_csv("drift.csv")
    status, printed = run("check", "region.json", "drift.csv")
    assert status == 1 and "clearly above its promise of at most 10% on average" in printed
    assert "include those that made the region" in run("check", "region.json", OLD)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["calibrate", OLD, "--risk", "0.001"], "takes 3,000 rows, not 500"),
        (["calibrate", OLD, "--risk", "10"], "risk must be"),
        (["calibrate", OLD, "--predictions", "a", "b"], "needs --columns"),
        (["calibrate", OLD, "--scales", "load_pred", "price_sd"], "different columns"),
        (["calibrate", "bad.csv", *SCALES], "'load_sd' is 0 on line 2"),
        (["calibrate", "bad.csv", "--out", "bad.csv"], "would overwrite"),
        (["check", "region.json", NEW, *SCALES], "without noise scales"),
        (["check", "region.json", "short.csv"], "no column 'price_pred'"),
        (["check", OLD, NEW], "not a region"),
    ],
)
def test_bad_input_gets_one_line(run, words, message):
    run("calibrate", OLD, "--out", "region.json")
    pd.read_csv(OLD).assign(load_sd=0).to_csv("bad.csv")
    pd.read_csv(OLD).drop(columns="price_pred").to_csv("short.csv")
    status, printed = run(*words)
    assert (status, printed.count("\n")) == (2, 1) and message in printed


@pytest.mark.parametrize("scales", [("", ""), ("load_sd", ""), ("load_sd", "price_sd")])
def test_the_exported_code_runs_on_a_scene_that_was_saved(run, scales):
    cloud = Draft("old.csv", Path(OLD).read_bytes(), scales=scales).read()
    region = deployed(scenes.loads(scenes.dumps(Scene(cloud))))
    region.save("region.json")
    Path("new.csv").write_bytes(Path(OLD).read_bytes())
    names = {}
    exec(region_code(region), names)
    assert np.array_equal(names["inside"], region.accepts(cloud.points))
    assert (names["low"] <= parts(OLD)[0])[names["inside"]].all()


def test_rows_without_a_prediction_are_dropped_and_the_rest_keep_their_values():
    draft = Draft("a.csv", b"a,a_pred,b,b_pred,kind\n5,1,2,2,u\n6,,3,1,v\n7,2,4,1,w\n")
    cloud = draft.read()
    assert (cloud.columns, cloud.points.tolist()) == (
        ("a − a_pred", "b − b_pred"),
        [[4, 0], [5, 3]],
    )
    assert (cloud.dropped, cloud.rows.lines.tolist()) == (1, [2, 4]) and "line 3" in cloud.notes
    grouped = with_column(cloud.with_added([(0, 0)]), draft.found, "kind")
    assert grouped.rows.columns["kind"].tolist() == ["u", "w", ""]
    assert draft.with_columns(["b", "a"]).read().points.tolist() == [[0, 4], [3, 5]]


def test_a_second_file_is_read_like_the_first():
    first = Draft("old.csv", Path(OLD).read_bytes(), scales=SCALES[1:]).read()
    assert Draft("new.csv", Path(NEW).read_bytes()).read(first).columns == first.columns
