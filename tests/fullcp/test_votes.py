import numpy as np
import pytest
import scoringrules

import explorer
from explorer.core.fullcp import Shape, fullcp
from explorer.core.fullcp.crps import median_set
from explorer.core.fullcp.grids import grid_bounds
from explorer.core.fullcp.score import ROUNDING
from tests.fullcp.oracle import CLOUDS, awkward_case, literal_votes, powers, summed_votes


@pytest.mark.parametrize("power", [0.1, 0.5, 1, 1.5, 2, 3.5])
@pytest.mark.parametrize("dims", [1, 2, 5])
def test_votes_match_the_leave_one_out_definition(dims, power):
    rng = np.random.default_rng([dims, int(10 * power)])
    for m in 1, 2, 3, 9:
        points = rng.normal(size=(m, dims))
        candidates = np.vstack([points, 1.5 * rng.normal(size=(12, dims))])
        expected, region = literal_votes(points, candidates, power), fullcp(points, 0.4, power)
        assert region.votes(candidates).tolist() == expected.tolist()
        assert region.p_value(candidates) == pytest.approx((1 + expected) / (m + 1))
        assert region.contains(candidates).tolist() == (5 * (1 + expected) > 2 * (m + 1)).tolist()
        assert [(region.margins(t) >= 0).sum() for t in candidates] == expected.tolist()


def test_votes_match_the_energy_score_of_scoringrules():
    rng = np.random.default_rng(1)
    points, candidates = rng.normal(size=(12, 2)), 1.5 * rng.normal(size=(40, 2))
    for candidate, votes in zip(candidates, fullcp(points, power=1).votes(candidates), strict=True):
        everyone = np.vstack([points, candidate])
        others = np.array([np.delete(everyone, row, axis=0) for row in range(13)])
        scores = scoringrules.es_ensemble(everyone, others, backend="numpy")
        assert votes == np.count_nonzero(scores[:-1] >= scores[-1])


@pytest.mark.parametrize("shift", [0, 10, 1000])
def test_a_tie_is_a_vote_even_when_rounding_hides_it(shift):
    def typed(*tenths):
        return [float(f"{shift + tenth / 10:.1f}") for tenth in tenths]

    assert fullcp(typed(1, 2, 7), power=1).p_value(typed(2)) == 1
    assert fullcp(typed(1, 2), power=1).votes(typed(0, 3)).tolist() == [1, 1]


def test_lattice_ties_survive_a_change_of_units():
    rng = np.random.default_rng(2)
    points, candidates = rng.integers(-4, 5, (15, 1)), np.arange(-9, 10)[:, None]
    expected = literal_votes(points, candidates, 1).tolist()
    for unit in 0.1, 1e-9, 1e9 / 3:
        assert fullcp(points * unit, power=1).votes(candidates * unit).tolist() == expected


def test_the_rank_is_exact_and_too_few_points_give_the_plane():
    points = np.random.default_rng(3).normal(size=(99, 2))
    assert explorer.fullcp(points, epsilon=0.29).k == 29
    few, enough = fullcp(points[:8], 0.1), fullcp(points[:9], 0.1)
    assert (few.k, few.area, few.shape, few.outline) == (0, np.inf, Shape.PLANE, None)
    assert "needs 9 points" in few.note
    assert few.contains([1e100, -1e100])
    assert (enough.k, enough.note) == (1, "")


def test_far_candidates_do_not_overflow():
    region = fullcp(1e-150 * np.eye(2), k=1, power=20)
    assert region.votes([(1e100, 0), (0, -1e-100), (1e-150, 0)]).tolist() == [0, 0, 2]


@pytest.mark.parametrize(
    "kind", ["gaussian", "cauchy", "circle", "regular", "lattice", "on an axis"]
)
def test_a_large_cloud_has_sound_bounds_and_exact_votes(kind):
    rng = np.random.default_rng(4)
    points, power = CLOUDS[kind](rng, 620), rng.choice([1, 1.5])
    region = fullcp(points, 0.3, power)
    candidates = np.vstack([points[:5], region.outline[::9]])
    expected = summed_votes(points, candidates, power, tie=1e-14)
    assert region.contains(candidates).tolist() == (expected >= region.k).tolist()
    assert region.votes(candidates).tolist() == expected.tolist()

    # Repeats make even the finer grid worth its anchors.
    local = region.score.columns
    exact = np.tile(powers(local.T, local.T, power).sum(axis=1), 6)
    for lines in 16, 40:
        low, high = grid_bounds(region.score, np.tile(local, 6), lines, np.inf)
        assert (low <= exact).all() and (exact <= high).all()


@pytest.mark.parametrize("kind", CLOUDS)
def test_bounds_from_a_lumped_cloud_are_sound(kind):
    rng = np.random.default_rng([9, *kind.encode()])
    for size in 7_000, 7_000, 26_000:
        points, power, _ = awkward_case(rng, kind, [size])
        bounds = fullcp(points, power=power).thresholds
        bounds.tighten(np.arange(size), 8 if size < 26_000 else 16)
        local = bounds.score.columns.T
        rows = np.concatenate([np.arange(30), local.argmin(axis=0), local.argmax(axis=0)])
        exact = powers(local[rows], local, power).sum(axis=1)
        assert (bounds.low[rows] <= exact).all() and (exact <= bounds.high[rows]).all()


@pytest.mark.parametrize("kind", CLOUDS)
def test_bounds_carried_over_an_edit_stay_sound(kind):
    rng = np.random.default_rng([7, *kind.encode()])
    for _ in range(2):
        points, power, k = awkward_case(rng, kind, [520])
        before = fullcp(points, power=power, k=k)
        before.thresholds.settle(np.arange(0, 520, 2))
        spread, moved = np.ptp(points), points.copy()
        moved[np.abs(points - points[0]).sum(axis=1).argmax()] = points[3]
        far = points[:2] + 30 * spread * rng.normal(size=(2, 2))
        for edited in moved, np.vstack([points, far]), points[:-3], points[1:]:
            after = fullcp(edited, power=power, k=min(k, 517), like=before)
            local, bounds = after.score.columns.T, after.thresholds
            exact = powers(local, local, power).sum(axis=1)
            assert (bounds.low <= exact * (1 + ROUNDING)).all()
            assert (exact <= bounds.high * (1 + ROUNDING)).all()
            fresh = fullcp(edited, power=power, k=after.k)
            assert after.votes(edited[:9]).tolist() == fresh.votes(edited[:9]).tolist()
            lows, highs = zip(after.area_bounds, fresh.area_bounds, strict=True)
            assert max(lows) <= min(highs) and after.width <= max(after.tol, 2 * fresh.width)


def test_a_moved_point_reuses_the_thresholds_that_were_known():
    points = np.random.default_rng(8).normal(size=(900, 2))
    before = fullcp(points)
    before.thresholds.settle(np.arange(900))
    points[5] = 3, 3
    after = fullcp(points, like=before)
    assert after.thresholds.low == pytest.approx(after.thresholds.high, rel=1e-10)
    assert after.area == pytest.approx(fullcp(points).area, rel=1e-3)


def test_a_large_cloud_in_other_dimensions():
    rng = np.random.default_rng(5)
    for dims, power in (1, 1), (3, 1.5), (2, 0.5):
        points, candidates = rng.normal(size=(520, dims)), rng.normal(size=(9, dims))
        votes = fullcp(points, power=power).votes(candidates)
        assert votes.tolist() == summed_votes(points, candidates, power).tolist()


def test_the_crps_interval_is_where_the_votes_say():
    rng = np.random.default_rng(6)
    for trial in range(150):
        m = rng.integers(2, 12)
        values = rng.integers(0, 6, m) / 10 if trial % 2 else rng.normal(size=m)
        epsilon = round(rng.uniform(0.34, 0.99), 2)
        low, high = explorer.crps_interval(values, epsilon)
        candidates = np.array([[low - 1e-9], [low], [high], [high + 1e-9]])
        votes = summed_votes(values[:, None], candidates, 1, tie=1e-13)
        assert (votes >= fullcp(values, epsilon).k).tolist() == [False, True, True, False]
        first, last = median_set(values)
        assert low <= first <= last <= high


def test_the_crps_interval_at_its_limits():
    assert explorer.crps_interval([]) == explorer.crps_interval([3], 0.6) == (-np.inf, np.inf)
    assert explorer.crps_interval([1, 2, 3], 1) == (np.inf, -np.inf)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"points": [(1, 3), (np.nan, 5)]}, "Row 1"),
        ({"points": [(1, 3), (5,)]}, "real numbers"),
        ({"epsilon": 1.5}, "epsilon"),
        ({"power": 0}, "above 0"),
        ({"power": 21}, "20"),
        ({"tol": 0}, "tol"),
        ({"k": 5}, "from 0 to 4"),
        ({"max_rays": 2}, "max_rays"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(explorer.InputError, match=words):
        fullcp(**{"points": [(0, 0), (1, 0), (0, 1)], **arguments})


def test_no_shape_is_claimed_below_power_one_or_off_the_plane():
    low, solid = fullcp(np.eye(2), 0.5, power=0.5), fullcp(np.eye(3), 0.5)
    assert low.center is None
    assert solid.center == pytest.approx([1 / 3] * 3)
    for region in low, solid:
        for ask in region.convexity, lambda region=region: region.outer:
            with pytest.raises(explorer.InputError, match="geometry needs"):
                ask()


def test_the_region_keeps_its_own_copy_of_the_points():
    points = np.array([[-1.0, 0], [1, 0]])
    region = fullcp(points, 0.5)
    points *= 100
    assert region.area == pytest.approx(20.22, abs=0.02)
