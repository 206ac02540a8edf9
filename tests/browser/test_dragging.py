"""What follows the hand, before Streamlit has heard of the drag."""

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from explorer.scene.model import Scene
from tests.browser.driver import Server

CORNER = Scene().points[Scene().points.sum(axis=1).argmax()]


def test_a_drag_that_ends_where_it_began_leaves_no_previewed_number(tab):
    tab.open().drag(CORNER, (0.9, 0.9))
    facts, marks = tab.page.locator(".facts"), tab.page.locator(".chart .scatterlayer .js-line")
    before = facts.inner_text(), marks.last.get_attribute("d")
    tab.drag((0.9, 0.9), (1.1, 1.1), release=False)
    expect(facts).to_contain_text("K = 1")
    # Previews are the only text that the page sends. The last one is of the far position.
    tab.page.evaluate(
        """() => { const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { data.charAt || send.call(this, data); }; }"""
    )
    tab.page.mouse.move(*tab.pixel(0.9, 0.9))
    tab.page.mouse.up()
    tab.settle()
    assert (facts.inner_text(), marks.last.get_attribute("d")) == before


def test_what_waits_for_the_release_is_hidden_until_then(tab):
    tab.open("inspector?inspector.view=certificate").drag(CORNER, (1.1, 1.1), release=False)
    for part in ".facts", ".chart":
        expect(tab.page.locator(part)).to_be_hidden()
    expect(tab.page.locator(".lead")).to_contain_text("rays")
    tab.page.mouse.up()
    for part in ".facts", ".chart":
        expect(tab.page.locator(part)).to_be_visible()


def test_a_drag_is_kept_where_a_proxy_drops_its_previews(tab):
    tab.page.route_web_socket("**/preview/*", lambda socket: socket.close())
    tab.open().drag(CORNER, (1.1, 1.1))
    expect(tab.page.locator(".facts")).to_contain_text("K = 1")


def test_previews_follow_a_drag_under_a_base_path(new_tab):
    with Server(base="/course") as server:
        tab = new_tab(server.url).open().drag(CORNER, (1.1, 1.1), release=False)
        expect(tab.page.locator(".facts")).to_contain_text("K = 1")
        tab.page.close()


def test_an_unknown_visit_gets_no_socket(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/preview/{'0' * 32}", proxy=None)
