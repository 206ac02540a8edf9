import os

import pytest

from tests.browser.driver import CHROMIUM, Server, Tab, chromium


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        if os.environ.get("CI"):
            pytest.fail("CI needs chromium on PATH.")
        pytest.skip("chromium is not on PATH")
    with chromium() as instance:
        yield instance


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def new_tab(browser, server):
    """Opens visitors who share nothing, and fails on a console error or an outside request."""
    tabs = []

    def open_tab(url=server.url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield open_tab
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.context.close()
    assert not faults


@pytest.fixture
def tab(new_tab):
    return new_tab()
