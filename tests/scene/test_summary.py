import numpy as np
import pytest

from explorer import pareto_law, risk_bound
from explorer.core.clouds import GENERATORS
from explorer.core.quantity import Basis
from explorer.scene import edits
from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import compare_tails


@pytest.mark.parametrize("generator", GENERATORS)
def test_true_risks_match_the_share_of_fresh_points_rejected(generator):
    scene = Scene(Recipe(generator, 40).cloud(), {"sense_x": "min", "scale_y": 2})
    summary, fresh = Summary(scene), scene.distribution.sample(0, 40_000)
    for key in OVERLAYS:
        missed = 1 - summary.overlay(key).fit.contains(fresh).mean()
        assert summary.overlay(key).risk.value == pytest.approx(missed, abs=0.008)


@pytest.mark.parametrize(
    ("scene", "exact"),
    [
        (Scene(), True),
        (Scene(Recipe("gaussian", parameters={"rotation": 30}).cloud()), True),
        (Scene(Recipe("gaussian", parameters={"rotation": 30, "spread_x": 2}).cloud()), True),
        (Scene(Recipe("student").cloud()), True),
        (edits.add(Scene(), [(0.1, 0.1)]), False),
        (Scene(Cloud(Scene().points)), False),
    ],
)
def test_each_cloud_gets_only_the_statement_that_holds(scene, exact):
    summary = Summary(scene)
    n, k, tails = summary.count, summary.front.size, compare_tails(summary.overlay("pareto"))
    limit = tails.case.guarantee.quantity.value
    assert (limit == risk_bound(n, k)) != exact
    independent = exact and scene.distribution.independent
    assert (limit == pytest.approx(pareto_law(n, k).ppf(0.95))) == independent
    assert tails.assessment.limit.basis is (Basis.EXACT if exact else Basis.REFERENCE)
    hull = summary.overlay("hull")
    in_a_square = exact and scene.cloud.recipe.generator == "square"
    assert (hull.guarantee.risk == risk_bound(n, hull.size)) != in_a_square
    for key in "fullcp", "fullcp_hull":
        mean = summary.overlay(key).guarantee
        assert (mean.confidence, mean.quantity.value) == (None, 2 / (n + 1))


@pytest.mark.parametrize(("corners", "verdict"), [(3, "overconfident"), (9, "conservative")])
def test_the_beta_formula_errs_both_ways(corners, verdict):
    points = [(i, -i) for i in range(corners)] + [(-i, -99 - i) for i in range(20 - corners)]
    overlay = Summary(Scene(Cloud(points))).overlay("pareto")
    assert compare_tails(overlay).assessment.verdict == verdict


@pytest.mark.parametrize("count", [0, 1, 2, 12])
@pytest.mark.parametrize("epsilon", [0, 0.5, 1])
def test_equal_points_give_degenerate_sets(count, epsilon):
    cloud = Scene().cloud.with_points(np.full((count, 2), 0.5))
    summary = Summary(Scene(cloud, {"epsilon": epsilon}))
    risks = {key: summary.overlay(key).risk.value for key in OVERLAYS}
    assert (risks["pareto"], risks["hull"]) == (0.75 if count else 1, 1)
    whole_plane = epsilon == 0 or (epsilon < 1 and count < 2)
    assert risks["fullcp"] == risks["fullcp_hull"] == (0 if whole_plane else 1)


def test_a_table_gets_the_law_for_independent_columns_only_on_request():
    scene = Scene(Cloud(Scene().points, source="trials.csv"))
    for asked, law in (False, None), (True, pareto_law(20, 3)):
        overlay = Summary(scene.with_settings({"explore.if_independent": asked})).overlay("pareto")
        assert compare_tails(overlay).law is law
