import os

import pytest

from tests.browser.driver import CHROMIUM, HEIGHT, LAUNCH, WIDTH, Server, Tab, chromium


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
    """Opens visitors, and fails on a console error or an outside request."""
    tabs = []

    def open_tab(url=server.url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield open_tab
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.close()
    assert not faults


@pytest.fixture(scope="session")
def profile(browser, tmp_path_factory):
    """It keeps compiled scripts on disk, which saves a third of each load."""
    context = browser.browser_type.launch_persistent_context(
        tmp_path_factory.mktemp("profile"), viewport={"width": WIDTH, "height": HEIGHT}, **LAUNCH
    )
    # Streamlit remembers the sidebar and the theme there.
    context.add_init_script("if (location.protocol === 'http:') localStorage.clear()")
    yield context
    context.close()


@pytest.fixture
def tab(new_tab, profile):
    """A visitor who has been here before. For a first visit, use `new_tab`."""
    return new_tab(profile=profile)
