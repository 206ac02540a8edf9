"""Updates a second under a held slider, which moves one stop in every frame."""

from collections.abc import Iterator

from benchmarks.measure import Comparison
from tests.browser.driver import Server, Tab, chromium

TARGETS = {200: 30, 20_000: 10}
SECONDS = 0.8
# The address of each page, and its sliders with the words of the two stops that they sweep between.
EPSILON, SHAPE = ("epsilon", "0.05", "0.4"), ("cloud.correlation", "-0.5", "0.5")
PAGES = {
    "Explore": ("?", [EPSILON, ("power", "1.1", "3"), ("confidence", "50%", "99.99%"), SHAPE]),
    "What if": ("what_if?", [EPSILON]),
    "What if, new rows": ("what_if?what_if.view=test&", [EPSILON]),
    "Inspector": ("inspector?", [("inspector.power", "1.1", "3")]),
}
SIZES = {200: ("size", "30", "200"), 20_000: ("size", "2,000", "20,000")}
RISK_LAWS = [("risk_laws.k", "2", "12"), ("risk_laws.n", "30", "200")]

# An update is a frame in which a picture was painted anew.
SWEEP = """async (slider, [from, to, seconds]) => {
  const stops = slider.parentNode.parentNode.control.data.options.map(([, words]) => words);
  const [low, high] = [stops.indexOf(from), stops.indexOf(to)];
  const picture = document.querySelector(".board, .chart");
  let [updates, faded, answered, last] = [0, 0, null, null];
  const show = picture.show;
  picture.show = (data) => show((answered = data));
  slider.dispatchEvent(new PointerEvent("pointerdown"));
  const start = performance.now();
  for (let step = 0; performance.now() - start < 1000 * seconds; step++) {
    slider.value = low + Math.abs((step % (2 * (high - low))) - (high - low));
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    if (answered === last) continue;
    [updates, last] = [updates + 1, answered];
    faded += Boolean(document.querySelector(".outdated"));
  }
  picture.show = show;
  dispatchEvent(new PointerEvent("pointerup"));
  return [updates, faded, (performance.now() - start) / 1000];
}"""


def swept(tab: Tab, where: str, slider: tuple[str, str, str], target: int) -> Comparison:
    name, *ends = slider
    updates, faded, seconds = tab.control(name).evaluate(SWEEP, [*ends, SECONDS])
    tab.page.keyboard.press("Control+Z")
    tab.settle()
    note = f"{updates / seconds:.0f} updates a second"
    note += "; the slow parts wait for a pause" if 2 * faded > updates else ""
    between = seconds / max(updates, 1)
    return Comparison(f"{where}: {name}", between, 1 / target, f"{target} a second", 1, note)


def run() -> Iterator[Comparison]:
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url)
        for size, target in TARGETS.items():
            for page, (address, sliders) in PAGES.items():
                tab.open(
                    f"{address}generator=gaussian&size={size}&overlays=pareto,hull,fullcp,fullcp_hull"
                )
                for slider in *sliders, *([SIZES[size]] if page == "Explore" else []):
                    yield swept(tab, f"{page}, {size:,} points", slider, target)
        tab.open("risk_laws?risk_laws.n=200")
        for slider in RISK_LAWS:
            yield swept(tab, "Risk laws, 200 points", slider, TARGETS[200])
