"""Every page's controls beside an empty rerun, and a cold start beside a one-chart app."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Locator

from benchmarks.measure import Comparison, median_seconds
from explorer.scene.fields import Choice
from explorer.scene.settings import FIELDS
from explorer.ui.navigation import HOME, PAGES
from tests.browser.driver import ROOT, Server, Tab, chromium

EMPTY_APP = 'import streamlit as st\nst.html("<p class=lead>.")\nst.slider("Nothing", 0, 100)'
ONE_CHART_APP = (
    "import plotly.graph_objects as go, streamlit as st\n"
    "st.plotly_chart(go.Figure(go.Scatter(x=[1, 2, 3], y=[3, 1, 2])))"
)
VIEW_SETTINGS = {"algorithm_design": "design.view", "vc_entropy": "vc.view"}

# From the request leaving the browser to the end of the run and of the last painting.
STOPWATCH = """
const stamp = () => requestAnimationFrame(() => setTimeout(() => {
  if (window.watch?.sent) watch.done = performance.now();
}));
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  this.addEventListener("message", stamp);
  if (window.watch && data.byteLength > 20) watch.sent ??= performance.now();
  return send.call(this, data);
};
addEventListener("transitionstart", (event) => {
  if (window.watch?.sent && event.target.matches("[data-testid=stHeader]")) watch.bar = true;
});
new MutationObserver(() => {
  if (!window.watch?.sent) return;
  watch.done = performance.now();
  watch.long ||= Boolean(document.querySelector("[data-testid=stProgress]"));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-painted"] });
"""


@contextmanager
def app_folder(script: str) -> Iterator[Path]:
    """Another app under the same Streamlit settings."""
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(ROOT / ".streamlit", Path(name) / ".streamlit")
        (Path(name) / "app.py").write_text(script)
        yield Path(name)


def timed_tab(browser: Browser, server: Server) -> Tab:
    tab = Tab(browser, server.url)
    tab.context.add_init_script(STOPWATCH)
    tab.context.set_default_timeout(90_000)
    return tab


class Response(NamedTuple):
    """`bar`: the moving bar showed. `long`: so did the share of a long computation that is done."""

    seconds: float
    bar: bool
    long: bool


def response(tab: Tab, control: Locator) -> Response:
    """The answer to one change of a control."""
    tab.page.evaluate("window.watch = {}")
    if control.get_attribute("type") == "range":
        at_top = control.get_attribute("max") == control.input_value()
        control.press("ArrowLeft" if at_top else "ArrowRight")
    elif control.evaluate("node => node.tagName") == "SELECT":
        control.select_option(index=control.evaluate("node => node.selectedIndex ? 0 : 1"))
    else:
        control.dispatch_event("click")
    tab.page.wait_for_function("watch.done > watch.sent")
    watch = tab.settle().page.evaluate("watch")
    return Response((watch["done"] - watch["sent"]) / 1000, "bar" in watch, bool(watch.get("long")))


def addresses() -> Iterator[str]:
    for name in (name for group in PAGES.values() for name in group if name != "glossary"):
        path, key = "" if name == HOME else name, VIEW_SETTINGS.get(name, f"{name}.view")
        views = FIELDS.get(key)
        if isinstance(views, Choice):
            yield from (f"{path}?{key}={view}" for view in views.options)
        elif name != "lessons":
            yield path


def control_responses(tab: Tab, address: str) -> Iterator[tuple[Response, str]]:
    """Each unfolded slider, list, switch and row of choices, changed once from the defaults."""
    kinds = "[type=range], select, [type=checkbox], [type=radio]:not(:checked)"
    boxes = tab.page.locator("[class*=st-key-control-]:not([class*=-view]):visible")
    boxes = boxes.filter(has=tab.page.locator(kinds))
    tab.open(address)
    for place in range(boxes.count()):
        tab.open(address)
        name = boxes.nth(place).get_attribute("class").split("st-key-control-")[1].split()[0]
        yield response(tab, boxes.nth(place).locator(kinds).first), name


def first_picture(browser: Browser, folder: Path, mark: str) -> None:
    with Server(folder=folder) as server:
        tab = Tab(browser, server.url)
        tab.page.goto(server.url)
        tab.page.locator(mark).first.wait_for(state="attached")
        tab.context.close()


def python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def run() -> Iterator[Comparison]:
    imports = partial(python, "import explorer"), partial(python, "import scipy.stats")
    yield Comparison("`import explorer`", *median_seconds(*imports), "`import scipy.stats`")
    with chromium() as browser:
        with app_folder(ONE_CHART_APP) as folder:
            ours = partial(first_picture, browser, ROOT, ".board[data-view]")
            theirs = partial(first_picture, browser, folder, ".scatterlayer .point")
            times = median_seconds(ours, theirs)
            yield Comparison("First picture on a cold start", *times, "one-chart app", 1.5)
        with app_folder(EMPTY_APP) as folder, Server(folder=folder) as server:
            tab = timed_tab(browser, server).open()
            slider = tab.page.locator("[type=range]")
            empty = statistics.median(response(tab, slider).seconds for _ in range(15))
        with Server() as server:
            tab = timed_tab(browser, server)
            yield from _controls(tab, empty)


def _controls(tab: Tab, empty: float) -> Iterator[Comparison]:
    by_page: dict[str, list[tuple[Response, str]]] = {}
    for address in addresses():
        page = address.partition("?")[0] or HOME
        by_page.setdefault(page, []).extend(control_responses(tab, address))
    for page, results in by_page.items():
        plain = sorted((answer.seconds, name) for answer, name in results if not answer.long)
        if plain:
            typical, (worst, name) = statistics.median(s for s, _ in plain), plain[-1]
            shown = sum(answer.bar for answer, _ in results)
            note = f"median {1000 * typical:.0f} ms; progress shown for {shown} of {len(results)}"
            what = f"Slowest control on {page}: {name}"
            yield Comparison(what, worst, empty, "empty rerun", None, note)
