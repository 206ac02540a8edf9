import itertools

import moocore
import numpy as np
import optuna
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from explorer import InputError, pareto, random_stream, risk_interval, search_outlook
from explorer.core.search.gain import Cover
from explorer.core.search.order import FALSE_ALARMS

MIN = ("min", "min")
GRIDS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=2, max_size=14)


def tuned_models(rng, count):
    """An error in steps of 0.002, as on a test set of 500, against a size."""
    size = np.exp(rng.uniform(0, 5, count))
    error = 0.05 + 0.5 / np.sqrt(size) + 0.1 * rng.exponential(size=count)
    return np.column_stack([(500 * error).round() / 500, size])


SEARCHES = {
    "models": tuned_models,
    "Gaussian": lambda rng, count: rng.normal(size=(count, 2)),
    "heavy tails": lambda rng, count: np.abs(rng.standard_t(1.5, (count, 2))),
    "repeats": lambda rng, count: rng.binomial(12, 0.5, (count, 2)).astype(float),
    "constant column": lambda rng, count: rng.random((count, 2)) * (1, 0),
    "collinear": lambda rng, count: rng.random((count, 1)) * (1, -1),
}


@given(GRIDS)
def test_the_chance_counts_the_rows_that_would_be_rejected_if_left_out(rows):
    points = np.array(rows, float)
    rejected = [
        not pareto(np.delete(points, row, 0), MIN).contains(points[row]) for row in range(len(rows))
    ]
    assert search_outlook(points, MIN, assume_random=True).chance == np.mean(rejected)


@given(GRIDS)
def test_areas_by_how_many_rows_dominate_them_match_a_count_of_cells(rows):
    points = np.array(rows, float)
    cells = np.array(list(itertools.product(range(6), repeat=2))) + 0.5
    dominated = (points[:, None] > cells).all(axis=2)
    depth = dominated.sum(axis=0)
    cover = Cover.of(points)
    assert sorted(cover.alone) == sorted(filter(None, dominated[:, depth == 1].sum(axis=1)))
    assert cover.twice == (depth == 2).sum()


def test_the_gain_is_chaos_formula():
    cover = Cover(100, np.array([0.02, 0.01]), 0.025)
    unseen = 99 * 0.03**2 / (2 * 100 * 0.025)
    assert cover.gain(40) == pytest.approx(unseen * (1 - (1 - 0.03 / (100 * unseen + 0.03)) ** 40))
    assert Cover(100, np.array([0.03]), 0).gain(40) == pytest.approx(40 * 0.03 / 100)


@pytest.mark.parametrize("count", [1, 30, 1500])
def test_growth_matches_moocore_on_each_prefix(count):
    points = tuned_models(random_stream(count), count)
    outlook = search_outlook(points * (1, -1), ("min", "max"), reference=(1, -100))
    growth = outlook.growth
    assert (growth.trials[0], growth.trials[-1]) == (1, count)
    volumes = [moocore.hypervolume(points[:end], ref=(1, 100)) for end in growth.trials]
    np.testing.assert_allclose(growth.hypervolume, volumes)
    assert outlook.hypervolume == growth.hypervolume[-1]
    assert growth.corners[-1] == len(moocore.filter_dominated(points))


def check_promises(name, trials, runs):
    rng, found = random_stream([trials, runs]), []
    for _ in range(runs):
        points = SEARCHES[name](rng, 2 * trials)
        alarm = not search_outlook(points[:trials], MIN).random
        outlook = search_outlook(points[:trials], MIN, confidence=0.8, assume_random=True)
        chance = 1 - outlook.front.contains(SEARCHES[name](rng, 4000)).mean()
        gain = pareto(points, MIN).area(outlook.reference) - outlook.hypervolume
        low, high = outlook.gain_range or (0, np.inf)
        interval = outlook.chance_range
        errors = not interval[0] <= chance <= interval[1], not low - 1e-12 <= gain <= high
        found.append((alarm, *errors, outlook.chance - chance))
    *failures, bias = np.transpose(found)
    for failed, allowed in zip(failures, (FALSE_ALARMS, 0.2, 0.2), strict=True):
        assert failed.sum() <= binom.ppf(0.999, runs, allowed)
    # The estimate is unbiased for one trial fewer.
    assert abs(bias.mean()) <= 4 * bias.std() / np.sqrt(runs) + 0.1 / trials


@pytest.mark.parametrize("name", SEARCHES)
def test_each_promise_fails_no_more_often_than_stated(name):
    check_promises(name, 50, 150)


@pytest.mark.slow
@pytest.mark.parametrize("trials", [10, 100, 3000])
@pytest.mark.parametrize("name", SEARCHES)
def test_the_promises_at_other_sizes(name, trials):
    check_promises(name, trials, 500)


def optuna_trials(sampler):
    def objective(trial):
        x, y, z = (trial.suggest_float(name, -3, 3) for name in "xyz")
        return x**2 + y**2 + z**2, (x - 1) ** 2 + y**2 + z**2

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(directions=["minimize"] * 2, sampler=sampler)
    study.optimize(objective, n_trials=60)
    return np.array([trial.values for trial in study.trials])


def test_an_adaptive_sampler_gets_no_forecast_except_from_its_start():
    trials = optuna_trials(optuna.samplers.TPESampler(seed=0))
    outlook = search_outlook(trials, MIN)
    assert (outlook.chance, outlook.chance_range, outlook.gain, outlook.gain_range) == (None,) * 4
    assert "improve with their order" in str(outlook)
    assert "newest first" in search_outlook(trials[::-1], MIN).withheld
    assert search_outlook(trials[:10], MIN).gain > 0
    assert search_outlook(optuna_trials(optuna.samplers.RandomSampler(seed=0)), MIN).gain > 0


def test_a_sorted_table_needs_the_users_word():
    points = tuned_models(random_stream(0), 1000)
    ordered = points[np.argsort(points[:, 0])]
    assert "sorted" in search_outlook(ordered, MIN).withheld
    vouched = search_outlook(ordered, MIN, assume_random=True)
    assert vouched.gain == pytest.approx(search_outlook(points, MIN).gain)
    assert vouched.chance_range == risk_interval(1000, vouched.front.size)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_units_change_the_gain_as_they_change_the_hypervolume(scale):
    points = tuned_models(random_stream(0), 100)
    plain, scaled = (search_outlook(points * (1, unit), MIN) for unit in (1, scale))
    assert scaled.gain_range == pytest.approx(np.multiply(plain.gain_range, scale))
    assert str(scaled) == str(plain)


@pytest.mark.parametrize(
    ("points", "options", "reason"),
    [
        ([(1, 2)], {}, "needs 10 trials"),
        (np.ones((20, 2)), {"reference": (0, 0)}, "found twice"),
        (random_stream(0).random((20, 2)), {"reference": (5, 5)}, "beats the reference"),
    ],
)
def test_a_gain_with_nothing_to_go_by_is_withheld(points, options, reason):
    outlook = search_outlook(points, **options)
    assert outlook.gain is None and outlook.chance is not None
    assert reason in str(outlook)


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (20, {"more": 41}, "1 to 40 more"),
        (20, {"more": 0}, "1 to 40 more"),
        (20, {"reference": (1, np.nan)}, "reference"),
        (20, {"sense": "min"}, "sense"),
        (0, {}, "one trial"),
    ],
)
def test_bad_input_is_named(count, options, cause):
    with pytest.raises(InputError, match=cause):
        search_outlook(random_stream(0).random((count, 2)), **options)
