import numpy as np
import pytest

from explorer import InputError, beta_law, pareto_law, risk_bound
from explorer.core.quantity import Basis
from explorer.core.risk.certificates import certificates, exact_law, fullcp_certificate, headline
from explorer.core.rules import RULES, make_rule
from explorer.core.sampling import Sampling

INDEPENDENT, DEPENDENT, UNKNOWN = Sampling.INDEPENDENT, Sampling.DEPENDENT, Sampling.UNKNOWN
FREE = {"distribution_free", "interval", "compression"}
FIXED = FREE | {"exact", "beta", "bounded"}


def applying(rule, n, k, sampling=INDEPENDENT, ties=False, assumption_failure=0.0):
    every = certificates(rule, n, k, 0.95, sampling, ties, assumption_failure)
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
        ("roof", 8, FIXED),
        ("shortest", 8, {"discarding"}),
        ("overreported", 4, {"bounded", "distribution_free", "compression"}),
        ("gap", 2, set()),
        ("fullcp", 2, set()),
    ],
)
def test_what_applies_to_each_rule(name, k, expected):
    assert set(applying(make_rule(name, discards=6), 50, k)) == expected


def test_only_independent_coordinates_earn_the_exact_pareto_law():
    rule = RULES["pareto"]
    exact = headline(rule, 20, 3, 0.95, INDEPENDENT)
    assert (exact.quantity.basis, exact.conditional, exact.figure) == (
        Basis.EXACT,
        True,
        "≤ 29.55%",
    )
    assert exact_law(rule, 20, 3, INDEPENDENT) is pareto_law(20, 3)
    for sampling in DEPENDENT, UNKNOWN:
        free = headline(rule, 20, 3, 0.95, sampling)
        assert (free.quantity.value, free.conditional) == (risk_bound(20, 3), False)
        assert exact_law(rule, 20, 3, sampling) is None
        assert free.sentence.startswith("If these were an i.i.d. sample") == (sampling is UNKNOWN)


def test_the_observed_k_never_stands_in_for_the_rules_limit():
    circle = headline(RULES["circle"], 20, 2, 0.95, DEPENDENT)
    assert (circle.quantity.value, circle.conditional) == (beta_law(20, 3).ppf(0.95), False)
    assert "bounded" not in applying(RULES["circle"], 20, 4)


def test_discards_match_the_reference_values():
    slab = applying(make_rule("slab", discards=6), 50, 8)
    assert slab["beta"].quantity.value == pytest.approx(0.246935, abs=5e-7)
    assert slab["discarding"].quantity.value == pytest.approx(0.300417, abs=5e-7)


def test_a_roof_that_can_run_out_has_no_exact_law():
    roof = make_rule("roof", discards=6)
    assert headline(roof, 50, 8, 0.95, DEPENDENT, assumption_failure=1e-9).key == "exact"
    assert exact_law(roof, 50, 8, DEPENDENT) is None
    assert headline(roof, 50, 8, 0.95, DEPENDENT).figure == "≲ 24.7%"
    found = applying(roof, 50, 8, assumption_failure=0.01)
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
    assert headline(RULES["pareto"], 5000, 2000, 0.95, INDEPENDENT).key == "distribution_free"
    assert "1,000" in certificates(RULES["pareto"], 5000, 2000, 0.95, INDEPENDENT)[0].reason


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_size_gets_a_promise_or_a_reason(rule):
    for n, k in (0, 0), (1, 1), (2, 1), (2, 2), (5, 0), (9, 2), (9, 9), (200_000, 200_000):
        for ties in False, True:
            for each in certificates(rule, n, k, 0.99, INDEPENDENT, ties):
                assert each.applies != bool(each.reason)
                assert each.sentence.endswith(".")
                assert not each.applies or each.quantity.value >= k / (n + 1) / 2
    with pytest.raises(InputError):
        headline(rule, 3, 4, 0.95, UNKNOWN)


def test_fullcp_promises_a_mean_and_no_more():
    mean = fullcp_certificate(19, 2, UNKNOWN)
    assert (mean.quantity.value, mean.confidence, mean.conditional) == (0.1, None, False)
    assert "averages" in mean.sentence
    rescaled = fullcp_certificate(19, 2, DEPENDENT, rescaled=True)
    assert rescaled.quantity.basis is Basis.APPROXIMATE
    assert "scales" in rescaled.sentence
    # The whole plane misses nothing, whatever the scales.
    assert fullcp_certificate(8, 0, UNKNOWN, rescaled=True).quantity.basis is Basis.UPPER_BOUND
