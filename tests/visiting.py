"""A page without a browser, whose controls are read and set through the edits that one sends."""

import json
from unittest import mock

from streamlit.testing.v1 import AppTest

from explorer.scene.model import Scene
from explorer.ui import inbox, state
from tests.shown import lead_of, plain


def _script(module):
    import importlib

    importlib.import_module(f"explorer.ui.{module}").view()


def deliver(visit, *edits):
    """Number the edits that have no number, and hand them over in one message."""
    first = visit.acknowledged + 1
    numbered = [{"number": number, **edit} for number, edit in enumerate(edits, first)]
    with state.using(visit):
        return inbox.receive({"visit": visit.id, "edits": numbered})


def setting(name, value, **more):
    return {"op": "set", "name": name, "value": value, **more}


class Page:
    """`module` is under explorer.ui. `controls` and `buttons` hold what the last run drew.

    `session` holds further entries of Streamlit's own state, such as an open panel.
    """

    script = staticmethod(_script)

    def __init__(self, module, scene=None, session=None):
        self.app = AppTest.from_function(self.script, args=(module,), default_timeout=120)
        self.visit = state.Visit(state.Workspace(scene or Scene()), drawn=True)
        for key, value in {"visit": self.visit, **(session or {})}.items():
            self.app.session_state[key] = value
        self.run()

    def run(self):
        with mock.patch("explorer.ui.components._renderer") as renderer:
            assert not self.app.run().exception, self.app.exception[0].message
        mounted = [call.kwargs["data"] for call in renderer.return_value.call_args_list]
        self.drawn = drawn = [(each["module"], json.loads(each["json"])) for each in mounted]
        self.controls = {data["name"]: data for kind, data in drawn if kind == "control"}
        self.buttons = {plain(data["label"]): data for kind, data in drawn if kind == "button"}
        return self

    def send(self, *edits):
        """All at once, as from a visitor who does not wait for the page."""
        deliver(self.visit, *edits)
        return self.run()

    def set(self, name, value):
        assert name in self.controls
        return self.send(setting(name, value))

    def press(self, *labels):
        return self.send(*(setting(self.buttons[label]["name"], None) for label in labels))

    def value(self, name):
        return self.controls[name]["value"]

    @property
    def scene(self):
        return self.visit.scene

    @property
    def html(self):
        return [element.proto.body for element in self.app.get("html")]

    @property
    def markdown(self):
        return [element.value for element in [*self.app.markdown, *self.app.caption]]

    @property
    def kinds(self):
        """Of all that the browser draws itself: "board", "chart", "control" and so on."""
        return [kind for kind, _ in self.drawn]

    @property
    def lead(self):
        return lead_of(self.app)
