import numpy as np
import pytest

from explorer import InputError, beta_law, risk_bound
from explorer.core.assumptions import INDEPENDENT, Assumptions
from explorer.core.clouds import distribution
from explorer.core.multirisk.joint import joint_risk
from explorer.core.multirisk.moments import Block, mixed_moments
from explorer.core.multirisk.reserves import reserve_promises, sample_reserves
from explorer.core.risk.product_laws import envelope_law
from explorer.core.rules import RULES

SQUARE = distribution("square")
THREE = [RULES[name] for name in ("pareto", "box", "strip")]


def test_joint_reserve_promises_fail_exactly_as_often_as_stated():
    promises, rng = reserve_promises(6, 30, 0.9), np.random.default_rng(0)
    samples = [sample_reserves(6, 30, rng) for _ in range(4000)]
    anywhere = np.array([sample.anywhere.value for sample in samples])
    worst = np.array([sample.risks.max() for sample in samples])
    assert np.mean(anywhere > promises.anywhere_joint.value) == pytest.approx(0.1, abs=0.015)
    assert np.mean(worst > promises.each_joint.value) == pytest.approx(0.1, abs=0.015)
    assert promises.each_joint.value < promises.each_bonferroni.value
    assert promises.anywhere_joint.value < promises.anywhere_bonferroni.value / 2


def test_one_region_is_beta_and_two_are_the_envelope():
    one = reserve_promises(1, 40, 0.99)
    for limit in one.each_joint, one.each_bonferroni, one.anywhere_joint, one.anywhere_bonferroni:
        assert limit.value == pytest.approx(beta_law(40, 1).ppf(0.99))
    two = reserve_promises(2, 40, 0.99).anywhere_joint
    assert two.value == pytest.approx(envelope_law(40).ppf(0.99))


@pytest.mark.parametrize(("name", "sizes"), [("order", (1, 1)), ("pareto", (2, 3))])
def test_mixed_moments_follow_theorem_9_2(name, sizes):
    blocks = [Block(RULES[name], n, k) for n, k in zip((12, 20), sizes, strict=True)]
    for moment in mixed_moments(blocks, [(1, 1), (5, 2), (0, 9)], 6000):
        assert moment.standard_errors_off < 3.5
        beta_is_off = abs(moment.simulated.value - moment.beta.value) > 5 * moment.simulated.error
        assert beta_is_off == (moment.theorem.value != moment.beta.value) == (name == "pareto")


def test_mixed_moments_need_a_known_profile():
    with pytest.raises(InputError, match="no known chance"):
        mixed_moments([Block(RULES["hull"], 6, 4)], [(1,)], 10)


def test_a_new_point_fails_exactly_when_it_joins_the_joint_boundary():
    points = SQUARE.sample(3, 75)
    result = joint_risk(THREE, points[:15], 0.95, Assumptions(INDEPENDENT))
    assert 0 < result.contains(points[15:]).mean() < 1
    for new in points[15:]:
        grown = joint_risk(THREE, [*points[:15], new], 0.95, Assumptions(INDEPENDENT))
        assert np.array_equal(grown.members, result.members) == result.contains(new)
    assert result.joint.quantity.value == risk_bound(15, len(result.members))


def test_bonferroni_shares_the_failure_chance():
    result = joint_risk(THREE, SQUARE.sample(1, 500), 0.94, Assumptions())
    staircase = risk_bound(500, result.fits[0].size, 0.98)
    expected = staircase + beta_law(500, 4).ppf(0.98) + beta_law(500, 3).ppf(0.98)
    assert result.bonferroni.quantity.value == pytest.approx(expected)


def test_the_true_joint_risk_of_nested_rules_is_the_inner_ones():
    result = joint_risk([RULES["hull"], RULES["box"]], SQUARE.sample(0, 30), 0.9, Assumptions())
    risk = result.true_risk(SQUARE)
    assert risk.value == pytest.approx(result.fits[0].risk(SQUARE), abs=4 * risk.error)


@pytest.mark.parametrize("rules", [[], [RULES["pareto"], RULES["gap"]]])
def test_unfit_rules_are_refused(rules):
    with pytest.raises(InputError):
        joint_risk(rules, SQUARE.sample(0, 9), 0.95, Assumptions())
