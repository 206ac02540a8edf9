"""The certified FullCP region from raw points, its convexity verdict, and the whole study."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.clouds import SHAPES, cloud
from benchmarks.measure import Comparison, median_seconds, seconds
from explorer.core.fullcp import Region, fullcp
from explorer.core.fullcp.study import cloud_cases, run_study
from explorer.core.types import Floats

RAYS = 256
POWER = 1.5
# Enough to give each radius to 1e-9 of the cloud's size.
BISECTIONS = 32
NEW_ROWS = 10_000
_BLOCK = 16_384


def certified(points: Floats) -> Region:
    region = fullcp(points, power=POWER)
    assert region.outer.covers(region.inner)
    return region


def distance_powers(at: Floats, points: Floats) -> Floats:
    return ((at[:, :1] - points[:, 0]) ** 2 + (at[:, 1:] - points[:, 1]) ** 2) ** (POWER / 2)


def one_pass(points: Floats, probes: Floats) -> None:
    """The distance powers from each probe to each point, summed in cache-sized blocks."""
    columns = np.asfortranarray(points)
    for probe in probes:
        for start in range(0, len(points), _BLOCK):
            distance_powers(probe[None], columns[start : start + _BLOCK]).sum()


def bisected_radii(points: Floats, center: Floats, k: int) -> Floats:
    """Every comparison's exit on every ray, with all the comparisons of a ray at once."""
    points, radii = np.asfortranarray(points), []
    thresholds = distance_powers(points, points).sum(axis=1)
    for angle in np.linspace(0, 2 * np.pi, RAYS, endpoint=False):
        direction, exits = np.array([np.cos(angle), np.sin(angle)]), np.zeros(len(points))
        for step in 2 * np.ptp(points) / 2.0 ** np.arange(BISECTIONS):
            terms = distance_powers(center + np.outer(exits + step, direction), points)
            exits += step * (terms.sum(axis=1) - terms.diagonal() <= thresholds)
        radii.append(np.sort(exits)[-k])
    return np.array(radii)


def _against_bisection() -> Comparison:
    points = cloud("Gaussian", 200)
    region, radii = certified(points), []
    (ours,) = median_seconds(partial(certified, points), repeats=21)
    theirs = seconds(lambda: radii.extend(bisected_radii(points, region.star_center, region.k)))
    low, high = region.radius_bounds(np.linspace(0, 2 * np.pi, RAYS, endpoint=False))
    assert (low <= radii).all() and (radii <= high).all()
    name = f"bisecting every comparison on {RAYS} rays"
    return Comparison("Certified FullCP region, 200 points", ours, theirs, name, target=1 / 200)


def _against_one_pass(shape: str, size: int) -> Comparison:
    points = cloud(shape, size)
    jobs = partial(certified, points), partial(one_pass, points, points[:RAYS])
    ours, theirs = median_seconds(*jobs, repeats=3 if size < 100_000 else 1)
    tracemalloc.start()
    region = certified(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Comparison(
        f"Certified FullCP region, {size:,} points, {shape}",
        ours,
        theirs,
        f"one pass of {RAYS} × m distance powers",
        target=15,
        note=f"{region.rays} rays, width {region.width:.1e}, peak {peak / 1e6:.0f} MB",
    )


def _membership(shape: str, size: int) -> Comparison:
    points, rows = cloud(shape, size), cloud(shape, NEW_ROWS, seed=1)
    jobs = (lambda: fullcp(points).contains(rows)), partial(one_pass, points, rows)
    what = f"Membership of {NEW_ROWS:,} new rows, {size:,} points, {shape}"
    return Comparison(what, *median_seconds(*jobs, repeats=1), "a pass for each row", 1 / 2)


def _drag_step(earlier: Region) -> None:
    moved = np.vstack([earlier.points[:-1], 1.01 * earlier.points[-1]])
    assert len(earlier.rule.refit(moved, earlier).extent)


def run() -> Iterator[Comparison]:
    yield _against_bisection()
    for size in 20_000, 200_000:
        for shape in SHAPES:
            yield _against_one_pass(shape, size)
    for size in 2_000, 200_000:
        for shape in "Gaussian", "heavy tails", "circle":
            yield _membership(shape, size)
    for size in 20, 200, 2_000, 20_000:
        points = cloud("Gaussian", size)
        drag, verdict = median_seconds(
            partial(_drag_step, certified(points)),
            lambda points=points: fullcp(points).convexity(),
        )
        yield Comparison(f"FullCP region in one drag step, {size:,} points", drag)
        yield Comparison(f"Convexity verdict to 1e-5, {size:,} points", verdict)
    cloud_cases.cache_clear()
    elapsed, widths = seconds(run_study), run_study().widths
    note = f"median width {np.median(widths):.1e}, largest {widths.max():.1e}"
    yield Comparison("The full FullCP study, 1,440 cases", elapsed, 30, "30 s allowed", 1, note)
