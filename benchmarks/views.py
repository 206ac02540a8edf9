"""What Explore's tail rests on in 96 views, at seed 3: each row is a region at four sizes."""

import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.measure import Comparison
from explorer.core.trials.law import Simulation
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene
from explorer.scene.summary import Overlay, Summary
from explorer.scene.tails import compare_tails, simulation_request

_CLOUDS: list[tuple[str, dict[str, float]]] = [
    ("square", {}),
    ("triangle", {}),
    ("disc", {}),
    ("gaussian", {}),
    ("gaussian", {"correlation": -0.5}),
    ("mixture", {}),
    ("student", {}),
    ("errors", {"shared": 0.3}),
]
_REGIONS = ("pareto", "hull", "fullcp")
_SIZES = (20, 200, 2_000, 20_000)


def _first_curve(overlay: Overlay) -> tuple[str, float]:
    """The basis and the error of the first curve that the page shows, before it tightens."""
    if law := overlay.case.law:
        return law.basis, law.error
    if (request := simulation_request(overlay)) is None:
        return "none", 1.0
    simulation, k = Simulation(*request), overlay.case.k
    while simulation.law(k) is None and simulation.progress(k) < 1:
        simulation.advance()
    tail = compare_tails(overlay, simulation).simulated
    return (tail.law.basis, tail.law.error) if tail and tail.law else ("none", 1.0)


def run() -> Iterator[Comparison]:
    bases, total = Counter[str](), 0.0
    for name, parameters in _CLOUDS:
        summaries = [Summary(Scene(Recipe(name, n, 3, parameters).cloud())) for n in _SIZES]
        for key in _REGIONS:
            overlays = [summary.overlay(key) for summary in summaries]
            start = time.process_time()
            found = list(map(_first_curve, overlays))
            spent = time.process_time() - start
            bases.update(basis for basis, _ in found)
            total += spent
            cells = [
                f"N = {n:,}, {each.rule.symbol} = {each.size:,}: {basis} ± {error:.0e}"
                for n, each, (basis, error) in zip(_SIZES, overlays, found, strict=True)
            ]
            cloud = " ".join([name, *map(str, parameters.values())])
            yield Comparison(f"{overlays[0].label}, {cloud}", spent, note="; ".join(cells))
    tally = ", ".join(f"{bases[kind]} {kind}" for kind in ("exact", "approximate", "simulated"))
    yield Comparison("All 96 views", total, note=f"{tally}, {bases['none']} without a curve")
