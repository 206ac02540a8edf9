"""Simulated laws: the time to a first curve and a settled band, and how near FullCP is to beta."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats

from benchmarks.measure import Comparison, seconds
from explorer.core.clouds import Distribution, distribution
from explorer.core.risk.laws import beta_law
from explorer.core.rules import RULES, Rule, make_rule
from explorer.core.seeds import random_stream
from explorer.core.trials.law import FULLCP_SIMULATED_TO, NearlyBeta, Simulation, simulated_profile
from explorer.core.trials.run import run_trials

_HULL = RULES["hull"]
_WHOLE_SAMPLES = 10


def _curve(rule: Rule, name: str, n: int, k: int) -> Comparison:
    simulation = Simulation(rule, distribution(name), n)
    first = seconds(simulation.advance)
    assert simulation.law(k)
    total = first + seconds(partial(simulation.settle, k))
    law = simulation.law(k)
    assert law
    note = f"band ±{law.error:.3f}; first curve in {first:.2f} s"
    return Comparison(f"{rule.label}, {name}, N = {n:,}, K = {k}", total, note=note)


def _whole_hulls(cloud: Distribution, n: int) -> None:
    rng = random_stream(0)
    for _ in range(_WHOLE_SAMPLES):
        _HULL.fit(cloud.sample(rng, n))


def _from_beta(what: str, cloud: Distribution, k: int, power: float) -> Comparison:
    n, found = FULLCP_SIMULATED_TO, []
    rule = make_rule("fullcp", rank=k, power=power)
    took = seconds(lambda: found.append(run_trials(rule, cloud, n, 3_000, budget=10**9).risks))
    test = stats.kstest(found[0], beta_law(n, k).cdf)
    note = f"{test.statistic:.3f} from beta, noise of 0.015 included; claimed {NearlyBeta.error}"
    return Comparison(f"FullCP, {what}, N = {n}, k = {k}, power {power:g}", took, note=note)


def run() -> Iterator[Comparison]:
    for name, n in [("gaussian", 200), ("errors", 20_000), ("student", 200_000), ("disc", 200_000)]:
        profile = simulated_profile(_HULL, distribution(name), n)
        yield _curve(_HULL, name, n, int(np.argmax(profile)))
    for n in 20, FULLCP_SIMULATED_TO:
        yield _curve(make_rule("fullcp", rank=n // 10), "gaussian", n, n // 10)
    for name in "gaussian", "disc":
        cloud, n = distribution(name), 200_000
        ours = seconds(partial(simulated_profile, _HULL, cloud, n, 1_000))
        whole = seconds(partial(_whole_hulls, cloud, n)) * 1_000 / _WHOLE_SAMPLES
        yield Comparison(f"1,000 hulls, {name}, N = {n:,}", ours, whole, "whole samples", 1 / 2)
    apart = distribution("mixture", separation=12)
    yield _from_beta("clusters far apart", apart, 350, 1)
    yield _from_beta("t with 2 degrees of freedom", distribution("student", freedom=2), 1, 4)
