"""Exports, reports, splits and What if all speak of the same row by the same name."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.cli import main
from explorer.core.influence import influence
from explorer.figures.cloud import cloud_figure
from explorer.figures.groups import groups_of
from explorer.figures.what_if import ghost_layers, ranking_figure
from explorer.io import exports, scenes
from explorer.io.report import report_json, report_text
from explorer.io.report_html import report_html
from explorer.io.snippet import snippet
from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.holdout import hold_out
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from explorer.scene.rules import held_out
from explorer.scene.summary import Summary
from explorer.scene.tails import scene_tails
from explorer.scene.what_if import area_change, changes

POINTS = [(3, 0.5), (70, 0.8), (9000, 0.9), (1100, 0.6), (70, 0.8)]
LABELS = ["<b>tiny</b>", "=1+1", "größt", "slow", "twin"]
ROWS = Rows.of_file([2, 3, 5, 6, 9], {"model": LABELS, "kind": list("abbab")}, "model", "kind")
TRIALS = Cloud(POINTS, ("latency", "accuracy"), "trials.csv", private=True, rows=ROWS)
SCENE = Scene(TRIALS, {"sense_x": "min", "log_x": True, "scale_x": 2})


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_points_table_names_rows_in_their_own_units():
    scene = edits.add(edits.erase(SCENE, SCENE.points[[3]]), [(1, 0.1)])
    table = records(exports.points_csv(Summary(scene)))
    wanted = ("point", "latency", "line", "model", "kind", "by_hand")
    assert [[row[name] for name in wanted] for row in table] == [
        ["1", "3", "2", "<b>tiny</b>", "a", ""],
        ["2", "70", "3", "'=1+1", "b", ""],
        ["3", "9000", "5", "größt", "b", ""],
        ["5", "70", "9", "twin", "b", ""],
        ["6", "100", "", "", "", "added"],
    ]
    vertices = records(exports.boundaries_csv(Summary(scene)))
    corners = [float(row["latency"]) for row in vertices if row["boundary"] == "pareto"]
    assert sorted(corners) == pytest.approx([3, 70, 9000], rel=1e-14)


def test_every_report_lists_the_front_by_name():
    summary = Summary(SCENE)
    front = json.loads(report_json(summary))["front"]
    assert [row["line"] for row in front] == [2, 3, 9, 5]
    assert front[1] == {"point": 2, "line": 3, "label": "=1+1", "group": "b", "values": [70, 0.8]}
    assert "größt (line 5) 9000 0.9 b" in " ".join(report_text(summary).split())
    page = report_html(summary, scene_tails(summary))
    assert "<td>&lt;b&gt;tiny&lt;/b&gt; (line 2)</td>" in page
    assert "<b>tiny" not in page


def test_a_figure_has_original_units_names_and_groups():
    library = explorer.cloud_figure(POINTS, log="x", labels=LABELS, groups=list("abbab")).to_dict()
    assert library["layout"]["xaxis"]["type"] == "log"
    assert library["data"][-1]["hovertext"] == ["=1+1", "größt", "twin"]
    figure = cloud_figure(Summary(SCENE))
    first = figure["data"][-2]
    assert (first["name"], first["hovertext"][0]) == ("a", "&lt;b&gt;tiny&lt;/b&gt; (line 2)")
    assert first["x"] == pytest.approx([3, 1100])
    low, high = 10.0 ** np.array(figure["layout"]["xaxis"]["range"])
    assert low < 3 and 9000 < high < 10**5
    with pytest.raises(explorer.InputError, match="labels must be a list of 5 names"):
        explorer.cloud_figure(POINTS, labels=["a"])


def test_the_script_and_the_command_take_logarithms(tmp_path, capsys):
    names = {}
    exec(snippet(Summary(SCENE)), names)
    assert np.array_equal(names["points"], SCENE.points)
    path = tmp_path / "t.csv"
    path.write_text("a,b\n1,1\n100,1\n1,1000\n")
    capsys.readouterr()
    assert main(["report", str(path), "--log", "xy", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["hull"]["area"] == pytest.approx(3)
    path.write_text(scenes.dumps(Scene(TRIALS.with_added([(0, 1)]))))
    assert main(["report", str(path), "--log", "x"]) == 2
    assert "'latency' is 0 at point 6 (added by hand)" in capsys.readouterr().err


def test_many_groups_share_eight_marks():
    groups = groups_of(Rows.of_file([0] * 12, {"g": [*"zzabcdefghi", ""]}, group="g"))
    assert groups.names == [*"abcdefg", "z", "Other"]
    assert groups.codes.tolist() == [7, 7, 0, 1, 2, 3, 4, 5, 6, 8, 8, 8]


def test_erasing_a_point_moves_no_hold_out_mark():
    scene = Scene(Recipe(size=40).cloud(), {"rules.held_out": "2 5 9"})
    erased = edits.erase(scene, scene.points[[0, 4]])
    assert np.array_equal(erased.points[held_out(erased)], scene.points[[1, 8]])
    before, after = (set(hold_out(side).new.rows.numbers) for side in (scene, erased))
    assert len(before) == 12
    assert after == before - {1, 5}


def test_held_out_rows_keep_their_names():
    test = hold_out(SCENE.with_settings({"what_if.rows": "last", "what_if.share": 0.4}))
    table = records(exports.csv_bytes(exports.new_row_columns(test)))
    assert [(row["line"], row["model"]) for row in table] == [("6", "slow"), ("9", "twin")]
    with pytest.raises(explorer.InputError, match=r"above 0.* -1 at point 1"):
        hold_out(replace(SCENE.with_settings({"what_if.rows": "file"}), fresh=Cloud([(-1, 1)])))


def test_what_if_counts_edits_and_names_the_points_that_matter():
    pinned = Scene(Recipe(size=75).cloud())
    scene = edits.add(edits.erase(pinned, pinned.points[:1]), [(2, 2)])
    assert [change.after for change in changes(pinned, scene)] == ["75 (1 added, 1 erased)"]
    found = influence(Summary(SCENE).overlay("hull").fit)
    ticks = ranking_figure("hull", found, "", ROWS)["layout"]["yaxis"]["ticktext"]
    assert ticks[0] == "slow"


def test_a_pin_on_another_kind_of_axis_is_not_compared():
    linear = Summary(Scene(TRIALS))
    assert area_change(linear, Summary(SCENE), "hull") is None
    assert ghost_layers(linear, SCENE, np.eye(2)) == []
