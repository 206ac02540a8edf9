import math

import numpy as np
import pytest

from explorer import InputError, calibrate, distribution, hull, pareto_law, risk_bound, sample_size
from explorer.core.assumptions import CONTINUOUS, INDEPENDENT, Assumptions
from explorer.core.risk.profiles import pareto_profile
from explorer.core.risk.sample_size import plans
from explorer.core.rules import RULES
from tests.rules.cases import configured


def planned(rule, k, target=0.05, origin=INDEPENDENT):
    return {plan.key: plan for plan in plans(rule, k, target, 0.95, Assumptions(origin))}


@pytest.mark.parametrize("target", [0.96, 0.5, 0.05, 1e-6])
def test_one_maximum_follows_wilks(target):
    needed = math.ceil(math.log(0.05) / math.log1p(-target))
    assert planned(RULES["order"], 1, target)["overall"].needed == needed


def test_each_pareto_plan_is_the_first_size_that_works():
    found, sizes = planned(RULES["pareto"], 3), range(1, 30)
    failures = {
        "overall": lambda n: sum(pareto_profile(n, k) * pareto_law(n, k).sf(0.05) for k in sizes),
        "exact": lambda n: pareto_law(n, 3).sf(0.05),
        "distribution_free": lambda n: risk_bound(n, 3),
    }
    for key, failure in failures.items():
        assert failure(found[key].needed) <= 0.05 < failure(found[key].needed - 1)
    assert [plan.assumed_k for plan in found.values()] == [None, 3, 3, 3]
    assert planned(RULES["pareto"], 500)["overall"].needed == found["overall"].needed


@pytest.mark.parametrize("name", RULES)
def test_curves_fall_through_the_answer(name):
    rule = configured(name)
    found = planned(rule, rule.sizes_possible(100)[0])
    assert ("none" in found) == (name in ("gap", "fullcp", "fullcp_hull", "hull"))
    found.pop("none", None)
    for plan in found.values():
        assert (np.diff(plan.risks) <= 0).all()
        assert plan.sizes[plan.risks <= 0.05][0] == plan.needed
        assert str(plan).startswith("For i.i.d. points")


def test_dependence_leaves_no_exact_plan():
    box = planned(RULES["box"], 4)
    assert box["overall"].needed < box["bounded"].needed
    assert set(planned(RULES["box"], 4, origin=CONTINUOUS)) == {
        "bounded",
        "distribution_free",
        "compression",
    }


def test_the_end_of_a_search_is_never_a_result():
    plan = sample_size("pareto", 1e-4, 0.999, independent=True)
    assert 200_000 < plan.needed < 400_000 and plan.key == "overall"
    for plan, stop in [
        (sample_size("pareto", 1e-6, independent=True), "10,000,000"),
        (sample_size("hull", 1e-4, distribution=distribution("gaussian")), "200,000"),
    ]:
        assert plan.needed is None
        assert str(plan).startswith("No plan was found") and f"stops at {stop}" in str(plan)


def test_a_hull_is_planned_for_the_size_that_it_will_have():
    cloud = distribution("gaussian")
    plan = sample_size("hull", 0.02, distribution=cloud)
    sizes = [hull(cloud.sample(seed, plan.needed)).size for seed in range(1, 401)]
    met = np.mean([risk_bound(plan.needed, k) <= 0.02 for k in sizes])
    assert 0.92 < met < 0.995 and met == pytest.approx(plan.chance.value, abs=0.03)
    assert plan.needed > 1.5 * planned(RULES["hull"], 3, 0.02)["distribution_free"].needed


@pytest.mark.parametrize("name", ["hull", "pareto"])
def test_without_a_distribution_no_plan_is_known(name):
    plan = sample_size(name)
    assert plan.needed is None and str(plan).startswith("No plan is known")


def test_ties_and_estimated_scales_reach_the_plan():
    tied = plans(RULES["box"], 4, 0.05, 0.95, Assumptions(INDEPENDENT, ties=True))
    assert tied[0].key == "bounded"
    scaled = plans(RULES["circle"], 3, 0.05, 0.95, Assumptions(estimated_scales=True))
    assert "roughly 95%" in str(scaled[0])


@pytest.mark.parametrize("bad", [{"risk": 0}, {"confidence": 95}, {"distribution": "square"}])
def test_bad_input(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        sample_size("hull", **bad)


def test_the_calibrated_region_needs_the_rows_that_calibrate_asks_for():
    rule = RULES["calibrated"].at_level(5000, 0.2, 0.95)
    needed, points = sample_size(rule, 0.05).needed, distribution("square").sample(0, 100)
    assert [calibrate(points[:n], risk=0.05).size for n in (needed - 1, needed)] == [0, 1]
