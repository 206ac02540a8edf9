"""The system's Firefox, driven over WebDriver BiDi. Playwright asks for commands that it lacks."""

import itertools
import json
import socket
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.programs import program

PATIENCE = 60


class Firefox:
    """One tab. `faults` collects the errors in its console."""

    def __init__(self, link):
        self.link, self.numbers, self.faults = link, itertools.count(1), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1440, "height": 900}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        number = next(self.numbers)
        self.link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.link.recv(PATIENCE))).get("id") != number:
            if message["params"].get("level") == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def until(self, expression):
        """The value of a JavaScript expression, once it is true. `$` finds an element."""
        code = f"(($) => JSON.stringify({expression}))((name) => document.querySelector(name))"
        call = {"expression": code, "target": {"context": self.tab}, "awaitPromise": False}
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            answer = self.send("script.evaluate", **call).get("result", {})
            if value := json.loads(answer.get("value", "null")):
                return value
            time.sleep(0.05)
        raise TimeoutError(expression)

    def mouse(self, *steps):
        """Each step is "Down", "Up" or a position."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 100}
            for step in steps
        ]
        pointer = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[pointer])


def _stay_local(profile, closed_port):
    """Its own services get no DNS, and a proxy that refuses them. Loopback goes direct."""
    settings = {"dns.disabled": True, "trr.mode": 5, "proxy.type": 1}
    settings |= {"proxy.failover_direct": False, "proxy.allow_bypass": False}
    settings |= {"captive-portal-service.enabled": False, "connectivity-service.enabled": False}
    for scheme in "http", "ssl":
        settings |= {f"proxy.{scheme}": "127.0.0.1", f"proxy.{scheme}_port": closed_port}
    lines = (f'user_pref("network.{name}", {json.dumps(settings[name])});' for name in settings)
    (profile / "user.js").write_text("\n".join(lines))


@contextmanager
def firefox(profile):
    command = [program("firefox-esr"), "--headless", "--no-remote", "--profile", profile]
    log = profile / "log.txt"
    with socket.socket() as closed, log.open("w") as output:
        closed.bind(("127.0.0.1", 0))
        _stay_local(profile, closed.getsockname()[1])
        process = subprocess.Popen([*command, "--remote-debugging-port=0"], stderr=output)
        try:
            deadline = time.monotonic() + PATIENCE
            while "ws://" not in (said := log.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.05)
            address = next(word for word in said.split() if word.startswith("ws://"))
            with connect(f"{address}/session", proxy=None, max_size=None) as link:
                yield Firefox(link)
        finally:
            process.terminate()
            process.wait()
