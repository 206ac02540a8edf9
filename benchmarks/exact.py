"""Laws that are computed on grids, from cold, beside a quick simulation of the same case."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Comparison, median_seconds
from explorer import distribution, risk_law
from explorer.core.clouds import Distribution
from explorer.core.risk.chains import hull, staircase
from explorer.core.rules import RULES
from explorer.core.trials.estimates import band_margin

CLOUDS = {
    "square": distribution("square"),
    "triangle": distribution("triangle"),
    "disc": distribution("disc"),
    "Gaussian": distribution("gaussian"),
    "Gaussian, −0.5": distribution("gaussian", correlation=-0.5),
    "mixture": distribution("mixture"),
    "t": distribution("student"),
    "errors, 0.3": distribution("errors", shared=0.3),
}
_CASES = [
    *[("pareto", name, 20) for name, cloud in CLOUDS.items() if not cloud.independent],
    ("hull", "square", 20),
    ("hull", "triangle", 20),
    ("pareto", "triangle", 200),
    ("pareto", "disc", 2_000),
    ("pareto", "mixture", 2_000),
    ("pareto", "Gaussian, −0.5", 200_000),
    ("pareto", "t", 200_000),
    ("hull", "square", 200_000),
]
# The quick simulation draws whole samples, up to so much effort or so many matches.
_EFFORT, _MATCHES = 3_000_000, 10_000


def _cold_law(key: str, cloud: Distribution, n: int, k: int) -> float:
    for cache in hull._shared, staircase._shared, staircase._copula:
        cache.cache_clear()
    return risk_law(key, cloud, n, k).error


def _quick_simulation(key: str, cloud: Distribution, n: int, k: int) -> int:
    rule, matches = RULES[key], 0
    batch = max(40_000 // n, 1)
    for seed in range(_EFFORT // rule.effort(n) // batch):
        sizes, regions = rule.batch(cloud.sample(seed, (batch, n)))
        if len(rows := (sizes == k).nonzero()[0]):
            matches += len(regions[rows].probability(cloud))
        if matches >= _MATCHES:
            break
    return matches


def run() -> Iterator[Comparison]:
    for key, name, n in _CASES:
        case = key, CLOUDS[name], n, (k := RULES[key].fit(CLOUDS[name].sample(3, n)).size)
        jobs = partial(_cold_law, *case), partial(_quick_simulation, *case)
        error, matches = (job() for job in jobs)
        ours, theirs = median_seconds(*jobs, repeats=3 if k <= 40 else 1)
        band = f"±{band_margin(matches):.3f}" if matches >= 10 else "no curve"
        what = f"{RULES[key].label}, {name}, N = {n:,}, K = {k}"
        target = 1 if n == 20 else 4 if k <= 40 else None
        note = f"error {error:.0e}; simulation: {band}"
        yield Comparison(what, ours, theirs, "quick simulation", target, note)
