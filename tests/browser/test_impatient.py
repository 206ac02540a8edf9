"""Seeded random walks through the real app by a user who never waits.

After each burst, the controls show the scene, the board shows Python's points, those are the points
that the actions imply, and nothing has logged an error. A seed fixes the choices but not their
timing, so a failure prints the actions that led to it. WALK_SEED starts other long walks.
"""

import os

import pytest

from explorer.ui import navigation
from tests.browser.driver import Server
from tests.browser.walk.relay import relay
from tests.browser.walk.walker import Walker

SEED = os.environ.get("WALK_SEED", "0")
PAGES = [name for group in navigation.PAGES.values() for name in group]


@pytest.fixture
def walk(new_tab, capfd):
    def run(start, seed, latency, bursts, restart_at=None, roaming=3):
        with Server() as server, relay(server.port, latency) as url:
            tab = new_tab(url)
            walker = Walker(tab, server, seed, roaming)
            walker.walk(start, bursts, restart_at)
            tab.page.close()
        assert "Traceback" not in (log := capfd.readouterr().err), log
        return walker

    return run


@pytest.mark.parametrize(("latency", "restart_at"), [(0, 1), (0.3, None)])
def test_a_short_walk(walk, latency, restart_at):
    walker = walk("", f"short {latency}", latency, 3, restart_at)
    assert {"add", "set"} <= {edit["op"] for edit in walker.edits}


@pytest.mark.slow
@pytest.mark.parametrize("latency", [0, 0.3])
@pytest.mark.parametrize("page", PAGES)
def test_a_long_walk_from_each_page(walk, page, latency):
    start = "" if page == navigation.HOME else page
    walk(start, f"{SEED} {page} {latency}", latency, 12, restart_at=6, roaming=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("latency", [0, 0.3])
@pytest.mark.parametrize("size", [20, 5000])
def test_a_long_walk_through_the_menu(walk, size, latency):
    walk(f"?v=2&size={size}", f"{SEED} {size} {latency}", latency, 30, restart_at=15)
