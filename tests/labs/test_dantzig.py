import itertools

import numpy as np
import pytest
import shapely
from scipy.optimize import linprog

from explorer import labs
from explorer.core.checks import InputError
from explorer.labs.dantzig import isometry
from explorer.labs.dantzig.designs import DESIGNS
from explorer.labs.dantzig.experiment import plane, recover
from explorer.labs.dantzig.milestones import milestones
from explorer.labs.dantzig.theorem import theorem

LEAST = np.sqrt(2 * np.log(32))


def least_norm(design, response, threshold):
    """The whole program, as the paper writes it."""
    gram, target = design.T @ design, design.T @ response
    rows = np.block([[gram, -gram], [-gram, gram]])
    return linprog(np.ones(len(rows)), rows, np.r_[threshold + target, threshold - target]).fun


def test_an_orthonormal_design_soft_thresholds():
    estimate = labs.dantzig_selector(np.eye(4), [3, -0.5, 1.2, -2], 1)
    assert estimate == pytest.approx([2, 0, 0.2, -1])


@pytest.mark.parametrize("seed", range(12))
def test_matches_the_whole_program(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(2, 30, 2)
    design = rng.normal(size=(rows, columns)) * rng.uniform(0.1, 5, columns)
    if seed % 3 == 0:
        design = design.round()
        design[:, 0], design[:, -1] = design[:, 1], 0
    response = rng.normal(size=rows) * 3
    for threshold in (0, 0.3, 4, 1e6):
        estimate = labs.dantzig_selector(design, response, threshold)
        assert np.abs(design.T @ (response - design @ estimate)).max() <= threshold + 1e-6
        assert np.abs(estimate).sum() == pytest.approx(least_norm(design, response, threshold))


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_units_do_not_matter(unit):
    rng = np.random.default_rng(0)
    design, response = rng.normal(size=(8, 15)), rng.normal(size=8)
    plain = labs.dantzig_selector(design, response, 0.5)
    assert labs.dantzig_selector(design, response * unit, 0.5 * unit) / unit == pytest.approx(plain)
    assert labs.dantzig_selector(design * unit, response, 0.5 * unit) * unit == pytest.approx(plain)


@pytest.mark.parametrize(
    ("design", "sparsity", "delta", "theta", "passes"),
    [
        ("simplex", 2, 0.272727, 0.257130, True),
        ("hadamard16", 1, 0.25, 0.353553, True),
        ("hadamard16", 2, 0.5, 0.707107, False),
        ("identity", 8, 0, 0, True),
    ],
)
def test_reference_constants(design, sparsity, delta, theta, passes):
    statement = theorem(design, sparsity, 3.0)
    assert statement.total.exact
    assert (statement.delta.low, statement.theta.low) == pytest.approx((delta, theta), abs=1e-6)
    assert statement.applies == passes


@pytest.mark.parametrize(("seed", "size"), [(0, 1), (1, 2), (2, 2), (3, 3)])
def test_constants_match_brute_force_and_brackets_hold_them(seed, size, monkeypatch):
    design = np.random.default_rng(seed).normal(size=(6, 9))
    design /= np.linalg.norm(design, axis=0)
    sets = list(itertools.combinations(range(9), 2 * size))
    delta = max(np.abs(np.linalg.svd(design[:, s])[1] ** 2 - 1).max() for s in sets)
    theta = max(
        np.linalg.norm(design[:, first].T @ design[:, second], 2)
        for second in sets
        for first in itertools.combinations(set(range(9)) - set(second), size)
    )
    for budget in (10**6, 0):
        monkeypatch.setattr(isometry, "MAX_SETS", budget)
        monkeypatch.setattr(isometry, "MAX_SET_PAIRS", budget)
        for bracket, truth in (
            (isometry.isometry_constant(design, 2 * size), delta),
            (isometry.orthogonality_constant(design, size, 2 * size), theta),
        ):
            assert bracket.low - 1e-9 <= truth <= bracket.high + 1e-9
            assert bracket.exact or not budget


def test_the_theorem_needs_both_the_design_and_lambda():
    statement = theorem("hadamard16", 1, LEAST)
    assert statement.probability == pytest.approx(0.70, abs=0.005)
    assert statement.formula(1.0) == pytest.approx(705.63, abs=0.005)
    assert theorem("hadamard16", 1, LEAST - 0.01).probability is None
    assert theorem("gaussian12", 1, 5.0).fault == "δ + θ is not below 1"
    assert theorem("simplex", 5, 5.0).fault == "3S is more than p"


def test_the_bound_is_loose_and_a_refit_helps():
    sigma = 0.01
    run = recover("hadamard16", 1, sigma, LEAST, 400, seed=0)
    error = run.errors(run.estimates).mean() / sigma**2
    assert error == pytest.approx(7.8, rel=0.12)
    assert run.errors(run.refits).mean() / sigma**2 < 0.6 * error
    assert run.errors(run.oracles).mean() == pytest.approx(run.oracle_error, rel=0.25)


def test_the_formula_fails_when_lambda_is_too_small():
    run = recover("hadamard16", 1, 0.01, 0.2, 200, seed=1)
    assert (run.errors(run.estimates) > run.formula).mean() == pytest.approx(0.95, abs=0.04)


@pytest.mark.parametrize("design", DESIGNS)
def test_milestones_fail_only_without_their_hypothesis(design):
    for level in (0.5, 3.2):
        run = recover(design, 1, 0.15, level, 10, seed=3)
        assert all(step.holds or step.unmet for step in milestones(run))


def test_the_diamond_just_touches_the_feasible_set():
    picture = plane(recover("hadamard16", 2, 0.15, 2.0, 2, seed=1))
    diamond = np.abs(picture.estimate).sum() * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    feasible = shapely.Polygon(picture.feasible)
    assert feasible.intersects(shapely.Polygon(diamond * 1.001))
    assert not feasible.intersects(shapely.Polygon(diamond * 0.999))


@pytest.mark.parametrize(
    ("design", "response", "threshold", "words"),
    [
        ([1, 2], [1, 2], 1, "design"),
        (np.eye(2), [1], 1, "response"),
        (np.eye(2), [1, np.nan], 1, "Row 1"),
        (np.eye(2), [1, 2], -1, "threshold"),
    ],
)
def test_bad_input(design, response, threshold, words):
    with pytest.raises(InputError, match=words):
        labs.dantzig_selector(design, response, threshold)
