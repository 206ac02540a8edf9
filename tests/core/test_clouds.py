import numpy as np
import pytest
import shapely
from scipy import integrate, stats

from explorer import InputError
from explorer.core.clouds import GENERATORS, distribution

CASES = [(name, {}) for name in GENERATORS] + [
    ("gaussian", {"spread_x": 2, "correlation": -0.9, "rotation": 30}),
    ("student", {"freedom": 2}),
    ("student", {"freedom": 7, "correlation": 0.5}),
    ("errors", {"shared": 0.5}),
    ("mixture", {"direction": 0, "weight": 0.2}),
]


def random_star(rng, center, size):
    angles = (np.arange(7) + rng.random(7)) * 2 * np.pi / 7
    radii = size * rng.uniform(0.1, 1, (7, 1))
    return center + radii * np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize(("name", "parameters"), CASES)
def test_probabilities_match_the_share_of_samples(name, parameters):
    law, rng = distribution(name, **parameters), np.random.default_rng(1)
    points = law.sample(rng, 100_000)
    size = np.ptp(law.view) / 2
    for center in points[:4]:
        ring, normal = random_star(rng, center, size), rng.normal(size=2)
        star = shapely.Polygon(ring)
        for probability, inside in [
            (law.polygon_probability(ring), shapely.contains_xy(star, *points.T)),
            (law.cdf(center), (points <= center).all(axis=1)),
            (law.disc_probability(center, size / 2), np.hypot(*(points - center).T) <= size / 2),
            (law.halfplane_probability(normal, normal @ center), (points - center) @ normal <= 0),
        ]:
            assert probability == pytest.approx(inside.mean(), abs=0.006)
    assert law.cdf((np.inf, np.inf)) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize(("name", "parameters"), CASES)
def test_independence_is_declared_truthfully(name, parameters):
    law = distribution(name, **parameters)
    points = law.sample(0, 50)
    margins = [law.cdf(np.where(axis, points, np.inf)) for axis in np.eye(2, dtype=bool)]
    assert law.independent == np.allclose(law.cdf(points), margins[0] * margins[1], atol=1e-9)


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("square", shapely.box(0, 0, 1, 1)),
        ("triangle", shapely.Polygon([(0, 0), (1, 0), (0, 1)])),
        ("disc", shapely.Point(0, 0).buffer(1, quad_segs=4096)),
    ],
)
def test_uniform_probability_is_clipped_area(name, shape):
    rng = np.random.default_rng(2)
    rings = np.array([random_star(rng, rng.normal(size=2) / 2, 2) for _ in range(40)])
    areas = shapely.area(shapely.intersection(shapely.polygons(rings), shape)) / shape.area
    assert distribution(name).polygon_probability(rings) == pytest.approx(areas, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "parameters", "density"),
    [
        ("gaussian", {"correlation": 0.6}, stats.multivariate_normal(cov=[[1, 0.6], [0.6, 1]]).pdf),
        ("student", {"freedom": 4}, stats.multivariate_t(shape=np.eye(2), df=4).pdf),
        ("student", {"freedom": 5}, stats.multivariate_t(shape=np.eye(2), df=5).pdf),
        ("errors", {}, lambda point: np.exp(-sum(point))),
    ],
)
def test_a_triangle_matches_quadrature_of_the_density(name, parameters, density):
    expected, _ = integrate.dblquad(lambda y, x: density((x, y)), 0.2, 2, 0.1, lambda x: x - 0.1)
    triangle = [(0.2, 0.1), (2, 0.1), (2, 1.9)]
    law = distribution(name, **parameters)
    assert law.polygon_probability(triangle) == pytest.approx(expected, abs=1e-9)


def test_discs_and_holes():
    law = distribution("gaussian")
    assert law.disc_probability((1, 0), 1.5) == pytest.approx(stats.ncx2.cdf(2.25, 2, 1), abs=1e-7)
    frame = shapely.box(-2, -2, 2, 2) - shapely.box(-1, -1, 1, 1)
    inner, outer = (2 * stats.norm.cdf([1, 2]) - 1) ** 2
    assert law.probability(frame) == pytest.approx(outer - inner)
    assert law.probability(shapely.LineString([(0, 0), (1, 1)])) == 0


@pytest.mark.parametrize("name", GENERATORS)
def test_a_larger_sample_extends_a_smaller_one(name):
    law = distribution(name)
    assert np.array_equal(law.sample(5, 121)[:20], law.sample(5, 20))


def test_bad_parameters_are_named():
    with pytest.raises(InputError, match="correlation"):
        distribution("gaussian", correlation=1)
    with pytest.raises(InputError, match="'radius'"):
        distribution("disc", radius=2)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("sample", (7, -1), "size must be a whole number"),
        ("sample", (7, 2.5), "size must be a whole number"),
        ("sample", (0, 10**9), "10,000,000"),
        ("sample", (0, (10**5, 10**5)), "10,000,000"),
        ("sample", (-1, 5), "seed"),
        ("sample", (0.5, 5), "seed"),
        ("cdf", [(np.nan, 0.5)], "nan"),
        ("cdf", [(0.5, 0.5, 0.5)], "shape"),
        ("cdf", [0.5], "shape"),
        ("cdf", ["ab"], "real numbers"),
        ("probability", [[(0, 0), (1, 0), (1, 1)]], "Shapely"),
        ("polygon_probability", [[(0, 0), (1, 0), (1, np.inf)]], "inf"),
        ("halfplane_probability", [(0, 0), 1], "normal"),
        ("halfplane_probability", [(1, 0), np.nan], "nan"),
        ("disc_probability", [(0, np.nan), 1], "nan"),
    ],
)
def test_bad_input_is_named(method, arguments, cause):
    with pytest.raises(InputError, match=cause):
        getattr(distribution("gaussian"), method)(*arguments)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_distribution_cannot_be_changed(name):
    source = distribution(name)
    with pytest.raises(ValueError, match="read-only"):
        source.reach[:] *= 2
    with pytest.raises(AttributeError):
        source.independent = True
