"""Each promise fails no more often than it says, and the beta law is exact."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy import stats

import explorer
from explorer.core.calibrated.shapes import SHAPES
from explorer.core.calibrated.split import split
from explorer.core.calibrated.target import Target
from tests.calibrated.clouds import CONTINUOUS, KINDS


@pytest.mark.parametrize(("n", "k"), [(300, 22), (500, 39), (29, 1), (28, 0)])
def test_ranks_for_ten_percent_with_confidence(n, k):
    assert Target(0.1, 0.95).rank(n) == k


@pytest.mark.parametrize(
    ("risk", "confidence"), [("0.1", "0.95"), ("0.29", "0.6"), ("0.5", "0.75")]
)
def test_the_rank_is_the_largest_that_keeps_the_promise(risk, confidence):
    target, e, c = Target(float(risk), float(confidence)), Fraction(risk), Fraction(confidence)
    ranks = []
    for n in range(60):
        failures = np.cumsum([comb(n, i) * e**i * (1 - e) ** (n - i) for i in range(n)])
        ranks.append(int(np.count_nonzero(failures <= 1 - c)))
    assert [target.rank(n) for n in range(60)] == ranks
    assert target.calibrating_needed == ranks.index(1)


@pytest.mark.parametrize(("confidence", "needed"), [(0.95, 34), (None, 14)])
def test_too_few_rows_give_the_whole_space_and_the_number_needed(confidence, needed, tmp_path):
    points = KINDS["curved"](0, needed)
    assert explorer.calibrate(points, confidence=confidence).area < np.inf
    region = explorer.calibrate(points[1:], confidence=confidence)
    assert region.area == np.inf and region.contains((1e9, 1e9))
    assert f"needs {needed} rows, not {needed - 1}" in region.note
    with pytest.raises(explorer.InputError, match=f"needs {needed} rows"):
        region.save(tmp_path / "region.json")


def check_promise(kind, shape, confidence, runs, rows=80, arrange=lambda points: points):
    """The misses among new rows are beta-binomial, so no simulated risk is taken for exact."""
    fresh, misses = 400, []
    for seed in range(runs):
        points = KINDS[kind](seed, rows + fresh)
        region = explorer.calibrate(arrange(points[:rows]), shape, 0.1, confidence, seed)
        misses.append(np.count_nonzero(~region.contains(points[rows:])))
    k, n = region.size, rows - len(region.shaping)
    if confidence is None:
        assert k / (n + 1) <= 0.1
    else:
        assert stats.beta(k, n - k + 1).sf(0.1) <= 1 - confidence
    law = stats.betabinom(fresh, k, n - k + 1)
    levels = law.cdf(misses) - explorer.random_stream(0).random(runs) * law.pmf(misses)
    side = "two-sided" if kind in CONTINUOUS else "less"
    assert stats.kstest(levels, "uniform", alternative=side).pvalue > 1e-4
    assert np.mean(misses) < law.mean() + 4 * law.std() / runs**0.5


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_risk_follows_the_beta_law_or_stays_under_it(kind, shape):
    check_promise(kind, shape, 0.95 if len(kind) % 2 else None, runs=40)


@pytest.mark.slow
@pytest.mark.parametrize("confidence", [0.95, None])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_law_on_many_samples(kind, shape, confidence):
    check_promise(kind, shape, confidence, runs=1000, rows=150)


def test_sorting_the_table_does_no_harm():
    def by_size(points):
        return points[np.argsort(np.abs(points[:, 0]))]

    check_promise("curved", "auto", None, runs=200, arrange=by_size)


def test_the_shape_never_sees_the_calibrating_rows():
    points = KINDS["curved"](1, 300)
    other = points.copy()
    calibrating = split(300, 120, seed=0)[1]
    other[calibrating] = KINDS["elliptical"](2, 180)
    first, second = (explorer.calibrate(rows).level.score for rows in (points, other))
    assert first.name == "neighbours"
    assert np.array_equal(first(points), second(points))


def test_every_row_is_as_likely_to_be_set_aside():
    pairs = np.zeros((6, 6))
    for seed in range(3000):
        pairs[tuple(split(6, 2, seed)[0])] += 1
    assert stats.chisquare(pairs[np.triu_indices(6, 1)]).pvalue > 1e-3


def test_adding_or_erasing_a_row_changes_one_other_role_at_most():
    target, names = Target(0.1, 0.95), np.arange(1, 121)

    def shaping(names):
        skipped = tuple(set(range(1, names[-1])) - set(names))
        return set(names[split(len(names), target.shaping(len(names)), 3, skipped)[0]])

    for count in range(35, 121):
        for gone in (0, count // 2, count - 1):
            changed = shaping(names[:count]) ^ shaping(np.delete(names[:count], gone))
            assert len(changed - {names[gone]}) <= 1
