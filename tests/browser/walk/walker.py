"""An impatient user: bursts of random actions, each followed by a look at the page."""

import random
import re
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from playwright.sync_api import Error

from explorer.io import links
from tests.browser.driver import PATIENCE_MS
from tests.browser.walk.checks import check_view
from tests.browser.walk.expectation import Expectation

LONGEST_GAP_MS = 400
_LOST_WIDGET = "dynamically imported module: [^ ]*/static/js/"
_OFFLINE = re.compile(
    "ERR_CONN|ERR_EMPTY|ERR_SOCKET|WebSocket|disconnected|Client Error|not responding"
    f"|{_LOST_WIDGET}"
)
# Streamlit logs it when a second file is chosen before the first has arrived.
_OVERTAKEN_UPLOAD = "file upload - CanceledError"
_DRAWN = "[data-testid=stMain] :is(h3, .lead, .problem)"
_LOOKS = 4
_MENU = "[data-testid=stTopNavLink], [data-testid=stTopNavSection]"
# What a click is enough for, with how often it is chosen.
_CLICKED = {
    "tab": (".st-key-heading .control label", 3),
    "choice": (".control fieldset label, .control [role=switch], .control .field button", 3),
    "button": (".button", 4),
    "fold": ("summary, [data-testid=stPopoverButton], [data-testid=stButton] button", 2),
    "tool": (".toolbar .tools:not(.saving) button", 3),
}


class Walker:
    def __init__(self, tab, server, seed, roaming=3):
        """`roaming` is how often the menu is chosen, beside the weights of the other actions."""
        self.tab, self.page, self.server = tab, tab.page, server
        self.random, self.expected, self.diary = random.Random(seed), Expectation(), []
        self.edits, self.prompts, self.loads = [], 0, 0
        self.weights = {name: weight for name, (_, weight) in _CLICKED.items()} | {
            "menu": roaming,
            "back": roaming / 3,
            "reload": 0.3,
            "draw": 6,
            "drag": 2,
            "slide": 4,
            "select": 2,
            "type": 2,
            "shortcut": 1,
            "upload": 2,
        }
        self.page.add_init_script(path=Path(__file__).with_name("eyes.js"))
        self.page.expose_function("noteEdit", self._note)
        self.page.on("dialog", self._stay)
        self.page.on("domcontentloaded", self._loaded)

    def walk(self, start, bursts, restart_at=None):
        try:
            self.tab.open(start)
            self._look()
            # However the dice fall, there is some work to lose.
            for action in self.slide, self.draw:
                self.diary.append(action.__name__)
                action()
            for burst in range(bursts):
                self._burst(self.random.randint(3, 9))
                if burst == restart_at:
                    self._restart()
                self._look()
        except (AssertionError, Error) as error:
            error.add_note("\n".join([f"At {self.page.url[:300]}, after:", *self.diary[-40:]]))
            raise

    def _burst(self, length, barred=()):
        weights = {name: weight for name, weight in self.weights.items() if name not in barred}
        # An action that finds nothing to act on takes no turn.
        for name in self.random.choices(list(weights), list(weights.values()), k=5 * length):
            self.diary.append(name)
            acted = self._click(_CLICKED[name][0]) if name in _CLICKED else getattr(self, name)()
            if not acted:
                self.diary.pop()
                continue
            self.page.wait_for_timeout(self.random.uniform(0, LONGEST_GAP_MS))
            if not (length := length - 1):
                return

    def _wait_for_page(self):
        self.page.locator(_DRAWN).first.wait_for()
        self.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        self.page.locator("[data-testid=stFileChipIconSpinner]").first.wait_for(state="detached")
        self._wait_until(lambda: self.page.evaluate("eyes.isRestored()"), "No scene came back.")
        self.tab.settle()

    def _wait_until(self, holds, failure):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not holds():
            assert time.monotonic() < deadline, failure
            self.page.wait_for_timeout(50)

    def _look(self):
        self._wait_for_page()
        # On a busy machine the last painting can come after a quiet moment. A fault stays.
        for _ in range(_LOOKS - 1):
            with suppress(AssertionError):
                return self._check()
            self.tab.settle()
        return self._check()

    def _check(self):
        seen = self.page.evaluate("eyes.look()")
        scene = links.decode(seen["query"], seen["held"])
        check_view(seen, scene)
        self.expected.check(scene)
        if self.page.get_by_role("button", name="Stop", exact=True).count():
            self.expected.lose_track()  # A search is still moving the points.
        self.tab.forgive(_OVERTAKEN_UPLOAD)
        assert not self.tab.faults, self.tab.faults
        self.diary.append(f"-- {self.page.url[:120]} holds {len(scene.points)} points")

    def _restart(self):
        # A page that has not finished loading cannot outlive its server.
        self.page.locator("link[href$='/keeper.js']").wait_for(state="attached")
        self.page.wait_for_load_state("networkidle")
        self.diary.append("the server stops")
        self.server.stop()
        self.expected.forget_history()
        self._burst(2, barred=("reload", "back", "upload"))
        loads = self.loads
        self.server.start()
        self.diary.append("the server starts")
        if any(re.search(_LOST_WIDGET, fault) for fault in self.tab.faults):
            self._wait_until(lambda: self.loads > loads, "The page did not reload.")
        self.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        self._burst(2, barred=("reload", "upload"))
        self._wait_for_page()
        self.tab.forgive(_OFFLINE)
        if self.page.get_by_text("The server missed a change").count():
            self.expected.lose_track()

    def _note(self, edit):
        self.edits.append(edit)
        self.diary.append(f"     {str(edit)[:170]}")
        self.expected.follow(edit)

    def _stay(self, dialog):
        """Warned of unsent work, the user stays. Unwarned, they must lose nothing."""
        self.prompts += 1
        dialog.dismiss()

    def _loaded(self, _):
        self.loads += 1

    def _find(self, selector):
        found = self.page.evaluate("(a) => eyes.find(...a)", [selector, self.random.random()])
        if found:
            self.diary[-1] += f" {found['words']!r}"
        return found

    def _spot(self, box, across=None):
        across = self.random.uniform(0.03, 0.97) if across is None else across
        down = self.random.uniform(0.1, 0.9)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def _click(self, selector):
        if box := self._find(selector):
            clicks = self.random.choice([1, 1, 1, 2]) if selector == ".button" else 1
            self.page.mouse.click(*self._spot(box, 0.5), click_count=clicks)
        return box

    def _stroke(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def menu(self):
        if opened := self._click(_MENU):
            self.page.wait_for_timeout(150)
            self._click("[role=menuitem]")
        return opened

    def back(self):
        """To an entry from before a reload, it loads the page anew."""
        previous = "navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument"
        in_place = self.page.evaluate(previous)
        if in_place:
            self.page.evaluate("history.back()")
        return in_place or (in_place is False and self._leave("history.back()"))

    def reload(self):
        return self._leave("location.reload()")

    def _leave(self, script):
        if self.expected.uploading:
            return False
        before, deadline = (self.loads, self.prompts), time.monotonic() + PATIENCE_MS / 1000
        self.page.evaluate(f"void setTimeout(() => {script})")
        while (self.loads, self.prompts) == before and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        if self.loads > before[0]:
            self.expected.forget_history()
            self.page.locator(_DRAWN).first.wait_for()
        return True

    def draw(self):
        if box := self._find(".board canvas"):
            for _ in range(self.random.randint(1, 3)):
                self.page.mouse.click(*self._spot(box))
        return box

    def drag(self):
        """From the last point drawn, which is likely still there."""
        if box := self._find(".board canvas"):
            start = self._spot(box)
            self.page.mouse.click(*start)
            self._stroke(start, self._spot(box))
        return box

    def slide(self):
        """Over the lower values, as the highest can mean minutes of work."""
        if box := self._find(".control [type=range]"):
            self._stroke(*(self._spot(box, self.random.uniform(0.02, 0.6)) for _ in range(2)))
            for _ in range(self.random.randint(0, 2)):
                self.page.keyboard.press(self.random.choice(["ArrowLeft", "ArrowRight"]))
        return box

    def select(self):
        """By the keyboard, as the open list is no part of the page."""
        if box := self._find(".control select"):
            focus = "([x, y]) => document.elementFromPoint(x, y)?.closest('select')?.focus()"
            self.page.evaluate(focus, self._spot(box, 0.5))
            self.page.keyboard.press(self.random.choice(["ArrowUp", "ArrowDown", "ArrowDown"]))
        return box

    def type(self):
        if box := self._find(".control .field input"):
            self.page.mouse.click(*self._spot(box, 0.3), click_count=3)
            self.page.keyboard.type(self.random.choice(["1", "2", "7", "40", "0.5", "-3", "x"]))
            self.page.keyboard.press(self.random.choice(["Enter", "Tab"]))
        return box

    def shortcut(self):
        if box := self._find(".board canvas"):
            self.page.keyboard.press(self.random.choice(["Control+z", "Control+z", "Control+y"]))
        return box

    def upload(self):
        """A good table, or one that is refused."""
        chooser = self.page.locator("input[type=file]")
        if not chooser.count():
            return False
        count = self.random.choice([0, 12, 40])
        points = np.random.default_rng(self.random.randrange(999)).normal(size=(count, 2)).round(3)
        header = self.random.choice(["a,b", "cost,delay"])
        content = "\n".join([header, *(f"{x},{y}" for x, y in points.tolist())]).encode()
        is_main = self.page.url.split("?")[0].endswith("/data") and chooser.count() == 1
        self.diary[-1] += f" {count} rows"
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
        with suppress(Error):
            chooser.first.set_input_files(file, timeout=1000)
        self.expected.upload(points if count and is_main else None)
        return True
