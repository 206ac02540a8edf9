import numpy as np
import pytest
from scipy import stats
from scipy.stats import binom

from explorer.core.binomial import clopper_pearson
from explorer.core.clouds import distribution
from explorer.core.rules import RULES
from explorer.core.trials.estimates import histogram_estimate, simulated_quantile, tail_estimate
from explorer.core.trials.law import started_simulation
from explorer.core.trials.run import run_trials
from explorer.core.trials.tail import simulated_tail

SQUARE, PARETO = distribution("square"), RULES["pareto"]


def test_more_trials_extend_fewer_and_draws_are_counted_exactly():
    few, many = (run_trials(PARETO, SQUARE, 20, wanted, seed=1, k=3) for wanted in (1, 2_000))
    assert many.risks[0] == pytest.approx(few.risks[0])
    assert few.risks[0] == pytest.approx(PARETO.fit(few.latest).risk(SQUARE))
    assert (np.count_nonzero(many.sizes == 3), many.sizes[-1], many.shortfall) == (2_000, 3, "")


@pytest.mark.parametrize(
    ("name", "n", "k", "words", "draws"),
    [
        ("pareto", 20, 20, "1 draw in 2.4e+18", 0),
        ("pareto", 2_000, 1_000, "too rare", 0),
        ("box", 20, 5, "never has K = 5", 0),
        ("hull", 20, 20, "1 draw in 4.7e+15", 0),
        ("hull", 20, 14, "None of the 1,428 draws", 1_428),
        ("pareto", 20, 8, "and only", 2_000),
        ("pareto", 200_000, 12, "too large", 0),
    ],
)
def test_a_rare_size_ends_with_the_reason(name, n, k, words, draws):
    trials = run_trials(RULES[name], SQUARE, n, 1_000, k=k, budget=100_000)
    assert words in trials.shortfall
    assert trials.draws == draws


def test_progress_rises_to_one():
    seen = []
    run_trials(PARETO, SQUARE, 20, 2_000, k=3, progress=seen.append)
    assert len(seen) > 2
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize(("hits", "count"), [(999, 10**6), (1000, 10**7)])
def test_clopper_pearson_limits_have_their_tails_at_large_counts(hits, count):
    low, high = clopper_pearson(hits, count, 0.05)
    tails = binom.sf(hits - 1, count, low), binom.cdf(hits, count, high)
    assert tails == pytest.approx((0.025, 0.025), rel=1e-9)


def test_clopper_pearson_matches_scipy():
    for hits in (0, 7, 50):
        expected = stats.binomtest(hits, 50).proportion_ci(0.99)
        assert np.array(clopper_pearson(hits, 50, 0.01)) == pytest.approx(expected)


def test_bands_hold_everywhere_at_once_and_the_quantile_error_is_honest():
    runs, levels = np.random.default_rng(2).random((100, 400)), np.linspace(0, 1, 41)
    tails = [tail_estimate(run, levels) for run in runs]
    assert sum(((t.low > 1 - levels) | (t.high < 1 - levels)).any() for t in tails) <= 5
    bars = [histogram_estimate(run, levels) for run in runs]
    assert sum(((bar.low > 1) | (bar.high < 1)).any() for bar in bars) <= 8
    quantiles = [simulated_quantile(run, 0.9) for run in runs]
    spread = np.std([quantile.value for quantile in quantiles])
    assert np.mean([quantile.error for quantile in quantiles]) == pytest.approx(spread, rel=0.25)
    assert simulated_quantile(runs[0], 0.999) is None


def test_a_first_tail_holds_the_exact_one_and_a_rare_size_says_why_it_has_none():
    simulation = started_simulation(PARETO, SQUARE, 20)
    tail, rare = simulated_tail(simulation, 3), simulated_tail(simulation, 15)
    exact = PARETO.law(20, 3, SQUARE).sf(tail.curve.x)
    assert ((tail.curve.low <= exact) & (exact <= tail.curve.high)).all()
    assert "with K = 3, with a 95% band" in tail.caption
    assert rare.curve is None
    assert "too few for a curve" in rare.caption


def test_large_hulls_come_within_the_budget_with_a_whole_latest_sample():
    trials = run_trials(RULES["hull"], SQUARE, 200_000, 50, k=32)
    latest = RULES["hull"].fit(trials.latest)
    assert (trials.count, len(trials.latest), latest.size) == (50, 200_000, 32)
    assert latest.risk(SQUARE) == pytest.approx(trials.risks[-1])
