"""From a move of the mouse to the painted answer, with four regions, their table and a tail."""

import math
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.measure import Comparison
from explorer.core.clouds import GENERATORS
from explorer.scene.cloud import Recipe
from tests.browser.driver import Server, Tab, chromium

SIZES = (20, 200, 2_000, 20_000)
SHAPES = ("student", "square", "mixture")
MOVES = 30

# From the time stamp of the next such event to the end of the frame that repaints every picture.
STOPWATCH = """(type) => {
  const painted = (node) => new Promise((done, fail) => {
    setTimeout(fail, 20000, "Nothing was painted.");
    const watcher = new MutationObserver(() => { watcher.disconnect(); setTimeout(done); });
    watcher.observe(node, { attributeFilter: ["data-painted"] });
  });
  const event = new Promise((done) => addEventListener(type, done, { once: true }));
  const pictures = [...document.querySelectorAll(".board, .chart")].map(painted);
  window.lap = Promise.all([event, ...pictures]).then(([e]) => performance.now() - e.timeStamp);
}"""
# Moves the point in every frame for three seconds, which is faster than the driver can.
RATES = """async ([x, y]) => {
  const board = document.querySelector(".board");
  const [start, before] = [performance.now(), Number(board.dataset.painted)];
  let frames = 0;
  for (; performance.now() - start < 3000; frames++) {
    const [clientX, clientY] = [x + 12 * Math.cos(0.3 * frames), y + 12 * Math.sin(0.3 * frames)];
    dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
  return [(board.dataset.painted - before) / 3, frames / 3];
}"""


@contextmanager
def holding(tab: Tab, size: int, generator: str, settings: str = "") -> Iterator[list[float]]:
    """Hold the staircase's outermost corner, which changes every overlay and the true risk.

    Yields the middle of the circle to carry it round.
    """
    points = Recipe(generator, size).cloud().points
    tab.open(f"?generator={generator}&size={size}{settings}")
    x, y = tab.pixel(*points[points.sum(axis=1).argmax()])
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 6, y - 6)
    tab.settle()
    yield [x + 12, y - 12]
    tab.page.mouse.up()


def latencies(tab: Tab, size: int, generator: str) -> list[float]:
    times = []
    with holding(tab, size, generator) as (x, y):
        for move in range(MOVES):
            tab.page.evaluate(STOPWATCH, "pointermove")
            # Spreads the moves over the frame.
            time.sleep(0.03 + 7 * move % 17 / 1000)
            tab.page.mouse.move(x + 12 * math.cos(0.3 * move), y + 12 * math.sin(0.3 * move))
            times.append(tab.page.evaluate("lap") / 1000)
    return times


def timed(tab: Tab, size: int, generator: str) -> Comparison:
    latency = statistics.median(latencies(tab, size, generator))
    with holding(tab, size, generator) as middle:
        note = f"{tab.page.evaluate(RATES, middle)[0]:.0f} updates a second"
    what = f"Drag, {size:,} points, {GENERATORS[generator].label}"
    return Comparison(what, latency, note=note)


def run() -> Iterator[Comparison]:
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url)
        for size in SIZES:
            for generator in "gaussian", *(SHAPES if size >= 2_000 else ()):
                yield timed(tab, size, generator)
        with holding(tab, 200_000, "gaussian") as middle:
            _, frames = tab.page.evaluate(RATES, middle)
            tab.page.evaluate(STOPWATCH, "pointerup")
        note = f"the point follows at {frames:.0f} frames a second"
        settled = tab.page.evaluate("lap") / 1000
        yield Comparison("Overlays after a release, 200,000 points", settled, note=note)
