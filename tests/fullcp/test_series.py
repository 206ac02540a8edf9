import numpy as np
import pytest

from explorer.core.checks import InputError
from explorer.core.fullcp import fullcp
from explorer.core.fullcp.score import Score
from explorer.core.fullcp.series import series_bounds
from explorer.core.types import no_progress
from tests.fullcp.oracle import CLOUDS, powers


@pytest.mark.parametrize("kind", CLOUDS)
def test_the_bounds_hold_sums_in_extended_precision(kind):
    rng = np.random.default_rng([21, *kind.encode()])
    for power, dims in (0.05, 2), (0.5, 1), (1, 2), (3.3, 2), (19, 2):
        score = Score.of(CLOUDS[kind](rng, 1_500)[:, :dims], power)
        at = score.columns[:, ::40]
        low, high = series_bounds(score, at, no_progress)
        exact = powers(at.T, score.columns.T, power).sum(axis=1)
        assert ((low <= exact) & (exact <= high)).all()
        assert (high <= low * (1 + 1e-6)).all()


@pytest.mark.parametrize("power", [0.5, 1.5])
def test_many_votes_on_a_large_cloud_are_exact_and_compute_few_thresholds(power):
    rng = np.random.default_rng(22)
    points, candidates = rng.standard_t(3, (14_000, 2)), rng.normal(size=(300, 2))
    region, slow = fullcp(points, power=power), fullcp(points, power=power)
    slow.thresholds.settle(np.arange(len(points)))
    assert region.votes(candidates).tolist() == slow.votes(candidates).tolist()
    assert np.count_nonzero(region.thresholds.low == region.thresholds.high) < 500


def test_too_many_points_in_space_are_refused():
    region = fullcp(np.random.default_rng(23).normal(size=(30_001, 3)))
    with pytest.raises(InputError, match="up to 30,000 points, not 30,001"):
        region.contains([0, 0, 0])
