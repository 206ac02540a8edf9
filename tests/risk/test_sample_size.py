import math

import numpy as np
import pytest

from explorer import InputError, pareto_law, risk_bound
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
    assert bool(found) == (name not in ("gap", "fullcp", "fullcp_hull"))
    for plan in found.values():
        assert (np.diff(plan.risks) <= 0).all()
        assert plan.sizes[plan.risks <= 0.05][0] == plan.needed
        assert plan.assumption.startswith("For i.i.d. points")


def test_dependence_leaves_no_exact_plan():
    box = planned(RULES["box"], 4)
    assert box["overall"].needed < box["bounded"].needed
    assert set(planned(RULES["box"], 4, origin=CONTINUOUS)) == {
        "bounded",
        "distribution_free",
        "compression",
    }


def test_an_unreachable_target_names_the_limit():
    plan = planned(RULES["pareto"], 3, 1e-5)["overall"]
    assert (plan.needed, plan.limit, plan.sizes[-1]) == (None, 200_000, 200_000)
    with pytest.raises(InputError, match="target"):
        planned(RULES["pareto"], 3, 0)
