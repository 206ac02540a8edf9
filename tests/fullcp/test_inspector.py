import numpy as np
import pytest
import shapely

from explorer.core.fullcp import anatomy, envelopes, fullcp
from explorer.core.fullcp.examples import EXAMPLES
from explorer.core.fullcp.study import DESIGNS, PAPER, RAYS, detection_rates, run_study, study_cloud
from explorer.figures.fullcp.examples import example_figure
from explorer.scene.settings import FIELDS
from tests.fullcp.oracle import literal_votes, powers

POINTS = np.random.default_rng(1).normal(size=(12, 2)) * [3, 1] + 40


@pytest.mark.parametrize("name", FIELDS["inspector.example"].options)
def test_the_examples_reproduce_the_published_values(name):
    worked = EXAMPLES[name]()
    published = [check for check in worked.checks if check.published is not None]
    assert len(published) >= 2
    for check in published:
        allowed = (check.computed.error or 0) + 1e-11
        assert check.computed.value == pytest.approx(check.published, abs=allowed), check.what
    names = [trace["name"] for trace in example_figure(worked)["data"]]
    assert "Accepted" in names and ("Rejected" in names) == (name != "crps")


def test_half_power_accepts_the_ends_and_rejects_the_middle():
    assert EXAMPLES["half_power"]().region.contains([0, 0.5, 1]).tolist() == [True, False, True]


@pytest.mark.parametrize("power", [1, 1.5, 4])
def test_each_exit_ties_its_comparison_and_the_winner_is_the_radius(power):
    region = fullcp(POINTS, k=4, power=power, tol=1e-6)
    exits = anatomy.ray_exits(region, 2.0)
    rho = powers(region.center + np.outer(exits.radii, exits.direction), POINTS, power)
    sides = rho.sum(axis=1) - rho[np.arange(12), exits.voters]
    limits = powers(POINTS, POINTS, power).sum(axis=1)[exits.voters]
    assert (sides / limits).astype(float) == pytest.approx(1, abs=1e-10)
    low, high = region.radius_bounds(2.0)
    assert low <= exits.radius == np.sort(exits.radii)[-4] <= high


def test_the_sets_the_map_and_the_ballot_tell_one_story():
    region = fullcp(POINTS, 0.3)
    grid = anatomy.vote_map(region, np.array([[34.0, 37], [47, 43]]))
    sets = shapely.polygons(anatomy.comparison_sets(region, np.arange(12)))
    for row, column in (100, 100), (60, 130), (150, 40), (0, 0):
        probe = np.array([grid.x[column], grid.y[row]])
        ballot = anatomy.ballot(region, probe)
        assert ballot.votes == grid.votes[row, column] == literal_votes(POINTS, [probe], 1.5)[0]
        assert shapely.contains_xy(sets, *probe).tolist() == (ballot.margins >= 0).tolist()


def test_regions_nest_over_epsilon():
    outlines = anatomy.nested_outlines(fullcp(POINTS), (0.05, 0.1, 0.11, 0.5, 0.9, 1))
    assert list(outlines) == [0.1, 0.5, 0.9]
    large, middle, small = map(shapely.Polygon, outlines.values())
    assert large.contains(middle) and middle.contains(small)


def test_the_lipschitz_envelope_is_valid_and_of_first_order():
    region = fullcp(POINTS, k=4, tol=1e-6)
    constant = envelopes.lipschitz_constant(region)
    angles = np.linspace(0, 2 * np.pi, 700)
    assert np.abs(np.diff(region.radius_bounds(angles)[0])).max() < constant * angles[1]
    envelope = envelopes.lipschitz_envelope(region, envelopes.even_enclosure(region, 64), constant)
    assert region.outer.contains(shapely.MultiPoint(envelope.inner_ring))
    assert not region.inner.intersects(shapely.MultiPoint(envelope.outer_ring))
    ladder = envelopes.width_ladder(region)
    slope, our_slope = (
        np.polyfit(*np.log(rows).T, 1)[0] for rows in (ladder.lipschitz, ladder.adaptive)
    )
    assert slope == pytest.approx(-1, abs=0.05) and our_slope < -1.8


def test_the_lipschitz_constant_of_two_discs():
    # Each disc holds the ball of radius 1 about the centre and lies in that of radius 3.
    constant = envelopes.lipschitz_constant(fullcp([(-1, 0), (1, 0)], 0.5))
    assert constant == pytest.approx(3 * np.sqrt(8))


def test_the_study_meets_its_widths_and_resembles_the_paper():
    study = run_study(clouds=3)
    assert len(study.cases) == 216 and max(case.rays for case in study.cases) <= RAYS
    assert study.widths.max() < 0.01 and np.median(study.widths) < 1e-3
    assert all(case.nonconvex or case.gap_high < 1e-5 for case in study.cases)
    assert 0.5 < np.median(study.gaps) / PAPER.gap_median < 2
    assert {case.k for case in study.cases if case.m == 25} == {3, 5, 13}
    cell = [case.nonconvex for case in study.cases if (case.power, case.vote_level) == (1.5, 0.5)]
    assert study.rates.share[5] == pytest.approx(np.mean(cell))


def test_the_t_design_is_standardised():
    # The squared length of a spherical t with 3 degrees and variance 1 has median 2^(2/3) - 1.
    points = study_cloud(list(DESIGNS)[-1], 40_000, 0, 0)
    assert np.median((points**2).sum(axis=1)) == pytest.approx(2 ** (2 / 3) - 1, rel=0.03)


def test_the_bootstrap_resamples_within_strata():
    found = np.zeros((8, 20, 2), dtype=bool)
    found[:4, :, 0], found[:, :10, 1] = True, True
    rates = detection_rates(found)
    assert rates.share.tolist() == [0.5, 0.5, 0.75]
    assert rates.low[0] == rates.high[0] == 0.5
    assert rates.error[1] == pytest.approx(np.sqrt(0.25 / 160), rel=0.03)
