"""Run one of the two pages without a browser, and keep what it says and draws."""

from dataclasses import dataclass
from unittest import mock

from streamlit.testing.v1 import AppTest

from explorer.scene.model import Scene
from explorer.ui.state import Visit, Workspace


@dataclass
class Shown:
    words: str
    pictures: int
    problem: bool


def _script(page):
    import importlib

    importlib.import_module(f"explorer.ui.{page}.view").view()


def show(page, cloud=None, shared=None, **settings):
    settings = {f"{page}.{name}": value for name, value in settings.items()} | (shared or {})
    scene = Scene(settings=settings) if cloud is None else Scene(cloud, settings)
    app = AppTest.from_function(_script, args=(page,), default_timeout=120)
    app.session_state["visit"] = Visit(Workspace(scene))
    with mock.patch("explorer.ui.components.mount") as mount:
        app.run()
    assert not app.exception, app.exception[0].message
    tables = [element.proto.body for element in app.get("html")]
    words = " ".join([element.value for element in [*app.markdown, *app.caption]] + tables)
    pictures = [call for call in mount.call_args_list if call.args[0] in ("board", "chart")]
    return Shown(words, len(pictures), 'class="problem"' in words)
