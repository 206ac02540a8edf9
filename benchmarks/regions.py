"""Calibrated regions at 500 rows: median areas at 10% mean risk, and time beside crepes.

It needs the `benchmark` extra.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import explorer
from benchmarks.drag import RATES, holding
from benchmarks.measure import Comparison, median_seconds
from explorer.core.calibrated.compare import contenders
from explorer.core.calibrated.target import Target
from explorer.core.rules.calibrated import Calibrated
from explorer.core.types import Floats
from explorer.scene.cloud import Recipe
from tests.browser.driver import Server, Tab, chromium
from tests.calibrated.clouds import KINDS

ROWS, SAMPLES = 500, 30
# Other seeds than those that the tests and the tuning used.
FIRST_SEED = 1_000


def bonferroni(residuals: Floats) -> Floats:
    """[low, high] on each axis from crepes, at 5% each. It calibrates on every row.

    Its predictive system gives asymmetric intervals, and the smaller of its two kinds is taken.
    """
    from crepes import ConformalPredictiveSystem, ConformalRegressor

    found = [
        np.vstack(
            [kind().fit(axis).predict_int(np.zeros(1), confidence=0.95) for axis in residuals.T]
        ).T
        for kind in (ConformalRegressor, ConformalPredictiveSystem)
    ]
    return min(found, key=lambda box: np.ptp(box, axis=0).prod())


def real_residuals() -> Iterator[tuple[str, Floats]]:
    """Of ridge regressions, on the rows that they were not trained on."""
    import plotly.data
    from sklearn import datasets
    from sklearn.linear_model import RidgeCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    world = plotly.data.gapminder()
    known = np.column_stack(
        [world.year, np.log(world["pop"]), world.continent.str.get_dummies().to_numpy()]
    )
    cells, patients = datasets.load_breast_cancer().data, datasets.load_diabetes(scaled=False).data
    tables = {
        "Gapminder: income, life expectancy": (known, world[["gdpPercap", "lifeExp"]].to_numpy()),
        "Breast cancer: worst radius, worst area": (cells[:, :10], cells[:, [20, 23]]),
        "Diabetes: cholesterol, LDL": (patients[:, :4], patients[:, 4:6]),
    }
    for name, (features, outputs) in tables.items():
        rows = explorer.random_stream(0).permutation(len(outputs))
        train, rest = np.split(rows, [len(rows) // 4])
        model = make_pipeline(StandardScaler(), RidgeCV()).fit(features[train], outputs[train])
        yield name, outputs[rest] - model.predict(features[rest])


def compared(name: str, draw: Callable[[int], tuple[Floats, Floats]]) -> Comparison:
    ratios, misses = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + SAMPLES):
        points, fresh = draw(seed)
        auto = explorer.calibrate(points, confidence=None, seed=seed)
        fits = contenders(points, Calibrated(split_seed=seed), Target(0.1, None))
        box, ellipse, _, votes = (fit.area_in(fit.frame).value for fit in fits.values())
        votes = min(votes, explorer.fullcp(points).area)
        low, high = bonferroni(points)
        rivals = min(box, ellipse, votes), ellipse, np.prod(high - low)
        ratios.append(auto.area / np.array(rivals))
        within = ((low <= fresh) & (fresh <= high)).all(axis=1)
        misses.append([1 - auto.contains(fresh).mean(), 1 - within.mean()])
    best, ellipse, theirs = np.median(ratios, axis=0)
    note = (
        f"area {best:.2f}× the best of box, ellipse and FullCP, {ellipse:.2f}× the ellipse, "
        f"{theirs:.2f}× crepes; missed {np.mean(misses, axis=0)[0]:.1%} "
        f"against {np.mean(misses, axis=0)[1]:.1%}"
    )
    return timed(f"{name}, {len(points):,} rows", points, note)


def timed(what: str, points: Floats, note: str = "") -> Comparison:
    jobs = partial(explorer.calibrate, points), partial(bonferroni, points)
    return Comparison(what, *median_seconds(*jobs, repeats=3), "crepes' box", note=note)


def generated(kind: str, seed: int) -> tuple[Floats, Floats]:
    points = KINDS[kind](seed, ROWS + 5_000)
    return points[:ROWS], points[ROWS:]


def resampled(residuals: Floats, seed: int) -> tuple[Floats, Floats]:
    rows, count = explorer.random_stream(seed).permutation(residuals), 3 * len(residuals) // 4
    return rows[: min(ROWS, count)], rows[min(ROWS, count) :]


def dragged() -> Iterator[Comparison]:
    """The worst case: the point in the hand is one that shapes the region."""
    points = Recipe("mixture", 2_000).cloud().points
    held = points.sum(axis=1).argmax()
    seed = next(s for s in range(99) if held in explorer.calibrate(points, seed=s).shaping)
    shown = "overlays=pareto,hull,fullcp,calibrated&tail_of=calibrated"
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url)
        with holding(tab, 2_000, "mixture", f"&{shown}&split_seed={seed}") as middle:
            rate = tab.page.evaluate(RATES, middle)[0]
    note = f"{rate:.0f} updates a second; target: 30"
    yield Comparison("Drag, 2,000 points in two clusters, four overlays", 1 / rate, note=note)


def run() -> Iterator[Comparison]:
    for kind in "elliptical", "curved", "clustered", "heavy tails":
        yield compared(kind.capitalize(), partial(generated, kind))
    for name, residuals in real_residuals():
        yield compared(name, partial(resampled, residuals))
    for kind in "elliptical", "curved", "heavy tails":
        yield timed(f"{kind.capitalize()}, 200,000 rows", KINDS[kind](0, 200_000), "target: 2 s")
    yield from dragged()
