import numpy as np
import pytest

from explorer import labs
from explorer.core.checks import InputError
from explorer.labs.algorithm_design.dimension import counting_bound, theorem_bound
from explorer.labs.algorithm_design.milestones import milestones
from explorer.labs.algorithm_design.tuning import (
    FAMILIES,
    SEARCHED,
    Source,
    generalisation_gaps,
    search,
    tune,
)


def greedy(values, sizes, capacity, rho):
    total = 0
    for value, size in sorted(zip(values, sizes, strict=True), key=lambda i: -i[0] / i[1] ** rho):
        if size <= capacity:
            capacity, total = capacity - size, total + value
    return total


def run_algorithm(name, instance, rho):
    if name == "knapsack":
        return greedy(instance[:, 1], instance[:, 0], 1, rho)
    second, first = sorted(instance)[-2:]
    return max(second, rho) if first >= rho else 0


def test_reference_dual():
    dual = labs.knapsack_dual([10, 8, 5, 3], [9, 6, 4, 1], 10, 3)
    assert dual.breakpoints == pytest.approx([0.550340, 1.159172], abs=1e-6)
    assert dual.utilities.tolist() == [13, 11, 8]


def test_reference_shattered_pair():
    first = labs.knapsack_dual([8, 11, 12, 3], [8, 3, 10, 5], 12, 3)
    second = labs.knapsack_dual([10, 2, 6, 5], [11, 1, 4, 12], 12, 3)
    assert len({(first(rho) > 16.5, second(rho) > 10) for rho in (0.03, 0.3, 1, 2.5)}) == 4


@pytest.mark.parametrize(
    ("items", "theorem", "counting"), [(4, 14.1704, 4), (10, 19.9842, 8), (20, 24.1402, 11)]
)
def test_reference_bounds(items, theorem, counting):
    swaps = items * (items - 1) // 2
    assert theorem_bound(swaps, 0) == pytest.approx(theorem, abs=1e-4)
    assert counting_bound(swaps) == counting


def test_duals_match_greedy_with_ties_and_coincident_swaps():
    rng = np.random.default_rng(0)
    for case in range(150):
        values, sizes = rng.integers(1, 9, (2, rng.integers(0, 9)))
        values = sizes * 3 if case % 5 == 0 else values
        capacity = int(rng.integers(0, 25))
        dual = labs.knapsack_dual(values, sizes, capacity, 3)
        for rho in (*rng.uniform(0, 3, 20), *dual.ends.mean(axis=1) + 1e-7):
            assert dual(rho) == greedy(values, sizes, capacity, rho)
        assert (np.diff(dual.utilities) != 0).all()
        assert (np.diff(dual.ends) > 1e-6).all()


def test_decimal_sizes_fill_the_knapsack():
    assert labs.knapsack_dual([1, 1], [0.1, 0.2], 0.3, 1).utilities.tolist() == [2]


@pytest.mark.parametrize("name", FAMILIES)
def test_the_mean_dual_and_its_optimum_match_running_the_algorithm(name):
    tuning = tune(Source(name, 5, seed=1), 15)

    def mean(rho):
        return np.mean([run_algorithm(name, instance, rho) for instance in tuning.instances])

    rhos = np.linspace(0, tuning.training.rho_max, 120)
    literal = np.array([mean(rho) for rho in rhos])
    assert tuning.training(rhos) == pytest.approx(literal)
    assert tuning.duals.at(rhos).mean(axis=0) == pytest.approx(literal)
    assert mean(tuning.rho) >= literal.max() - 1e-12
    assert tuning.fresh_utility.value == pytest.approx(tuning.fresh(tuning.rho))
    fine = np.linspace(0, tuning.training.rho_max, 200_001)
    gap = np.abs(tuning.training(fine) - tuning.fresh(fine)).max()
    assert gap - 1e-12 <= tuning.training.distance(tuning.fresh) <= gap + 1e-3


@pytest.mark.parametrize(("name", "least"), [("knapsack", 3), ("auction", 2)])
def test_the_set_found_is_really_shattered(name, least):
    source = Source(name, 8, seed=0)
    found = search(source)
    instances = source.instances(SEARCHED, 1)[list(found.rows)]
    for pattern, rho in enumerate(found.witnesses):
        utilities = [run_algorithm(name, instance, rho) for instance in instances]
        assert np.greater(utilities, found.targets) @ 2 ** np.arange(found.size) == pattern
    assert least <= found.size <= source.counting_bound <= source.theorem_bound
    assert all(step.holds for step in milestones(tune(source, 30), found))


@pytest.mark.parametrize("name", FAMILIES)
def test_the_gap_closes_unless_the_source_shifts(name):
    same = generalisation_gaps(Source(name, 6, seed=0))
    shifted = generalisation_gaps(Source(name, 6, seed=0, shifted=True))
    largest = same.largest.mean(axis=0)
    assert (largest <= same.bounds).all()
    assert (same.at_tuned <= same.largest + 1e-12).all()
    assert largest[-1] < largest[0] / 8
    assert shifted.bounds is None
    assert shifted.largest[:, -1].mean() > 4 * largest[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1, 2], [1], 1, 1), "2 values but 1 sizes"),
        (([1, 0], [1, 1], 1, 1), "Item 1 of values"),
        (([1], [np.inf], 1, 1), "sizes"),
        (([1], [1], -1, 1), "capacity"),
        (([1], [1], 1, 0), "rho_max"),
        ((np.ones(501), np.ones(501), 1, 1), "at most 500"),
    ],
)
def test_bad_input(arguments, words):
    with pytest.raises(InputError, match=words):
        labs.knapsack_dual(*arguments)
