"""One suite for all laws: each method against the others, and against theorem 4.1."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import integrate

from explorer import InputError, beta_law, pareto_law
from explorer.core.risk.pareto_law import pareto_overall_law
from explorer.core.risk.product_laws import box_law, envelope_law
from explorer.core.risk.profiles import (
    acceptance_moment,
    box_profile,
    envelope_profile,
    pareto_profile,
)

PARETO_SIZES = [(1, 1), (2, 2), (20, 1), (20, 3), (20, 20), (200, 6), (400, 90), (200_000, 13)]
WITH_PROFILE = {
    **{f"pareto {n} {k}": (pareto_law(n, k), pareto_profile, n, k) for n, k in PARETO_SIZES},
    **{
        f"beta {n} {k}": (beta_law(n, k), lambda n, k: np.ones(np.shape(n)), n, k)
        for n, k in PARETO_SIZES[2:]
    },
    **{f"envelope 20 {k}": (envelope_law(20), envelope_profile, 20, k) for k in (1, 2)},
    **{f"box 20 {k}": (box_law(20), box_profile, 20, k) for k in (2, 3, 4)},
    "box 2 2": (box_law(2), box_profile, 2, 2),
    "box 200000 4": (box_law(200_000), box_profile, 200_000, 4),
}
LAWS = {name: case[0] for name, case in WITH_PROFILE.items()} | {
    "pareto 1000 1000": pareto_law(1000, 1000),
    "pareto 200000 1000": pareto_law(200_000, 1000),
    "pareto overall 20": pareto_overall_law(20),
    "pareto overall 200000": pareto_overall_law(200_000),
    "beta 10000000 1000": beta_law(10_000_000, 1000),
    "envelope 10000000": envelope_law(10_000_000),
}
every_law = pytest.mark.parametrize("law", LAWS.values(), ids=LAWS)


def integral(law, weight=lambda risk: 1.0, low=0.0, high=1.0):
    """Of the density, by an outside rule. Quantiles only say where the mass is."""
    tails = np.geomspace(1e-30, 0.5, 31)
    edges = np.unique(np.clip([0, *law.ppf(tails), *law.isf(tails), 1], low, high))
    pieces = integrate.tanhsinh(lambda v: law.pdf(v) * weight(v), edges[:-1], edges[1:], maxlevel=4)
    # Pieces a few floats wide come back undefined, and hold nothing.
    return np.nansum(pieces.integral)


@every_law
def test_the_density_has_mass_one_and_the_stated_mean(law):
    assert integral(law) == pytest.approx(1, rel=1e-8)
    assert integral(law, lambda risk: risk) == pytest.approx(law.mean(), rel=1e-8)


@every_law
@pytest.mark.parametrize("tail", [0.3, 1e-4, 1e-12])
def test_tails_are_integrals_of_the_density(law, tail):
    low, high = law.ppf(tail), min(law.isf(tail), 1 - 1e-6)
    assert law.cdf(low) == pytest.approx(integral(law, high=low), rel=1e-8, abs=0)
    assert law.sf(high) == pytest.approx(integral(law, low=high), rel=1e-8, abs=0)


@every_law
def test_quantiles_invert_tails(law):
    levels = np.array([1e-12, 1e-6, 0.05, 0.5, 0.7, 0.95, 1 - 1e-6])
    for quantile, tail in (law.ppf, law.cdf), (law.isf, law.sf):
        risks = quantile(levels)
        # Next to 1, floats are too sparse to hit a level.
        slack = 1e-9 * levels + 2 * np.abs(tail(np.nextafter(risks, 0)) - tail(risks))
        assert (np.abs(tail(risks) - levels) <= slack).all()


@every_law
def test_tails_are_monotone_and_add_up(law):
    risks = np.unique([*np.linspace(0, 1, 301), *law.ppf(np.linspace(0, 1, 101))])
    assert law.sf(risks) + law.cdf(risks) == pytest.approx(1, abs=1e-10)
    assert (np.diff(law.sf(risks)) <= 1e-14).all()


@every_law
def test_ends_and_shapes_follow_scipy(law):
    assert law.sf([-math.inf, -1, 0, 1, 2]).tolist() == [1, 1, 1, 0, 0]
    assert law.cdf([-1, 0, 1, math.inf]).tolist() == [0, 0, 1, 1]
    assert law.pdf([-1, 2]).tolist() == [0, 0]
    assert (law.ppf([0, 1]).tolist(), law.isf([0, 1]).tolist()) == ([0, 1], [1, 0])
    for method in law.sf, law.cdf, law.pdf, law.ppf, law.isf:
        assert isinstance(method(0.25), float)
        assert method(np.full((2, 3), 0.25)) == pytest.approx(np.full((2, 3), method(0.25)))
        assert method([]).shape == (0,)
        assert np.isfinite(method([5e-324, 1e-200, 1 - 1e-16])).all()


@every_law
def test_bad_arguments_are_refused(law):
    for method, value in (law.sf, math.nan), (law.pdf, "x"), (law.ppf, 1.5), (law.isf, [0, -1]):
        with pytest.raises(InputError):
            method(value)


@pytest.mark.parametrize(("law", "profile", "n", "k"), WITH_PROFILE.values(), ids=WITH_PROFILE)
def test_moments_follow_from_the_profile(law, profile, n, k):
    for extra in 1, n // k + 4:
        moment = integral(law, lambda risk, power=extra: (1 - risk) ** power)
        assert moment == pytest.approx(acceptance_moment(profile, n, k, extra), rel=1e-8)


@pytest.mark.parametrize("make", [beta_law, pareto_law])
@pytest.mark.parametrize(
    ("n", "k"),
    [(0, 0), (20, 0), (20, 21), (20, 2.5), ("20", 3), (20, True), (10**9, 3), (20, None)],
)
def test_bad_sizes_are_refused(make, n, k):
    with pytest.raises(InputError, match="whole number"):
        make(n, k)


def test_threads_share_the_caches_safely():
    sizes = [(300 + n, 1 + n % 7) for n in range(24)] * 3
    with ThreadPoolExecutor(6) as pool:
        tails = list(pool.map(lambda size: pareto_law(*size).sf(0.02), sizes))
    assert tails == [pareto_law(*size).sf(0.02) for size in sizes]
