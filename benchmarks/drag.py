"""From a move of the pointer to the painted answer, with every overlay and with none."""

import statistics
from collections.abc import Iterator

from benchmarks.measure import Comparison
from explorer.scene.cloud import Recipe
from tests.browser.driver import Server, Tab, chromium

TARGETS = {20: 1.5, 200: 1.5, 2_000: 1.5, 20_000: 3.0}
ROUNDS = 3

# `move` carries the held point round a small circle; `painted` waits for a redraw and its frame.
HELPERS = """
const board = document.querySelector(".board");
const chart = document.querySelector(".chart");
const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
let turn = 0;
const move = () => dispatchEvent(new PointerEvent("pointermove", {
  pointerId: 1,
  clientX: x + 12 + 12 * Math.cos(turn += 0.3), clientY: y - 12 + 12 * Math.sin(turn),
}));
const painted = (node, name) => new Promise((done, fail) => {
  setTimeout(fail, 20000, `Nothing was ${name}.`);
  const before = node.dataset[name];
  const watcher = new MutationObserver(() => {
    if (node.dataset[name] !== before) { watcher.disconnect(); setTimeout(done); }
  });
  watcher.observe(node, { attributes: true });
});
"""
LATENCIES = """
const times = [];
for (let i = 0; i < 30; i++) {
  const answers = [painted(board, "painted"), chart && painted(chart, "painted")];
  const start = performance.now();
  move();
  await Promise.all(answers);
  times.push((performance.now() - start) / 1000);
  await new Promise((done) => setTimeout(done, 60 + ((7 * i) % 17)));
}
return times;
"""
RATES = """
const [start, seen] = [performance.now(), new Set()];
let frames = 0;
for (; performance.now() - start < 3000; frames++) {
  move();
  await frame();
  seen.add(board.dataset.painted);
}
return [(seen.size - 1) / 3, frames / 3];
"""
RELEASE = """
const answer = painted(board, "painted"), start = performance.now();
dispatchEvent(new PointerEvent("pointerup", { pointerId: 1 }));
await answer;
return (performance.now() - start) / 1000;
"""


def dragging(tab: Tab, size: int, settings: str, *scripts: str) -> list:
    """Hold the staircase's outermost corner, which changes every overlay and the true risk."""
    points = Recipe("gaussian", size).cloud().points
    tab.open(f"?generator=gaussian&size={size}{settings}")
    x, y = tab.pixel(*points[points.sum(axis=1).argmax()])
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 6, y - 6)
    tab.settle()
    results = [tab.page.evaluate(f"async ([x, y]) => {{{HELPERS}{s}}}", [x, y]) for s in scripts]
    tab.page.mouse.up()
    return results


def run() -> Iterator[Comparison]:
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url)
        for size, target in TARGETS.items():
            full, bare = [], []
            for _ in range(ROUNDS):
                bare += dragging(tab, size, "&overlays=", LATENCIES)[0]
                full += dragging(tab, size, "", LATENCIES)[0]
            updates, _ = dragging(tab, size, "", RATES)[0]
            ours, baseline = statistics.median(full), statistics.median(bare)
            note = f"{updates:.0f} updates a second"
            yield Comparison(f"Drag, {size:,} points", ours, baseline, "bare board", target, note)
        (_, frames), settled = dragging(tab, 200_000, "", RATES, RELEASE)
        note = f"the point follows at {frames:.0f} frames a second"
        yield Comparison("Overlays after a release, 200,000 points", settled, note=note)
