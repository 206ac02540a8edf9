import itertools

import numpy as np
import pytest
import shapely
from scipy import stats

from explorer.core.clouds import distribution
from explorer.labs.vc import deviation
from explorer.labs.vc.entropy import entropy
from explorer.labs.vc.families import FAMILIES, vc_index
from explorer.labs.vc.milestones import milestones
from explorer.labs.vc.ring import Ring

SQUARE = distribution("square")


def test_reference_deviations():
    points = np.array([(0.2, 0.6), (0.5, 0.3), (0.8, 0.9)])
    assert deviation.orthants(points, SQUARE).deviation == pytest.approx(0.366667, abs=1e-6)
    assert deviation.rectangles(points, SQUARE).deviation == pytest.approx(0.64)


@pytest.mark.parametrize("seed", range(5))
def test_rays_and_intervals_are_kolmogorov_and_kuiper(seed):
    source = distribution("gaussian")
    points = source.sample(seed, 25)
    above, below = (
        stats.kstest(points[:, 0], "norm", alternative=side).statistic
        for side in ("greater", "less")
    )
    assert deviation.rays(points, source).deviation == pytest.approx(max(above, below))
    assert deviation.intervals(points, source).deviation == pytest.approx(above + below)


@pytest.mark.parametrize("seed", range(8))
def test_boxes_match_brute_force(seed):
    points = SQUARE.sample(seed, 1 + seed)
    spans = [
        np.array(list(itertools.combinations(np.sort(np.r_[0, 1, a - 1e-10, a + 1e-10]), 2)))
        for a in points.T
    ]
    across, up = ((s[:, :1] <= a) & (a <= s[:, 1:]) for s, a in zip(spans, points.T, strict=True))
    gaps = np.abs(1.0 * across @ up.T / len(points) - np.diff(spans[0]) * np.diff(spans[1]).T)
    anchored = gaps[np.ix_(spans[0][:, 0] == 0, spans[1][:, 0] == 0)]
    assert deviation.rectangles(points, SQUARE).deviation == pytest.approx(gaps.max())
    assert deviation.orthants(points, SQUARE).deviation == pytest.approx(anchored.max())


@pytest.mark.parametrize("family", FAMILIES)
def test_the_outline_has_the_stated_frequency_and_probability(family):
    source = Ring(0.5)
    points = source.sample(3, 30)
    witness = FAMILIES[family].worst_set(points, source)
    shape = shapely.Polygon(witness.outline)
    fewest, most = (shapely.contains_xy(shape.buffer(by), points).mean() for by in (-1e-3, 1e-3))
    assert fewest - 1e-9 <= witness.frequency <= most + 1e-9
    assert witness.probability == pytest.approx(source.probability(shape), abs=2e-3)


@pytest.mark.parametrize("hole", [0, 0.6, 0.999, 1])
def test_the_ring_knows_its_probabilities(hole):
    source = Ring(hole)
    points = source.sample(0, 100_000)
    assert np.hypot(*points.T).min() >= hole - 1e-12
    close = {"abs": 0.006}
    assert source.cdf((0.3, -0.5)) == pytest.approx(
        (points < (0.3, -0.5)).all(axis=1).mean(), **close
    )
    assert source.halfplane_probability((1, 2), 0.7) == pytest.approx(
        (points @ (1, 2) < 0.7).mean(), **close
    )
    for centre, radius in [((0.4, 0.2), 0.9), ((0, 0), 0.8), ((0.1, 0), 3), ((0.7, 0), 0.1)]:
        share = (np.hypot(*(points - centre).T) < radius).mean()
        assert source.disc_probability(centre, radius) == pytest.approx(share, **close)


@pytest.mark.parametrize(("size", "rate"), [(10, 0.88), (50, 0.48), (200, 0.24)])
def test_the_entropy_rate_of_convex_sets_on_a_disc(size, rate):
    samples = Ring(0).sample(0, (max(3, 400 // size), size))
    bits = [np.log2(float(vc_index(sample, "convex"))) for sample in samples]
    assert np.mean(bits) / size == pytest.approx(rate, abs=0.02)


def test_convex_sets_fail_on_the_circle_and_work_on_the_disc():
    circle, disc = (entropy("convex", Ring(hole), 50, 6, seed=0) for hole in (1, 0))
    assert circle.rates == pytest.approx(1)
    assert circle.deviations == pytest.approx(1)
    assert all(step.holds for step in milestones(circle, positive_limit=True))
    assert (disc.deviations >= disc.hull_risks).all()
    assert disc.deviations[:, -1].mean() < 0.4


@pytest.mark.parametrize("family", FAMILIES)
def test_milestones_hold(family):
    study = entropy(family, distribution("gaussian"), 20, 5, seed=1)
    assert all(step.holds or step.unmet for step in milestones(study, positive_limit=False))
