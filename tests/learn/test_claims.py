"""Each lesson's claim, checked on its own scenes by routes that the pages do not take."""

import itertools

import numpy as np
import pytest
import shapely
from scipy import spatial, stats

import explorer
from explorer.core.rules.axioms import search_splits
from explorer.core.rules.trap import Trap
from explorer.io.lessons import all_lessons
from explorer.labs import vc_index
from explorer.labs.algorithm_design.tuning import tune
from explorer.labs.dantzig.experiment import recover
from explorer.scene import labs
from explorer.scene.facts import fact
from explorer.scene.fitting import rule_of
from explorer.scene.interval import forecast_of
from explorer.scene.summary import Summary


def scene(lesson, step):
    return all_lessons()[lesson].steps[step - 1].scene()


def value(where, name):
    found = fact(where, name)
    return getattr(found, "value", found)


def staircases(samples):
    """K of each sample, and its risk for points uniform on the unit square."""
    order = np.argsort(-samples[..., 0], axis=1)[..., None]
    x, y = np.moveaxis(np.take_along_axis(samples, order, axis=1), -1, 0)
    rises = np.diff(np.maximum.accumulate(y, axis=1), axis=1, prepend=0)
    return (rises > 0).sum(axis=1), 1 - (x * rises).sum(axis=1)


def uniform_staircases(runs=60_000, n=20):
    return staircases(np.random.default_rng(0).random((runs, n, 2)))


def correlated_staircases(correlation, runs, n=20):
    """K, and the risk by the midpoint rule on P(Y > the staircase | X)."""
    cov = [[1, correlation], [correlation, 1]]
    samples = np.random.default_rng(0).multivariate_normal([0, 0], cov, (runs, n))
    grid = stats.norm.ppf((np.arange(100) + 0.5) / 100)
    tops = np.array([np.where(samples[..., 0] >= x, samples[..., 1], -np.inf).max(1) for x in grid])
    missed = stats.norm.sf(tops.T, correlation * grid, np.sqrt(1 - correlation**2))
    return staircases(stats.norm.cdf(samples))[0], missed.mean(axis=1)


def deliveries(shape, noise="even", delay=0):
    """Distances and times, by the story's own words."""
    rng = np.random.default_rng(shape)
    distance = rng.integers(1, 201, shape) / 20
    spread = 4 if noise == "even" else 0.5 + 0.8 * distance
    return distance, rng.normal(20 + 3 * distance + delay, spread)


def covered(where, runs=40_000):
    """By split conformal prediction, on fresh samples: each new distance, and whether it hit."""
    noise, pace = where["interval.noise"], where["interval.pace"]
    distance, time = deliveries((runs, where["interval.n"]), noise)
    margins = np.sort(abs(time - 20 - pace * distance))[:, value(where, "interval.rank") - 1]
    distance, time = deliveries(runs, noise, where["interval.delay"])
    return distance, abs(time - 20 - pace * distance) <= margins


def test_prediction():
    samples = forecast_of(scene("prediction", 3)).samples(20_000)
    joined = np.concatenate([samples.past, samples.new[:, None]], axis=1)
    ranks = stats.rankdata(abs(joined[..., 1] - 20 - 3 * joined[..., 0]), axis=1)[:, -1]
    assert np.array_equal(samples.ranks, ranks)
    assert stats.chisquare(np.bincount(samples.ranks)[1:]).pvalue > 0.01
    assert samples.top_share.value == np.mean(ranks >= 19) == pytest.approx(0.1, abs=0.006)


def test_interval():
    for miss_rate in 0.05, 0.1, 0.35:
        where = scene("interval", 1).with_settings({"interval.miss_rate": miss_rate})
        assert value(where, "interval.promise") == pytest.approx(1 - miss_rate)
        assert covered(where)[1].mean() == pytest.approx(1 - miss_rate, abs=0.008)
    for n in 19, 199:
        forecast = forecast_of(scene("interval", 3).with_settings({"interval.n": n}))
        law = stats.beta(0.9 * (n + 1), 0.1 * (n + 1))
        assert stats.kstest(forecast.samples(2000).coverages, law.cdf).pvalue > 0.01


def test_promise():
    good, bad = scene("promise", 1), scene("promise", 1).with_settings({"interval.pace": 0})
    assert covered(bad)[1].mean() == pytest.approx(0.9, abs=0.006)
    assert forecast_of(bad).samples(1).margins > 3 * forecast_of(good).samples(1).margins
    distance, hit = covered(scene("promise", 2).with_settings({"interval.noise": "growing"}))
    assert hit.mean() == pytest.approx(0.9, abs=0.006) and hit[distance > 8].mean() < 0.75
    assert covered(scene("promise", 3).with_settings({"interval.delay": 10}))[1].mean() < 0.25
    hard = {"interval.noise": "growing", "interval.pace": 2, "interval.delay": 3}
    samples = forecast_of(good.with_settings(hard)).samples(1)
    distance, time = deliveries(200_000, "growing", 3)
    counted = np.mean(abs(time - 20 - 2 * distance) <= samples.margins[0])
    assert samples.coverages[0] == pytest.approx(counted, abs=0.004)


def test_two_outputs():
    def area(step, shape):
        where = scene("two-outputs", step).with_settings({"calibrated.shape": shape})
        fit = Summary(where).overlay("calibrated").fit
        assert fit.contains(where.distribution.sample(9, 5000)).mean() == pytest.approx(
            0.9, abs=0.02
        )
        grid = np.random.default_rng(0).uniform(-10, 10, (100_000, 2))
        counted = 400 * fit.contains(grid).mean()
        assert counted == pytest.approx(value(where, "calibrated.area"), rel=0.08)
        return counted

    assert area(2, "ellipse") / area(2, "box") == pytest.approx(0.5, abs=0.06)
    assert area(3, "neighbours") < 0.6 * area(3, "ellipse") < 0.6 * area(3, "box")


def test_risk_is_random():
    first, second = (value(scene("risk-is-random", step), "pareto.risk") for step in (1, 2))
    assert abs(first - second) > 0.02
    sizes, risks = uniform_staircases()
    limit = value(scene("risk-is-random", 4), "law.limit")
    assert np.mean(risks[sizes == 3] <= limit) == pytest.approx(0.95, abs=0.006)


def test_one_score():
    where = scene("one-score", 3)
    scores = np.sort(np.random.default_rng(0).exponential(size=(40_000, 20)), axis=1)
    risks = np.exp(-scores[:, -value(where, "law.k")])
    assert stats.kstest(risks, stats.beta(3, 18).cdf).pvalue > 0.01
    assert np.quantile(risks, 0.95) == pytest.approx(value(where, "law.limit"), abs=0.004)


def test_staircase():
    points = scene("staircase", 1).points
    for new in np.random.default_rng(0).random((200, 2)):
        joins = len(points) in explorer.pareto([*points, new]).indices
        assert joins == (not (new <= points).all(axis=1).any())
    played = scene("staircase", 2).distribution.sample(scene("staircase", 2).cloud.recipe.seed, 50)
    assert np.diff([explorer.pareto(played[:n]).size for n in range(1, 51)]).min() < 0
    few, many = (uniform_staircases(2000, n)[0].mean() for n in (50, 500))
    assert many - few == pytest.approx(2.3, abs=0.3)


def test_plugging_in():
    sizes, risks = uniform_staircases()
    where = scene("plugging-in", 2)
    kept = np.mean(risks[sizes == 1] <= value(where, "law.beta_limit"))
    assert kept == pytest.approx(value(where, "law.delivered"), abs=0.025) and kept < 0.85
    assert np.mean(risks[sizes == 7] <= stats.beta(7, 14).ppf(0.95)) > 0.98


def test_dependence():
    correlation = scene("dependence", 2)["risk_laws.dependence"]
    laws = np.array([explorer.pareto_law(20, k).ppf(0.95) for k in range(1, 21)])
    bounds = np.array([explorer.risk_bound(20, k) for k in range(1, 21)])
    sizes, risks = correlated_staircases(correlation, 3000)
    assert np.mean(risks > laws[sizes - 1]) > 0.25 > 0.05 > np.mean(risks > bounds[sizes - 1])
    sizes, risks = correlated_staircases(-correlation, 3000)
    assert np.mean(risks > laws[sizes - 1]) < 0.05
    for correlation, few in (-0.6, 3), (0.3, 1):
        sizes, risks = correlated_staircases(correlation, 6000)
        assert np.mean(risks[sizes == few] > stats.beta(few, 21 - few).ppf(0.95)) > 0.08


def test_proper_boundary():
    points = scene("proper-boundary", 2).points[:8]
    corners = set(explorer.hull(points).indices)
    for held in map(list, itertools.combinations(range(8), 2)):
        accepted = explorer.hull(np.delete(points, held, axis=0)).contains(points[held]).all()
        assert accepted == corners.isdisjoint(held)
    gap = scene("proper-boundary", 3)
    assert search_splits(rule_of(gap, gap["rules.rule"]), gap.points).projectivity is not None


def test_discards():
    where = scene("discards", 3)
    n, r = where["rules.generic_n"], where["rules.generic_discards"]
    x = np.sort(np.random.default_rng(0).random((40_000, n)), axis=1)
    risks = 1 - (x[:, n - r - 1 :] - x[:, : r + 1])
    peeled, chosen = risks[:, r // 2], risks.max(axis=1)
    limit, generic = value(where, "discards.peeled_limit"), value(where, "discards.generic_limit")
    assert np.mean(peeled > limit) == pytest.approx(0.05, abs=0.005)
    assert np.mean(chosen > limit) > 0.1 and np.mean(chosen > generic) < 0.05


def test_k_alone():
    correlation, n = (scene("k-alone", 2)[f"risk_laws.{name}"] for name in ("dependence", "n"))
    sizes, risks = correlated_staircases(correlation, 20_000, n)
    failed = risks > np.array([explorer.risk_bound(n, k) for k in range(n + 1)])[sizes]
    assert failed.mean() < 0.01 and failed[sizes <= 5].mean() > 0.1
    where = scene("k-alone", 3)
    trap = Trap(where["rules.trap_n"], where["rules.trap_k"], where["rules.trap_level"])
    samples = np.random.default_rng(0).random((100_000, trap.n))
    caught = samples[trap.sizes(samples) == trap.k]
    assert len(caught) / len(samples) == pytest.approx(value(where, "trap.chance"), rel=0.3)
    assert all(1 - np.diff(trap.accepted(sample)).sum() > trap.level for sample in caught)


def test_vote():
    where, rng = scene("vote", 1), np.random.default_rng(0)
    region = explorer.fullcp(where.points, where["epsilon"])
    assert region.votes([where["inspector.probe_x"], where["inspector.probe_y"]]) == 9
    for candidate in rng.uniform(-0.3, 1.3, (100, 2)):
        joined = np.vstack([where.points, candidate])
        strangeness = (np.linalg.norm(joined[:, None] - joined, axis=-1) ** 1.5).sum(axis=1)
        votes = np.count_nonzero(strangeness[:-1] >= strangeness[-1])
        assert region.contains(candidate) == (votes >= value(where, "fullcp.size"))


def test_star_shaped():
    assert value(scene("star-shaped", 1), "fullcp.gap") == pytest.approx(0.1056196525, abs=1e-3)
    region = explorer.fullcp(scene("star-shaped", 3).points)
    assert region.contains(region.convexity().witness).tolist() == [True, True, False]
    ends = np.random.default_rng(0).normal(size=(100, 1, 2))
    along = region.contains(region.center + ends * np.linspace(0, 1, 200)[:, None])
    assert along[:, 0].all() and (np.diff(along.astype(int)) <= 0).all()


def test_rays():
    where = scene("rays", 2)
    doubled = where.with_settings({"inspector.rays": 2 * where["inspector.rays"]})
    assert 3.3 < value(where, "fullcp.width") / value(doubled, "fullcp.width") < 4.3
    region = explorer.fullcp(scene("rays", 2).points, max_rays=16)
    candidates = np.random.default_rng(0).uniform(-0.3, 1.3, (20_000, 2))
    accepted = region.contains(candidates)
    assert accepted[shapely.contains_xy(region.inner, candidates)].all()
    assert shapely.contains_xy(region.outer, candidates[accepted]).all()


@pytest.mark.parametrize("step", [1, 2, 3])
def test_how_many(step):
    where = scene("how-many", step)
    needed = value(where, "plan.needed")
    assert (
        1.9
        < value(where.with_settings({"certificates.target": 0.025}), "plan.needed") / needed
        < 2.4
    )
    if step < 3:
        assert 0.95**needed <= 1 - where["confidence"] < 0.95 ** (needed - 1)
    else:
        assert np.mean(uniform_staircases(8000, needed)[1] <= 0.05) == pytest.approx(0.95, abs=0.01)


def test_calibration():
    games = [labs.Match.of(scene("calibration", step)).play() for step in (1, 2, 3)]
    for game in games:
        assert game.records["calibrated"].expected_errors[-1] <= np.sqrt(2 * game.m / game.horizon)
    assert games[1].records["frequency"].expected_errors[-1] > 0.3
    assert games[2].records["calibrated"].sampled_errors[-1] > 0.3


def test_sparsity():
    where = scene("sparsity", 3)
    run = recover(*labs.recovery_request(where, runs=20))
    assert run.design.shape[1] == 2 * run.design.shape[0]
    assert np.mean(run.errors(run.estimates) <= run.formula) >= value(where, "dantzig.probability")
    assert run.errors(run.estimates).max() < 0.25 * (run.truth**2).sum()


def test_tuning():
    source = labs.instance_source(scene("tuning", 2))
    few, many = (tune(source, count) for count in (2, 500))
    assert many.training.distance(many.fresh) < few.training.distance(few.fresh) / 4
    assert many.fresh(many.rho) > many.fresh(many.fresh.best()) - 0.005


def test_entropy():
    assert vc_index(scene("entropy", 1).points, "convex") < 2**6
    for step, is_circle in (2, False), (3, True):
        source = labs.Population.of(scene("entropy", step)).distribution
        sample = source.sample(0, 50)
        rate = np.log2(float(vc_index(sample, "convex"))) / 50
        missed = 1 - explorer.hull(sample).contains(source.sample(1, 2000)).mean()
        assert (rate == 1 and missed == 1) if is_circle else (rate < 0.6 and missed < 0.4)


def test_hull_size():
    hulls = map(spatial.ConvexHull, np.random.default_rng(0).random((12_000, 20, 2)))
    sizes, risks = np.array([(len(hull.vertices), 1 - hull.volume) for hull in hulls]).T
    common = np.arange(6, 11)
    limits = [np.quantile(risks[sizes == k], 0.95) for k in common]
    assert np.ptp(limits) < 0.03
    assert np.ptp(stats.beta.ppf(0.95, common, 21 - common)) > 0.19

    flat, few = scene("hull-size", 2), scene("hull-size", 3)
    assert value(flat, "law.limit") == pytest.approx(np.mean(limits), abs=0.015)
    held = np.mean(risks[sizes == 5] <= stats.beta.ppf(0.95, 5, 16))
    assert value(few, "law.delivered") == pytest.approx(held, abs=0.08)
    assert held < 0.8
