"""A real server and a real Chromium, for the browser tests, the benchmarks and the docs' images."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from explorer.io import links
from explorer.ui.navigation import PAGES

ROOT = Path(__file__).resolve().parents[2]
# The shell builds no window for each visitor, which saves a third of the tests' work.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
# With hinting, the shell spaces letters unlike a desktop browser.
LAUNCH = {"executable_path": CHROMIUM, "args": ["--disable-gpu", "--font-render-hinting=none"]}
WIDTH, HEIGHT = 1440, 900
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`streamlit run app.py`, or another command that takes the port last."""

    def __init__(self, command=None, folder=ROOT, base=""):
        streamlit = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
        # Streamlit passes over a configuration file that it cannot parse.
        streamlit += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
        streamlit += [f"--server.baseUrlPath={base}", "--server.port"]
        self.command, self.folder = command or streamlit, folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, str(self.port)],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):
            try:
                with direct.open(f"{self.url}/_stcore/health", timeout=5):
                    return self
            except OSError:
                assert self.process.poll() is None, "The server stopped."
                time.sleep(0.02)
        raise TimeoutError("The server did not start.")

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**LAUNCH)
        yield browser
        browser.close()


class Tab:
    """One visitor, in a `profile` if given. `faults` has console errors and outside requests."""

    def __init__(self, browser, url, width=WIDTH, height=HEIGHT, profile=None, **options):
        self.url, self.profile, self.faults = url, profile, []
        viewport = {"width": width, "height": height}
        self.context = profile or browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("console", self._console)
        self.page.on("request", self._request)
        self.board = self.page.get_by_test_id("board")
        self.main = self.page.get_by_test_id("stMain")

    def close(self):
        """A profile outlives its visitors."""
        (self.page if self.profile else self.context).close()

    def _console(self, message):
        # On a deep link, Streamlit looks for its server under the page's path before the root.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            self.faults.append(f"request to {request.url}")

    def forgive(self, pattern):
        self.faults[:] = [fault for fault in self.faults if not re.search(pattern, fault)]

    def open(self, path=""):
        self.page.goto(path if path.startswith("http") else f"{self.url}/{path}")
        self.page.locator(".lead, .problem, [data-testid=stException]").first.wait_for()
        return self.settle()

    def settle(self):
        """Wait until Python has been idle for a moment and every picture is painted."""
        self.page.wait_for_function(
            """(start) => {
              const busy = document.querySelector(`[data-test-script-state=running],
                [data-test-script-state=rerunRequested], [data-testid=stSkeleton],
                :is(.board, .button)[aria-busy=true], html[data-unsent],
                :is([class*=st-key-control-], [class*=st-key-button-]):not(:has(.control, .button)),
                [class*=st-key-chart-]:not(:has([data-painted])),
                [class*=st-key-board-]:not(:has([data-view]))`);
              if (busy || window.calm?.start !== start) window.calm = { start, since: Date.now() };
              return Date.now() - window.calm.since > 300;
            }""",
            arg=time.time(),
            polling=25,
        )
        crashes = self.page.get_by_test_id("stException").all_inner_texts()
        assert not crashes, crashes
        return self

    def go(self, title):
        return self.pick(title).settle()

    def pick(self, title):
        """Switch page through the navigation bar, without waiting."""
        group = next(label for label, pages in PAGES.items() if title in pages.values())
        header = self.page.get_by_test_id("stHeader")
        if group:
            header.get_by_text(group, exact=True).first.click()
        self.page.get_by_role("menuitem" if group else "link", name=title).first.click()
        return self

    def share(self):
        """Open the Save and share menu, and return it."""
        self.click("Save and share")
        return self.page.locator(".st-key-sharing")

    def click(self, name):
        folded = self.page.locator(".control .folded").get_by_text(name, exact=True)
        if folded.count() and not folded.is_visible():
            self.main.get_by_role("button", name="More…").click()
        button = self.page.get_by_role("button", name=name, exact=True)
        for role in "radio", "checkbox", "switch":
            button = button.or_(self.page.get_by_role(role, name=name, exact=True))
        button.last.click()
        return self.settle()

    def control(self, name):
        """The input of a setting's control, or the first of its row."""
        return self.page.locator(f'.control[data-name="{name}"] :is(input, select, textarea)').first

    def set(self, name, words):
        """Give a control the value that reads as these words, without waiting."""
        control = self.control(name)
        if control.evaluate("node => node.tagName") == "SELECT":
            control.select_option(label=words)
        elif control.get_attribute("type") == "range":
            stops = control.evaluate("node => node.parentNode.parentNode.control.data.options")
            control.fill(str([text for _, text in stops].index(words)))
        else:
            control.fill(words)
            control.blur()
        return self

    def readings(self):
        """What each control shows, by name: words, a list of words, or whether a switch is on."""
        return self.page.evaluate(
            """() => Object.fromEntries([...document.querySelectorAll(".control")].map((root) => {
              const node = root.querySelector("input, select, textarea");
              const on = [...root.querySelectorAll("label:has(:checked)")].map((l) => l.innerText);
              const byType = { range: node.ariaValueText, radio: on[0], checkbox: on };
              const words = byType[node.type] ?? node.selectedOptions?.[0].text ?? node.value;
              return [root.dataset.name, node.role === "switch" ? node.checked : words];
            }))"""
        )

    def view(self):
        """The board's ranges: [[x low, x high], [y low, y high]]."""
        return json.loads(self.board.get_attribute("data-view"))

    def pixel(self, x, y):
        box = self.board.locator("canvas").bounding_box()
        (left, right), (bottom, top) = self.view()
        return (
            box["x"] + box["width"] * (x - left) / (right - left),
            box["y"] + box["height"] * (top - y) / (top - bottom),
        )

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=6)
        if release:
            self.page.mouse.up()
        return self.settle()

    def expect_points(self, count):
        expect(self.board).to_have_attribute("data-points", str(count))
        return self.settle()

    def scene(self):
        """The scene in the address bar."""
        return links.decode(urlsplit(self.page.evaluate("location.href")).query)

    def traces(self, name=None):
        """The names of the layers of a chart, or of the board."""
        root = self.board if name is None else self.page.locator(f'.chart[data-name="{name}"]')
        return root.locator(".plot").evaluate("plot => plot.data.map(trace => trace.name)")
