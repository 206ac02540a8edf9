import csv
import io
import json
import runpy

import numpy as np
import pandas as pd
import pytest
import shapely

import explorer
from explorer.io import exports, scenes
from explorer.io.examples import EXAMPLES
from explorer.io.report import report_json, report_text
from explorer.io.report_html import report_html
from explorer.io.snippet import SCENE_FILE, snippet
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import compare_tails, scene_tails
from tests.data.scenes import ODD_NAMES, SCENES


def frame(data):
    return pd.read_csv(io.BytesIO(data))


def run(code):
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize("name", SCENES)
def test_the_snippet_reproduces_the_scene(name):
    summary = Summary(SCENES[name])
    found = run(snippet(summary))
    assert np.array_equal(found["points"], summary.scene.points)
    for key in OVERLAYS:
        fit, overlay = found["fits"][key], summary.overlay(key)
        assert (fit.size, fit.area_in(fit.frame)) == (overlay.size, overlay.area)


def test_the_snippet_of_a_large_cloud_reads_the_scene_file_beside_it(tmp_path):
    scene = Scene(Cloud(np.random.default_rng(1).normal(size=(2001, 2))), {"scale_y": 3})
    script = tmp_path / "scene.py"
    script.write_text(snippet(Summary(scene)))
    (tmp_path / SCENE_FILE).write_text(scenes.dumps(scene))
    assert np.array_equal(runpy.run_path(script)["points"], scene.points)


@pytest.mark.parametrize("name", SCENES)
def test_tables_and_reports_cope_with_every_cloud(name):
    summary = Summary(SCENES[name])
    points, chains = frame(exports.points_csv(summary)), frame(exports.boundaries_csv(summary))
    assert points.iloc[:, 1:3].to_numpy(float) == pytest.approx(summary.scene.points, rel=1e-15)
    assert points.pareto_corner.sum() == (chains.boundary == "pareto").sum() == summary.front.size
    assert (
        points.hull_corner.sum()
        == (chains.boundary == "hull").sum()
        == summary.overlay("hull").size
    )
    votes = (points.fullcp_p_value * (summary.count + 1)).astype(float).round() - 1
    assert (points.in_fullcp == (votes >= summary.region.k)).all()
    assert "risk_level" in frame(exports.curves_csv(compare_tails(summary.overlay("pareto"))))
    assert json.loads(report_json(summary), parse_constant=pytest.fail)["n"] == summary.count
    assert all(label in report_text(summary) for label in OVERLAYS.values())


def test_the_exported_rings_bracket_the_area_of_two_discs():
    summary = Summary(Scene(Cloud([(-1, 0), (1, 0)]), {"epsilon": 0.5}))
    chains = frame(exports.boundaries_csv(summary)).set_index("boundary")
    inner, outer = (
        shapely.Polygon(chains.loc[name, ["x", "y"]]).area
        for name in ("fullcp_inner", "fullcp_outer")
    )
    assert inner <= 16 * np.pi / 3 + 2 * np.sqrt(3) <= outer < 1.01 * inner


def test_curves_are_named_by_their_basis():
    exact = frame(exports.curves_csv(scene_tails(Summary(Scene()))))
    assert list(exact) == ["risk_level", "exact", "reference_beta"]
    assert np.interp(0.29549, exact.risk_level, exact.exact) == pytest.approx(0.05, rel=1e-3)
    disc = Scene(Recipe("disc").cloud(), {"tail_of": "hull"})
    dependent = frame(exports.curves_csv(scene_tails(Summary(disc))))
    assert "exact" not in dependent
    assert (dependent.band_95_low <= dependent.simulated).all()


@pytest.mark.parametrize("names", ODD_NAMES)
def test_column_names_stay_text(names):
    summary = Summary(Scene(Cloud(Scene().points, names, source=names[1])))
    for data in (exports.points_csv(summary), exports.boundaries_csv(summary)):
        header = next(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
        assert not any(name.startswith(tuple("=+-@")) for name in header)
        assert names[1] in [name.removeprefix("'") for name in header]
    page = report_html(summary, scene_tails(summary))
    assert "<img src=x>" not in page
    assert "<b>x</b>" not in page
    figure = run(snippet(summary))["cloud"].layout
    assert not {"<", "$"} & set(figure.xaxis.title.text + figure.yaxis.title.text)


def test_notebook_figures():
    data = pd.DataFrame(Scene().points, columns=["wind", "wave"])
    cloud = explorer.cloud_figure(data, overlays=["hull"])
    assert [trace.name for trace in cloud.data] == ["Convex hull", "Sample"]
    assert cloud.layout.xaxis.title.text == "wind"
    exact = explorer.tail_figure(20, 3, independent=True).data[0]
    assert exact.name == "Exact law"
    assert np.interp(0.29549, exact.x, exact.y) == pytest.approx(0.05, rel=1e-2)
    assert "Exact law" not in [trace.name for trace in explorer.tail_figure(20, 3, log=True).data]


def test_examples_load_with_their_credit():
    clouds = [example.cloud() for example in EXAMPLES.values()]
    assert [len(cloud.points) for cloud in clouds] == [244, 104, 142]
    assert all("Data: " in cloud.source and not cloud.private for cloud in clouds)


def test_a_dense_cloud_is_painted_behind_its_boundaries():
    points = np.random.default_rng(2).normal(size=(20_001, 2))
    figure = explorer.cloud_figure(points, overlays=["pareto", "hull"])
    assert (figure.data[-1].name, figure.data[-1].type) == ("Sample", "heatmap")
