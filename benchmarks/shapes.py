"""A file of each awkward shape and each size, through the report command and the pages."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator

from benchmarks.clouds import SIZES, cloud
from benchmarks.measure import Comparison, median_seconds, seconds
from explorer.ui.navigation import HOME, title
from tests.browser.driver import Server, Tab, chromium

AWKWARD = ("heavy tails", "all on the front", "circle", "many duplicates")
CLOUD_PAGES = (HOME, "rules", "inspector", "what_if")
# The front and the hull alone: no package at hand has FullCP.
BY_HAND = """
import sys, moocore, pandas, scipy.spatial
points = pandas.read_csv(sys.argv[1]).dropna().to_numpy()
print(moocore.is_nondominated(points, maximise=True).sum(), scipy.spatial.ConvexHull(points).volume)
"""


def report_and_script(path: Path) -> list[float]:
    commands = (["-m", "explorer", "report", path, "--json"], ["-c", BY_HAND, path])
    run_quietly = partial(subprocess.run, check=True, capture_output=True)
    jobs = [partial(run_quietly, [sys.executable, *words]) for words in commands]
    return median_seconds(*jobs, repeats=3)


def view_times(browser: Browser, path: Path) -> dict[str, float]:
    """Seconds to load each page that shows the cloud, and to open each of its other tabs."""
    with Server([sys.executable, "-m", "explorer", path, "--no-browser", "--port"]) as server:
        tab, times = Tab(browser, server.url).open("glossary"), {}
        views = tab.page.locator("[class*=st-key-control-][class*=-view] [type=radio]")
        for page in CLOUD_PAGES:
            # A visitor without a link or a stored scene gets the file.
            tab.page.evaluate("sessionStorage.clear()")
            times[title(page)] = seconds(partial(tab.open, page))
            for view in views.all()[1:]:
                times[view.input_value()] = seconds(partial(_choose, tab, view))
        assert not tab.faults, tab.faults
        tab.context.close()
    return times


def _choose(tab: Tab, view: Locator) -> None:
    """By an event, since the view may be folded away."""
    view.dispatch_event("click")
    tab.settle()


def _by_size(times: list[float]) -> str:
    return ", ".join(f"{size:,}: {s:.1f} s" for size, s in zip(SIZES[:-1], times, strict=False))


def run() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "points.csv")
        for shape in AWKWARD:
            reports, pages = [], []
            for size in SIZES:
                np.savetxt(path, cloud(shape, size), "%.17g", ",", header="x,y", comments="")
                reports.append(report_and_script(path))
                pages.append(view_times(browser, path))
            case = f"{SIZES[-1]:,} points, {shape}"
            ratios = ", ".join(f"{ours / theirs:.2f}×" for ours, theirs in reports[:-1])
            note = f"at the smaller sizes: {ratios}"
            yield Comparison(f"Report command, {case}", *reports[-1], "script", note=note)
            explore = [times[title(HOME)] for times in pages]
            yield Comparison(f"Loading Explore, {case}", explore[-1], note=_by_size(explore))
            slowest = [max(times.values()) for times in pages]
            name = max(pages[-1], key=pages[-1].__getitem__)
            yield Comparison(f"Slowest view ({name}), {case}", slowest[-1], note=_by_size(slowest))
