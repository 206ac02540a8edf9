"""Numbers on the pages are free of noise, and work when they are typed back."""

import re

import numpy as np
import pytest

from explorer import InputError, fullcp
from explorer.io import links
from explorer.io.report import report_text
from explorer.scene import edits
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.ui.explore.point_table import edited
from tests.shown import NOISE, plain
from tests.visiting import Page

ACROSS_THE_BOARD = [(-0.1, -0.1), (1.1, -0.1), (1.1, 1.1), (-0.1, 1.1), (0.5, 1.2)]


def show(module, scene, proof=""):
    page = Page(module, scene)
    if proof:
        page.app.session_state[f"proof-{proof}"] = True
        page.run()
    words = " ".join(plain(part.proto.body.replace("<", " <")) for part in page.app.get("html"))
    assert not NOISE.findall(words) and not re.findall(r"e-1[3-9]", words)
    return page.lead, words


@pytest.mark.parametrize(
    "scene", [links.decode("generator=disc&size=10&seed=408"), edits.add(Scene(), ACROSS_THE_BOARD)]
)
def test_a_true_risk_near_zero(scene):
    for page in "explore.view", "data.your_data", "data.what_if":
        show(page, scene)
    assert not NOISE.findall(report_text(Summary(scene)))


@pytest.mark.parametrize(
    ("page", "proof"),
    [("vc_entropy", "vc"), ("calibration",) * 2, ("dantzig",) * 2, ("algorithm_design", "design")],
)
def test_a_lab_and_its_proof_at_the_defaults(page, proof):
    assert "holds" in show(f"labs.{page}", Scene(), proof)[1]


def test_a_witness_far_from_the_origin_gets_its_votes_as_printed():
    points = np.array([(-1, 0), (1, 0.3)]) / 7 + (512345, 5412345)
    scene = Scene(Cloud(points), {"epsilon": 0.5, "inspector.zoom": True})
    typed = re.findall(
        r"(accepted|rejected) +([\d.]+), ([\d.]+)", show("fullcp.inspector", scene)[1]
    )
    region = fullcp(points, 0.5, scene["power"])
    found = [region.votes((float(x), float(y))) >= region.k for _, x, y in typed]
    assert found == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_the_tuned_reserve_price_earns_what_the_page_says(seed):
    scene = Scene(settings={"design.family": "auction", "design.seed": seed})
    tuned = show("labs.algorithm_design", scene)[0]
    rho = float(re.search(r"ρ = ([\d.]+),", tuned)[1])
    typed = show(
        "labs.algorithm_design", scene.with_settings({"design.tuned": False, "design.rho": rho})
    )
    assert typed[0] == tuned.replace("the tuned", "your")


@pytest.mark.parametrize("x", [100, 1e100])
def test_a_probe_typed_far_away_stays_there_and_is_rejected(x):
    probe = {"view": "votes", "probe_placed": True, "probe_x": x, "probe_y": 0.5}
    scene = Scene(settings={f"inspector.{name}": value for name, value in probe.items()})
    assert re.match("0 of 20 points.*rejected", show("fullcp.inspector", scene)[0])


def test_the_point_table_reads_numbers_as_people_type_them():
    base = Cloud([(1, 1), (2, 2), (3, 3)])
    changes = {
        "edited_rows": {2: {"x": "1e-3", "y": "−0,5"}},
        "deleted_rows": [0],
        "added_rows": [{"x": " 0,125", "y": "4"}, {"x": "7"}],
    }
    cloud = edited(base, changes)
    assert cloud.points.tolist() == [[2, 2], [0.001, -0.5], [0.125, 4]]
    assert cloud.rows.numbers.tolist() == [2, 3, 4]
    for unclear in "1,200", "abc", "nan":
        with pytest.raises(InputError, match=unclear):
            edited(base, changes | {"added_rows": [{"x": unclear}]})
