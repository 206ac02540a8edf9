from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError, beta_law, pareto_law, risk_bound
from explorer.core import assumptions
from explorer.core.assumptions import Assumptions
from explorer.core.clouds import distribution
from explorer.core.quantity import Basis
from explorer.core.risk.certificates import Case, certificates
from explorer.core.rules import RULES, make_rule
from tests.rules.cases import configured

INDEPENDENT, DEPENDENT = Assumptions(assumptions.INDEPENDENT), Assumptions()
UNKNOWN, GAUSSIAN = Assumptions(iid=False), Assumptions(distribution("gaussian"))
FREE = {"distribution_free", "interval", "compression"}
FIXED = FREE | {"exact", "beta", "bounded"}


def applying(rule, n, k, known=INDEPENDENT, ties=False):
    every = certificates(Case(rule, n, k, 0.95, replace(known, ties=ties)))
    return {each.key: each for each in every if each.applies}


@pytest.mark.parametrize(
    ("name", "k", "expected"),
    [
        ("pareto", 3, FREE | {"exact"}),
        ("hull", 7, FREE),
        ("envelope", 1, FREE | {"exact", "bounded"}),
        ("box", 3, FREE | {"exact", "bounded"}),
        ("circle", 2, FREE | {"bounded"}),
        ("strip", 3, FIXED),
        ("order", 7, FIXED | {"discarding"}),
        ("slab", 8, FIXED | {"discarding"}),
        ("roof", 8, FIXED - {"exact"}),
        ("shortest", 8, {"discarding"}),
        ("overreported", 4, {"bounded", "distribution_free", "compression"}),
        ("gap", 2, set()),
        ("fullcp", 2, {"mean"}),
    ],
)
def test_what_applies_to_each_rule(name, k, expected):
    assert set(applying(configured(name, discards=6), 50, k)) == expected


def test_only_independent_coordinates_earn_the_exact_pareto_law():
    rule = RULES["pareto"]
    exact = Case(rule, 20, 3, 0.95, INDEPENDENT).guarantee
    assert (exact.quantity.basis, exact.conditional, exact.figure) == (
        Basis.EXACT,
        True,
        "≤ 29.55%",
    )
    assert Case(rule, 20, 3, 0.95, INDEPENDENT).law is pareto_law(20, 3)
    for sampling in DEPENDENT, UNKNOWN:
        free = Case(rule, 20, 3, 0.95, sampling).guarantee
        assert (free.quantity.value, free.conditional) == (risk_bound(20, 3), False)
        assert Case(rule, 20, 3, 0.95, sampling).law is None
        assert free.sentence.startswith("If these were an i.i.d. sample") == (sampling is UNKNOWN)


def test_the_observed_k_never_stands_in_for_the_rules_limit():
    circle = Case(RULES["circle"], 20, 2, 0.95, DEPENDENT).guarantee
    assert (circle.quantity.value, circle.conditional) == (beta_law(20, 3).ppf(0.95), False)
    assert "bounded" not in applying(RULES["circle"], 20, 4)


def test_discards_match_the_reference_values():
    slab = applying(make_rule("slab", discards=6), 50, 8)
    assert slab["beta"].quantity.value == pytest.approx(0.246935, abs=5e-7)
    assert slab["discarding"].quantity.value == pytest.approx(0.300417, abs=5e-7)


def test_a_roof_that_can_run_out_has_no_exact_law():
    roof = make_rule("roof", discards=6)
    assert Case(roof, 50, 8, 0.95, GAUSSIAN).guarantee.key == "exact"
    assert Case(roof, 50, 8, 0.95, DEPENDENT).law is None
    assert Case(roof, 50, 8, 0.95, DEPENDENT).guarantee.figure == "≲ 24.7%"
    found = applying(roof, 10, 8, GAUSSIAN)
    assert set(found) == FIXED - {"exact"}
    assert {key for key, each in found.items() if each.approximate} == {"beta", "bounded"}
    assert not any(each.conditional for each in found.values())


def test_ties_leave_upper_bounds_only():
    tied = applying(RULES["order"], 20, 1, ties=True)
    assert not {"exact", "beta", "interval"} & set(tied)
    assert not any(each.conditional for each in tied.values())
    # With ten equally likely scores, the beta tail is conservative, and far from exact.
    risks = np.arange(1, 10) / 10
    reached = (1 - risks) ** 20
    assert reached.sum() / 10 == pytest.approx(0.0134, abs=5e-5)
    assert reached[risks > tied["bounded"].quantity.value].max() < 0.05 / 4


def test_a_vacuous_bound_shows_no_number():
    for n, vacuous in (364, True), (365, False):
        bound = applying(RULES["pareto"], n, 3)["compression"]
        assert (bound.vacuous, bound.figure == "vacuous", "%" not in bound.sentence) == (
            vacuous,
        ) * 3


def test_a_huge_front_falls_back_to_the_bound():
    assert Case(RULES["pareto"], 5000, 2000, 0.95, INDEPENDENT).guarantee.key == "distribution_free"
    assert "1,000" in Case(RULES["pareto"], 5000, 2000, 0.95, INDEPENDENT).why_no_law


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_size_gets_a_promise_or_a_reason(rule):
    for n, k in (0, 0), (1, 1), (2, 1), (2, 2), (5, 0), (9, 2), (9, 9), (200_000, 200_000):
        for ties in False, True:
            sized = rule if rule.has_boundary else rule.with_size(k)
            for each in certificates(Case(sized, n, k, 0.99, replace(INDEPENDENT, ties=ties))):
                assert each.applies != bool(each.reason)
                assert each.sentence.endswith(".")
                assert not each.applies or each.quantity.value >= k / (n + 1) / 2
    with pytest.raises(InputError):
        Case(rule, 3, 5)


def fullcp_case(n, k, known):
    return Case(make_rule("fullcp", rank=k), n, k, 0.95, known)


def test_fullcp_promises_a_mean_and_no_more():
    mean = fullcp_case(19, 2, UNKNOWN).guarantee
    assert (mean.quantity.value, mean.confidence, mean.conditional) == (0.1, None, False)
    assert "averages" in mean.sentence
    rescaled = fullcp_case(19, 2, Assumptions(estimated_scales=True)).guarantee
    assert rescaled.quantity.basis is Basis.APPROXIMATE
    assert "scales" in rescaled.sentence
    # The whole plane misses nothing, whatever the scales.
    plane = fullcp_case(8, 0, Assumptions(estimated_scales=True)).guarantee
    assert plane.quantity.basis is Basis.UPPER_BOUND
    assert "whole plane" in plane.sentence
