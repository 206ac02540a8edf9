import itertools

import numpy as np
import pytest

from explorer import labs
from explorer.core.checks import InputError
from explorer.labs.calibration.forecasters import oracle
from explorer.labs.calibration.game import calibration_bound
from explorer.labs.calibration.nature import OPPONENTS, opponent, parse_outcomes, replay
from explorer.labs.calibration.tournament import tournament


def spread(mixture, m):
    weights = np.zeros(m + 1)
    weights[mixture[0] : mixture[0] + 2] = 1 - mixture[1], mixture[1]
    return weights


def literal_weights(outcomes, m):
    """Algorithm 5 on whole vectors, with a linear search for the change of sign."""
    theta, grid, rows = np.zeros(m + 1), np.arange(m + 1) / m, []
    for outcome in outcomes:
        w = np.zeros(m + 1)
        if theta[0] <= 0:
            w[0] = 1
        elif theta[m] >= 0:
            w[m] = 1
        else:
            high = int(np.argmax(theta <= 0))
            a, b = theta[high - 1], theta[high]
            w[high - 1], w[high] = -b / (a - b), a / (a - b)
        rows.append(w)
        theta = np.clip(theta + np.sqrt((m + 1) / len(outcomes)) * w * (outcome - grid), -1, 1)
    return np.array(rows)


def against(name, m=10, horizon=4000):
    return tournament(
        opponent(name, horizon, np.random.default_rng(1)), m, horizon, horizon, seed=2
    )


def test_reference_values():
    assert spread(oracle([1, 0.5, -0.25, -1, -1]), 4) == pytest.approx([0, 1 / 3, 2 / 3, 0, 0])
    assert labs.calibrated_forecast([1, 0, 1, 1], 2).rate == pytest.approx(17 / 24 - 1 / 4)


@pytest.mark.parametrize("m", [1, 2, 7, 30])
def test_matches_the_literal_algorithm(m):
    outcomes = np.random.default_rng(m).random(150) < 0.6
    run, weights = labs.calibrated_forecast(outcomes, m), literal_weights(outcomes, m)
    np.testing.assert_allclose(run.weights.toarray(), weights, atol=1e-7)
    norm = np.abs((weights * (np.arange(m + 1) / m - outcomes[:, None])).mean(axis=0)).sum()
    assert run.rate == pytest.approx(max(0, norm - 0.5 / m), abs=1e-7)
    assert run.bound == pytest.approx(np.sqrt(2 * m / 150))


def test_the_oracle_keeps_its_promise_for_any_theta():
    rng = np.random.default_rng(0)
    for theta in rng.integers(-2, 3, (300, 6)) / 2:
        weights = spread(oracle(theta, guess=rng.integers(5)), 5)
        assert weights.min() >= 0
        assert max(weights * (y - np.arange(6) / 5) @ theta for y in (0, 1)) <= 0.1 + 1e-12


@pytest.mark.parametrize("m", [1, 2, 3])
def test_the_bound_holds_on_every_sequence_of_length_12(m):
    rounds = np.arange(1, 13)
    for number, outcomes in enumerate(itertools.product((0, 1), repeat=12)):
        run = labs.calibrated_forecast(outcomes, m)
        assert run.rate <= run.bound
        if number % 16 == 0:
            assert (run.rates(rounds) <= calibration_bound(m, 12, rounds)).all()


def test_the_misprinted_sign_never_learns():
    records = tournament(replay(np.ones(500)), 10, 500, 500, seed=0).records
    assert records["misprinted"].expected_errors[-1] == pytest.approx(1 - 0.05)
    failed = [step.name for step in records["misprinted"].milestones if not step.holds]
    assert failed == ["Gradient descent", "Theorem 22"]


def test_peeking_breaks_only_the_sampled_error():
    game = against("peeking")
    record = game.records["calibrated"]
    assert record.sampled_errors[-1] + 0.05 == pytest.approx(0.55, abs=0.01)
    assert record.expected_errors[-1] <= game.bound


def test_a_deterministic_forecaster_loses_to_a_contrarian():
    game = against("adaptive")
    assert game.records["frequency"].expected_errors[-1] > 0.45
    assert game.records["calibrated"].sampled_errors[-1] < game.bound


@pytest.mark.parametrize("name", OPPONENTS)
def test_milestones_hold_against_every_opponent(name):
    game = against(name, m=6, horizon=1500)
    record = game.records["calibrated"]
    assert all(step.holds or step.name == "Duality (13)" for step in record.milestones)
    assert (record.expected_errors <= calibration_bound(6, 1500, game.stops)).all()
    assert record.sampled_totals[0].sum() == 1500


def test_a_game_can_be_unplayed():
    record = tournament(replay(np.empty(0)), 4, 50, 0, seed=0).records["calibrated"]
    assert (record.expected_errors.size, record.milestones, record.forecast) == (0, (), (0, 0.0))


def test_a_million_rounds_on_a_fine_grid():
    run = labs.calibrated_forecast(np.random.default_rng(0).random(10**6) < 0.3, 1000)
    assert run.rate <= run.bound < 0.05
    assert run.weights.shape == (10**6, 1001)


@pytest.mark.parametrize(
    ("outcomes", "m", "words"),
    [
        ([], 2, "flat"),
        ([[1]], 2, "flat"),
        ([0, 2], 2, "Outcome 1"),
        ([np.nan], 2, "nan"),
        ([1], 0, "m "),
    ],
)
def test_bad_input(outcomes, m, words):
    with pytest.raises(InputError, match=words):
        labs.calibrated_forecast(outcomes, m)


def test_pasted_text_names_the_stray_character():
    with pytest.raises(InputError, match=r"Character 4 .*'\.'"):
        parse_outcomes("1 0.5")
