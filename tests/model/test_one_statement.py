"""Pages, reports, scripts and the library say the same of one cloud, and it is what holds."""

import itertools
import json
import re
from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer.core.quantity import Basis
from explorer.core.rules import RULES
from explorer.io.report import report_json, report_text
from explorer.io.snippet import snippet
from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import compare_tails
from explorer.ui.explore.sentences import reading
from explorer.ui.markup import as_html
from tests.model.pages import show
from tests.shown import plain

GENERATORS = {"square": {}, "gaussian": {"correlation": 0.9}}
CIRCUMSTANCES = ("as generated", "tied", "estimated scales", "edited")
CROSS = list(itertools.product(GENERATORS, ("max", "min"), CIRCUMSTANCES))


def scene_of(generator, sense_y, circumstance):
    cloud = Recipe(generator, 20, 232, GENERATORS[generator]).cloud()
    if circumstance == "tied":
        cloud = Cloud(cloud.points.round(1), source="rounded.csv", private=True)
    scales = {"scale_x": 2, "scales_estimated": True} if circumstance == "estimated scales" else {}
    scene = Scene(cloud, {"sense_y": sense_y, "overlays": list(OVERLAYS), **scales})
    return edits.add(scene, [(0.41, 0.42)]) if circumstance == "edited" else scene


@pytest.mark.parametrize(("generator", "sense_y", "circumstance"), CROSS)
def test_the_reports_the_script_and_the_library_agree(generator, sense_y, circumstance, capsys):
    scene = scene_of(generator, sense_y, circumstance)
    summary = Summary(scene)
    text, document = " ".join(report_text(summary).split()), json.loads(report_json(summary))
    exec(snippet(summary), {})
    printed = capsys.readouterr().out.splitlines()
    known = scene.distribution if circumstance in ("as generated", "estimated scales") else None
    for key, line in zip(OVERLAYS, printed[: len(OVERLAYS)], strict=True):
        overlay = summary.overlay(key)
        said = overlay.guarantee
        assert said.sentence in text
        assert document[key]["guarantee"]["statement"] == said.sentence
        assert f"{said.limit} ({said.quantity.basis})" in line
        fit = explorer.make_rule(key, **overlay.rule.options).fit(scene.points)
        own = fit.guarantee(0.95, known, estimated_scales=scene["scales_estimated"])
        assert (own.quantity, own.confidence) == (said.quantity, said.confidence)
    assert summary.front.sense == ("max", sense_y)


@pytest.mark.parametrize(("generator", "sense_y", "circumstance"), CROSS)
def test_no_statement_outruns_its_assumptions(generator, sense_y, circumstance):
    summary = Summary(scene_of(generator, sense_y, circumstance))
    for key, rule in RULES.items():
        overlay = summary.overlay(key)
        said = overlay.guarantee
        if not said.applies:
            continue
        assert said.sentence.startswith("If these were") == (circumstance in ("tied", "edited"))
        assert ("edits" in said.sentence) == (circumstance == "edited")
        if circumstance == "tied":
            assert overlay.case.law is None
            assert said.quantity.basis is not Basis.EXACT
        if circumstance == "edited" and overlay.rule.fixed_size is None:
            assert overlay.case.law is None
        if circumstance == "estimated scales" and not rule.assumption:
            assert said.approximate == rule.measures_distance


@pytest.mark.parametrize(("generator", "sense_y", "circumstance"), CROSS[4:12])
def test_every_page_prints_the_same_guarantee(generator, sense_y, circumstance):
    scene = scene_of(generator, sense_y, circumstance)
    summary = Summary(scene)
    table = show("what_if", scene).words
    for key in OVERLAYS:
        said = summary.overlay(key).guarantee
        pages = [
            show("explore", scene, tail_of=key, tails=False, **{"explore.table": True}).words,
            show("rules", scene, **{"rules.rule": key}).words,
            show("certificates", scene, tail_of=key).words,
        ]
        for words in table, *pages:
            assert said.limit in words
            assert said.assumption.lower() in words.lower()


@pytest.mark.parametrize("circumstance", CIRCUMSTANCES)
def test_the_first_sentence_is_that_guarantee_with_its_conditions(circumstance):
    scene = scene_of("square", "min", circumstance)
    for key in OVERLAYS:
        overlay = Summary(scene).overlay(key)
        said, markup = overlay.guarantee, as_html(reading(compare_tails(overlay)))
        assert f"at most {said.limit}" in plain(markup)
        assert said.quantity.basis in plain(markup)
        assert ("if these were" in plain(markup)) == (circumstance in ("tied", "edited"))
        assert said.assumption in markup


def test_only_one_module_above_the_maths_makes_a_rule():
    source = Path(explorer.__file__).parent
    makers = [
        path.relative_to(source).as_posix()
        for layer in ("scene", "figures", "ui", "cli")
        for path in (source / layer).rglob("*.py")
        if re.search(r"\bmake_rule\(|RULES\[[^]]*\]\.fit", path.read_text(encoding="utf-8"))
    ]
    assert makers == ["scene/fitting.py"]


def test_a_tied_cloud_gets_no_beta_law_from_the_cascade():
    settings = {"rules.view": "cascade", "rules.program": "slab"}
    for circumstance, claimed in ("as generated", True), ("tied", False):
        words = show("rules", scene_of("square", "max", circumstance), **settings).words
        assert ("its risk follows the beta law" in words) == claimed


def test_the_axioms_never_say_that_a_moving_region_stays():
    scene = Scene(settings={"rules.view": "axioms", "rules.rule": "fullcp"})
    inner = np.argsort(np.abs(scene.points - 0.5).sum(axis=1))[0] + 1
    words = show("rules", scene, **{"rules.held_out": str(inner)}).words
    assert "the decision moves" in words


def test_the_shortest_interval_without_discards_is_the_slab():
    points = Scene().points
    shortest, slab = (explorer.make_rule(name, discards=0) for name in ("shortest", "slab"))
    assert shortest.fit(points).guarantee() == slab.fit(points).guarantee()


def test_an_edit_to_an_upload_is_part_of_the_report():
    scene = edits.add(scene_of("square", "max", "tied"), [(2, 2)])
    assert report_text(Summary(scene)).startswith("21 points: rounded.csv with 1 added by hand")


@pytest.mark.parametrize("count", [8, 3000])
def test_fullcp_is_one_region_on_every_page(count):
    scene = Scene(Recipe("square", count).cloud(), {"rules.rule": "fullcp"})
    words = show("rules", scene).words
    assert f"k = {(count + 1) // 10} " in words
    assert ("whole plane" in words) == (count == 8)
