import json

from explorer.scene.model import Scene
from tests.browser.firefox import firefox

LEAD = "$('.lead').textContent"
IDLE = "$('[data-test-script-state=notRunning]') && $('[data-painted]')"


def test_a_drag_a_click_and_a_reload(server, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(server.url)
        view = tab.until(f"{IDLE} && $('.board').dataset.view")
        (left, right), (bottom, top) = json.loads(view)
        box = tab.until("$('.board canvas').getBoundingClientRect()")

        def pixel(x, y):
            across, down = (x - left) / (right - left), (top - y) / (top - bottom)
            return box["x"] + box["width"] * across, box["y"] + box["height"] * down

        before = json.dumps(tab.until(LEAD))
        tab.mouse(pixel(*Scene().points[0]), "Down", pixel(1.02, 1.02))
        # While the button is down, only a preview can have changed it.
        tab.until(f"{LEAD} !== {before}")
        tab.mouse("Up")
        moved = json.dumps(tab.until("location.search.includes('data=') && location.href"))

        tab.mouse(pixel(-0.02, -0.02), "Down", "Up")
        link = tab.until(f"location.href !== {moved} && location.href")
        tab.open(link)
        tab.until(f"{IDLE} && $('.board').dataset.points === '21'")
        assert not tab.faults
