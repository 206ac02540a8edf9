"""A file arrives whatever the visitor does next, and a lost file breaks nothing."""

from playwright.sync_api import expect

from explorer.io import links, scenes
from tests.browser.test_data import upload

LOST = "The server no longer has this file."
# The request for a run that holds the words is repeated at once, as a click would repeat it.
FOLLOW_AT_ONCE = """(words) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    send.call(this, data);
    const text = new TextDecoder().decode(data);
    if (!text.includes(words) || !text.includes("$$ID")) return;
    WebSocket.prototype.send = send;
    for (const delay of [10, 30, 60, 100]) setTimeout(() => send.call(this, data), delay);
  };
}"""


def rows(count):
    return "a,b\n" + "".join(f"{row / 7},{row * row % 1009 / 7}\n" for row in range(count))


def test_a_file_is_read_though_a_click_comes_during_the_reading(tab):
    tab.open("data").page.evaluate(FOLLOW_AT_ONCE, "large.csv")
    upload(tab, "large.csv", rows(100_000).encode(), "100,000 points from")
    expect(tab.main).not_to_contain_text(LOST)


def test_a_file_that_the_server_lacks_is_asked_for_again(tab):
    """As after a restart between its arrival and its reading."""
    scene = scenes.dumps(links.decode("v=2&size=30")).encode()
    tab.open("data").page.route("**/upload_file/**", lambda route: route.fulfill(status=204))
    upload(tab, "table.csv", rows(5).encode(), LOST).share()
    upload(tab, "scene.json", scene, "scene.json")
    expect(tab.page.get_by_text(LOST)).to_have_count(2)
    tab.expect_points(20).page.unroute("**/upload_file/**")
    upload(tab, "scene.json", scene, "replaced your scene").expect_points(30)
    expect(tab.page.locator(".st-key-sharing")).not_to_contain_text(LOST)
